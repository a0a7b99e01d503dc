//! A band-pass filter in state-variable form, which stays stable while its pitch moves.

use super::RATE;
use crate::math::{cos_turns, sin_turns};

/// A resonance's pitch and sharpness, as the filter uses them.
#[derive(Clone, Copy)]
pub struct Tuning {
    pub keep: f32,
    pub feed: f32,
    pub step: f32,
}

impl Tuning {
    /// `quality` is the pitch over the bandwidth, and also the gain at the peak.
    #[inline(always)]
    pub fn new(hertz: f32, quality: f32) -> Self {
        let turns = hertz * (0.5 / RATE);
        let step = sin_turns(turns) / cos_turns(turns);
        let keep = 1.0 / (1.0 + step * (step + 1.0 / quality));
        Self { keep, feed: step * keep, step }
    }
}

/// The filter's memory. Drive it with some noise, or it decays into slow denormal numbers.
#[derive(Clone, Copy, Default)]
pub struct Resonator {
    band: f32,
    low: f32,
}

impl Resonator {
    #[inline(always)]
    pub fn next(&mut self, tuning: Tuning, input: f32) -> f32 {
        let band = tuning.keep * self.band + tuning.feed * (input - self.low);
        self.band = band + band - self.band;
        self.low += (tuning.step + tuning.step) * band;
        band
    }
}
