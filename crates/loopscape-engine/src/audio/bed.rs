//! A sound that never stops.
//!
//! Its speed is nudged, by under half a sample in a round, so that a round is a whole number of the
//! mix's samples. Each round is then the same, and is resampled only once.

use std::{
    borrow::Cow,
    ops::Range,
    sync::{Arc, OnceLock},
};

use fearless_simd::{Level, dispatch};

use super::{
    SAMPLE_RATE, Sound, Stereo, add_to,
    crossfade::{MOST_SLIDE, best_slide, crossfade},
    looped::Looped,
    pan::Pan,
    resample::{Kernel, ONE},
    silence,
};

/// Samples resampled at a time.
const CHUNK: usize = 4096;
/// A longer round than this, 77 MB, is not kept: it comes round too seldom to repay the memory.
const LONGEST_KEPT: usize = 200 * SAMPLE_RATE as usize;
/// How long a file's end takes to fade to its start, and then to glide back into step.
const WRAP_FADE: u64 = SAMPLE_RATE as u64;

pub(super) struct Bed {
    source: Arc<Looped>,
    kernel: Kernel,
    step: u64,
    pan: Pan,
    /// The mix's samples in one round, and how far into it time 0 is.
    round: usize,
    head_start: i64,
    /// Empty if the round is too long to keep.
    chunks: Vec<OnceLock<Stereo>>,
    /// From this sample on, a file's last samples, which lead into its first.
    ending: Option<(u64, Stereo)>,
    simd: Level,
}

impl Bed {
    /// It begins `start` (0 to 1) of the way through. With a `window`, its end joins its start.
    pub fn new(
        source: Arc<Looped>,
        sound: &Sound,
        start: f64,
        window: Option<&Range<u64>>,
        simd: Level,
    ) -> Self {
        let step = sound.speed * f64::from(source.recording.rate()) / f64::from(SAMPLE_RATE);
        let round = ((source.samples() as f64 / step).round() as usize).max(1);
        let mut bed = Self {
            kernel: Kernel::new(step, simd),
            step: source.samples() as u64 * ONE / round as u64,
            pan: Pan::new(
                sound.pan as f32,
                sound.gain as f32,
                Pan::likeness(source.recording.channels()),
            ),
            round,
            head_start: (start * round as f64) as i64,
            chunks: (0..if round <= LONGEST_KEPT { round.div_ceil(CHUNK) } else { 0 })
                .map(|_| OnceLock::new())
                .collect(),
            ending: None,
            source,
            simd,
        };
        bed.ending = window.map(|window| bed.ending_of(window));
        bed
    }

    /// Adds its samples from `first`, which must not run past the window's end.
    pub fn add(&self, first: u64, [left, right]: [&mut [f32]; 2]) {
        let plain = self.ending.as_ref().map_or(left.len(), |(start, _)| {
            (start.saturating_sub(first) as usize).min(left.len())
        });
        self.add_endless(first as i64, [&mut left[..plain], &mut right[..plain]]);
        if let Some((start, ending)) = &self.ending {
            for (sum, ending) in [left, right].into_iter().zip(ending) {
                add_to(&mut sum[plain..], &ending[first.saturating_sub(*start) as usize..]);
            }
        }
    }

    fn add_endless(&self, first: i64, [left, right]: [&mut [f32]; 2]) {
        let mut done = 0;
        while done < left.len() {
            let at = (first + self.head_start + done as i64).rem_euclid(self.round as i64) as usize;
            let chunk = match self.chunks.get(at / CHUNK) {
                Some(kept) => Cow::Borrowed(kept.get_or_init(|| self.chunk(at / CHUNK))),
                None => Cow::Owned(self.chunk(at / CHUNK)),
            };
            dispatch!(self.simd, _simd => {
                add_to(&mut left[done..], &chunk[0][at % CHUNK..]);
                add_to(&mut right[done..], &chunk[1][at % CHUNK..]);
            });
            done += chunk[0].len() - at % CHUNK;
        }
    }

    fn chunk(&self, index: usize) -> Stereo {
        let (first, channels) = (index * CHUNK, self.source.recording.channels().len());
        let read = |channel, first, out: &mut [f32]| self.source.read(channel, first, out);
        self.pan.apply(&self.kernel.resample(
            channels,
            (first as u64 * self.step, self.step),
            CHUNK.min(self.round - first),
            read,
        ))
    }

    fn endless(&self, first: i64, count: usize) -> Stereo {
        let [mut left, mut right] = silence(count);
        self.add_endless(first, [&mut left, &mut right]);
        [left, right]
    }

    /// A fade to what comes before the window's start, slid into step; and then a glide that takes
    /// the slide back, which changes the pitch by a fraction of a per cent.
    fn ending_of(&self, window: &Range<u64>) -> (u64, Stereo) {
        let fade = WRAP_FADE.min((window.end - window.start) / 4) as usize;
        let margin = ((MOST_SLIDE * f64::from(SAMPLE_RATE)) as usize).min(fade / 50);
        let (start, lead_in) =
            (window.end - 2 * fade as u64, window.start as i64 - (2 * fade + margin) as i64);
        let (outgoing, incoming) =
            (self.endless(start as i64, fade), self.endless(lead_in, fade + 2 * margin));
        let slide = best_slide(&outgoing, &incoming);

        let step = ((fade + margin - slide) as u64 * ONE).checked_div(fade as u64).unwrap_or(ONE);
        let read = |channel: usize, first: i64, out: &mut [f32]| {
            out.copy_from_slice(&self.endless(lead_in + first, out.len())[channel])
        };
        let glide = Kernel::new(1.0, self.simd).resample(
            2,
            ((slide + fade) as u64 * ONE, step),
            fade,
            read,
        );
        (
            start,
            [0, 1].map(|side| {
                [&crossfade(&outgoing[side], &incoming[side][slide..])[..], &glide[side]].concat()
            }),
        )
    }
}
