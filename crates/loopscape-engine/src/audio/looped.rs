//! A recording made endless.

use std::{ops::Range, sync::Arc};

use super::{
    Recording,
    crossfade::{MOST_SLIDE, best_slide, crossfade, dot},
};

/// Loudness is judged in pieces of this many seconds.
const PIECE: f64 = 0.05;
/// At most this many seconds, and this share, are dropped from each end for being faint.
const MOST_TRIM: (f64, f64) = (10.0, 0.25);
/// A piece is faint under this share of the power of the quieter pieces inside.
const FAINT: f32 = 0.7;

pub(super) struct Looped {
    pub recording: Arc<Recording>,
    /// The samples of the recording that one round takes.
    round: Range<usize>,
    /// In place of the round's first samples: their mix with those that follow its last.
    joint: Vec<Vec<f32>>,
}

impl Looped {
    pub fn new(recording: Arc<Recording>, crossfade_seconds: f64) -> Self {
        let (channels, rate) = (recording.channels(), f64::from(recording.rate()));
        let body = if crossfade_seconds > 0.0 {
            without_fades(&recording)
        } else {
            0..recording.samples()
        };
        let overlap = ((crossfade_seconds * rate) as usize).min(body.len() / 4);
        let slack = 2 * ((MOST_SLIDE * rate) as usize).min(overlap / 2);
        let part = |samples: Range<usize>| -> Vec<_> {
            channels.iter().map(|channel| channel[samples.clone()].to_vec()).collect()
        };
        let (head, tail) =
            (part(body.start..body.start + overlap), part(body.end - overlap - slack..body.end));
        let slide = best_slide(&head, &tail);
        let joint = head
            .iter()
            .zip(&tail)
            .map(|(head, tail)| crossfade(&tail[slide..][..overlap], head))
            .collect();
        Self { round: body.start..body.end - overlap - slack + slide, joint, recording }
    }

    /// Samples in one round.
    pub fn samples(&self) -> usize {
        self.round.len()
    }

    /// Fills `out` from sample `first` of the endless sound.
    pub fn read(&self, channel: usize, first: i64, mut out: &mut [f32]) {
        let (round, joint) =
            (&self.recording.channels()[channel][self.round.clone()], &self.joint[channel]);
        let mut at = first.rem_euclid(round.len() as i64) as usize;
        while !out.is_empty() {
            let run = if at < joint.len() { &joint[at..] } else { &round[at..] };
            let (filled, rest) = out.split_at_mut(run.len().min(out.len()));
            filled.copy_from_slice(&run[..filled.len()]);
            (at, out) = ((at + filled.len()) % round.len(), rest);
        }
    }
}

/// The samples between any silence or fade at the ends, which would be a dip in every round.
fn without_fades(recording: &Recording) -> Range<usize> {
    let piece = (PIECE * f64::from(recording.rate())) as usize;
    let power = |index: usize| {
        recording
            .channels()
            .iter()
            .map(|channel| &channel[index * piece..][..piece])
            .map(|part| dot(part, part))
            .sum()
    };
    let powers: Vec<f32> = (0..recording.samples() / piece).map(power).collect();
    let most = ((MOST_TRIM.0 / PIECE) as usize).min((MOST_TRIM.1 * powers.len() as f64) as usize);
    let mut inside = powers[most..powers.len() - most].to_vec();
    inside.sort_by(f32::total_cmp);
    let Some(quiet) = inside.get(inside.len() / 5) else { return 0..recording.samples() };
    let is_faint = |power: &&f32| **power < FAINT * quiet;
    let [lead, trail] = [
        powers.iter().take(most).take_while(is_faint).count(),
        powers.iter().rev().take(most).take_while(is_faint).count(),
    ];
    lead * piece..if trail == 0 { recording.samples() } else { (powers.len() - trail) * piece }
}
