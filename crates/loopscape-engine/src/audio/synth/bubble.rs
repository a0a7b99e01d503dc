//! The voice of water: a bubble of air rings as it forms.
//!
//! A bubble of radius r metres rings at f = 3 / r hertz (Minnaert), and dies away at the rate
//! d = 0.043 f + 0.0014 f^1.5 a second. As it nears the surface it carries less water, and its pitch
//! climbs as f (1 + rise d t) (van den Doel, "Physically based models for liquid sounds", 2005).

use fearless_simd::{Level, dispatch};

use super::dice::{Dice, Span};
use super::{RATE, samples};
use crate::hash::Key;
use crate::math::{min, sin_turns};

/// Enough that no pitch is heard to come back.
const SIZES: usize = 640;
/// Time constants until a bubble has died.
const LIFE: f32 = 6.0;
/// The neck takes this many cycles to close, which softens the click at the start.
const ONSET_CYCLES: f32 = 1.5;

/// Bubbles from large to small, evenly spaced in octaves.
pub struct Bubbles(Vec<Vec<f32>>);

impl Bubbles {
    /// Bubbles with these pitches. The loudness goes with the radius to the power `tilt`.
    pub fn new(key: Key, level: Level, (lowest, highest): Span, tilt: f32) -> Self {
        let mut dice = Dice::new(key);
        let bubble = |size: usize| {
            let ratio = libm::powf(highest / lowest, size as f32 / SIZES as f32);
            let hertz = lowest * ratio;
            // Most form too deep to climb much.
            let rise = 0.01 + 0.15 * dice.unit() * dice.unit();
            let decay = (0.043 + 0.0014 * hertz.sqrt()) * hertz * dice.between(0.7, 1.4);
            let gain = libm::powf(ratio, -tilt).copysign(dice.bell());
            dispatch!(level, _simd => ring(hertz, decay, rise, gain))
        };
        Self((0..SIZES).map(bubble).collect())
    }

    /// The bubble at `smallness`, from 0 to 1. Values beyond are mirrored, so that no pitch is favoured.
    pub fn get(&self, smallness: f32) -> &[f32] {
        let mirrored = 1.0 - (1.0 - smallness.abs()).abs();
        &self.0[((mirrored * SIZES as f32) as usize).min(SIZES - 1)]
    }
}

#[inline(always)]
fn ring(hertz: f32, decay: f32, rise: f32, gain: f32) -> Vec<f32> {
    let mut grain = vec![0.0; samples(LIFE / decay)];
    for (index, sample) in grain.iter_mut().enumerate() {
        let time = index as i32 as f32 / RATE;
        let turns = hertz * time * (1.0 + 0.5 * rise * decay * time);
        // A fifth power follows the exponential, and ends at exactly nothing.
        let left = 1.0 - decay * time / LIFE;
        let envelope = left * left * left * left * left * min(turns / ONSET_CYCLES, 1.0);
        *sample = gain * envelope * sin_turns(turns);
    }
    grain
}
