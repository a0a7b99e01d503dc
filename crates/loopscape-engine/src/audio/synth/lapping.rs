//! Small waves on a lake shore: each swells, folds over, and drains back through the stones.
//!
//! The swell is a low rush. The fold traps a few large bubbles, which gulp, and throws a splash of
//! smaller ones. The drain is a thinning trickle. Waves come in groups, and meet three stretches of
//! shore at different times, so that there is no beat to follow.

use fearless_simd::Level;

use super::bubble::Bubbles;
use super::dice::{Dice, Span};
use super::drift::Drift;
use super::reverb::Space;
use super::track::Track;
use super::wash::{self, Band};
use crate::audio::Recording;
use crate::hash::Key;
use crate::math::{lerp, smoothstep, wrap};

const SECONDS: f32 = 41.0;
const BUBBLE_HERTZ: Span = (190.0, 9000.0);
/// Each stretch's pan, gain and waves in a loop.
const SHORES: [(f32, f32, usize); 3] = [(-0.6, 0.6, 17), (0.0, 1.0, 19), (0.6, 0.6, 16)];
const SWELL_SECONDS: f32 = 0.55;
const DRAIN_SECONDS: f32 = 1.8;
/// Hertz, gain at the crest, and how long after the fold that comes.
const RUSH: [(f32, f32, f32); wash::BANDS] = [
    (110.0, 0.02, 0.0),
    (230.0, 0.026, 0.0),
    (420.0, 0.03, 0.03),
    (700.0, 0.026, 0.08),
    (1100.0, 0.018, 0.13),
    (1800.0, 0.012, 0.2),
    (3000.0, 0.008, 0.27),
    (5000.0, 0.004, 0.35),
];
/// The rush between waves, against that at a crest.
const CALM: f32 = 0.12;
const SHORE: Space = Space { seconds: 0.5, echoes: 0.3 };

struct Wave {
    time: f32,
    height: f32,
    pan: f32,
}

pub fn make(key: Key, level: Level) -> Vec<Recording> {
    let mut track = Track::new(SECONDS, level);
    let bubbles = Bubbles::new(key.named("bubbles"), level, BUBBLE_HERTZ, 0.3);
    let groups = Drift::new(key.named("groups"), SECONDS, 0.25);
    let mut dice = Dice::new(key);
    let mut waves = Vec::new();
    for (pan, gain, count) in SHORES {
        let lag = dice.unit();
        for index in 0..count {
            let time = (index as f32 + lag + dice.between(0.0, 0.55)) * SECONDS / count as f32;
            let height = gain * dice.between(0.7, 1.0) * (1.0 + 0.25 * groups.at(time));
            waves.push(Wave { time, height, pan: pan + 0.1 * dice.bell() });
        }
    }
    for wave in &waves {
        wave.fold(&mut track, &bubbles, &mut dice);
    }
    dice.arrivals(SECONDS, 30.0, |dice, time| {
        let bubble = bubbles.get(dice.between(0.15, 0.8));
        track.add(bubble, time, 0.15 * dice.heavy_tail(0.1), dice.between(-0.9, 0.9));
    });
    let heights = heights(&waves);
    let slosh = Drift::new(key.named("slosh"), SECONDS, 14.0);
    wash::add(&mut track, key.named("rush"), 0.4, |time| {
        std::array::from_fn(|band| {
            let (hertz, gain, lag) = RUSH[band];
            let ears =
                heights[((time - lag + SECONDS) * STEPS_PER_SECOND) as usize % heights.len()];
            let slosh = slosh.at(time + 4.7 * band as f32);
            let gains = ears.map(|height| gain * height * (1.0 + 0.5 * slosh));
            Band { hertz: hertz * (0.85 + 0.15 * (ears[0] + ears[1] + slosh)), quality: 2.2, gains }
        })
    });
    SHORE.surround_bed(&mut track);
    track.into_bed()
}

const STEPS_PER_SECOND: f32 = 100.0;

/// How much water moves by each ear, at each step.
fn heights(waves: &[Wave]) -> Vec<[f32; 2]> {
    let at = |step: usize| {
        waves.iter().fold([CALM; 2], |[left, right], wave| {
            let age = SECONDS * wrap((step as f32 / STEPS_PER_SECOND - wave.time) / SECONDS);
            let left_to_drain = 1.0 - smoothstep(0.0, SWELL_SECONDS + DRAIN_SECONDS, age);
            let height = wave.height
                * smoothstep(0.0, SWELL_SECONDS, age)
                * left_to_drain
                * left_to_drain
                * left_to_drain;
            [left + height * (1.0 - wave.pan), right + height * (1.0 + wave.pan)]
        })
    };
    (0..(SECONDS * STEPS_PER_SECOND) as usize).map(at).collect()
}

impl Wave {
    fn fold(&self, track: &mut Track, bubbles: &Bubbles, dice: &mut Dice) {
        let mut add = |dice: &mut Dice, age: f32, smallness: f32, gain: f32| {
            let gain = gain * self.height * dice.gain(3.5);
            track.add(bubbles.get(smallness), self.time + age, gain, self.pan + 0.2 * dice.bell());
        };
        // The gulps under stones, each climbing as its hollow fills.
        for _ in 0..dice.count(2, 4) {
            let (mut age, mut smallness) =
                (SWELL_SECONDS * dice.between(0.55, 1.6), dice.between(0.02, 0.3));
            for _ in 0..dice.count(2, 6) {
                add(dice, age, smallness, 0.15);
                age += dice.wait(0.022);
                smallness += dice.between(-0.02, 0.09);
            }
        }
        // The splash, in spurts that grow smaller and finer as it drains.
        for _ in 0..dice.count(22, 36) {
            let drained = dice.unit() * dice.unit();
            let start = SWELL_SECONDS * dice.between(0.6, 1.0) + DRAIN_SECONDS * drained;
            let gain = lerp(0.13, 0.04, drained.sqrt()) * dice.gain(3.0);
            for _ in 0..dice.count(3, 14) {
                let (age, smallness) =
                    (start + dice.wait(0.018), lerp(0.6, 0.78, drained) + 0.17 * dice.bell());
                add(dice, age, smallness, gain);
            }
        }
    }
}
