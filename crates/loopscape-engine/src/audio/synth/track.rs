//! Where grains are laid out: a circular stereo track for a bed, and a plain row for an event.

use fearless_simd::{Level, dispatch};

use super::{decibels, loudness, samples};
use crate::audio::{Recording, SAMPLE_RATE};
use crate::math::{clamp, cos_turns, max, min, sin_turns, smoothstep};

const BED_LUFS: f32 = -23.0;
/// The rare samples above the knee are bent to stay under the ceiling, which leaves room for the
/// peaks between samples.
const KNEE: f32 = 0.3;
const CEILING: f32 = 0.48;
const EVENT_PEAK_DB: f32 = -10.0;
/// How much later the far ear hears a sound from one side.
const EAR_DELAY_SECONDS: f32 = 0.0002;

/// A stereo loop: what runs off its end comes back at its start.
pub struct Track {
    pub channels: [Vec<f32>; 2],
    pub level: Level,
}

impl Track {
    /// Silence, for a whole number of `seconds`, which every block size here divides.
    pub fn new(seconds: f32, level: Level) -> Self {
        Self { channels: [(); 2].map(|()| vec![0.0; samples(seconds)]), level }
    }

    /// Adds a grain at `time`, from a `pan` of -1 for the left to 1 for the right.
    pub fn add(&mut self, grain: &[f32], time: f32, gain: f32, pan: f32) {
        let pan = clamp(pan, -1.0, 1.0);
        let turns = (pan + 1.0) / 8.0;
        let ears = [(cos_turns(turns), pan), (sin_turns(turns), -pan)];
        for (channel, (share, away)) in self.channels.iter_mut().zip(ears) {
            let start =
                (samples(time) + samples(max(away, 0.0) * EAR_DELAY_SECONDS)) % channel.len();
            let (before, after) = grain.split_at(grain.len().min(channel.len() - start));
            dispatch!(self.level, _simd => {
                mix(&mut channel[start..], before, gain * share);
                mix(channel, after, gain * share);
            });
        }
    }

    /// The finished bed, at the loudness that all beds share.
    pub fn into_bed(mut self) -> Vec<Recording> {
        let gain = decibels(BED_LUFS - loudness::lufs(&self.channels));
        for channel in &mut self.channels {
            dispatch!(self.level, _simd => for sample in channel {
                let size = (*sample * gain).abs();
                let excess = max(size - KNEE, 0.0);
                *sample = (min(size, KNEE) + excess / (1.0 + excess / (CEILING - KNEE))).copysign(*sample);
            });
        }
        vec![recording(self.channels.into())]
    }
}

/// Adds as much of `grain` as fits to the start of `row`.
#[inline(always)]
pub fn mix(row: &mut [f32], grain: &[f32], gain: f32) {
    for (sum, sample) in row.iter_mut().zip(grain) {
        *sum += gain * sample;
    }
}

/// Adds `grain` to `row` at `time`, making the row as long as that takes.
pub fn place(row: &mut Vec<f32>, grain: &[f32], time: f32, gain: f32) {
    let start = samples(time);
    row.resize(row.len().max(start + grain.len()), 0.0);
    mix(&mut row[start..], grain, gain);
}

/// Eases the last `count` samples down to nothing.
pub fn fade_out(row: &mut [f32], count: usize) {
    for (from_end, sample) in (0..count as i32).zip(row.iter_mut().rev()) {
        *sample *= smoothstep(0.0, count as f32, from_end as f32);
    }
}

/// Scales a row so that its largest sample has the size `peak`.
pub fn set_peak(row: &mut [f32], peak: f32) {
    // The bits of positive floats sort as the floats do, and a search among integers vectorises.
    let largest = row.iter().fold(1, |largest, sample| largest.max(sample.abs().to_bits() as i32));
    let gain = peak / f32::from_bits(largest as u32);
    row.iter_mut().for_each(|sample| *sample *= gain);
}

/// A finished event, whose peak is `level_db` from that of the loudest.
pub fn event(mut row: Vec<f32>, level_db: f32) -> Recording {
    let tail = row.len() / 8;
    fade_out(&mut row, tail);
    set_peak(&mut row, decibels(EVENT_PEAK_DB + level_db));
    recording(vec![row])
}

fn recording(channels: Vec<Vec<f32>>) -> Recording {
    Recording::new(SAMPLE_RATE, channels).expect("the models give finite samples")
}
