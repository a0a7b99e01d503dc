//! Small waves on a lake shore: each swells, folds over, and drains back through the stones.
//!
//! The swell is a low rush. The fold traps a few large bubbles, which gulp, and throws a splash of
//! smaller ones. The drain is a thinning trickle. Waves come in groups, and meet three stretches of
//! shore at different times, so that there is no beat to follow.

use fearless_simd::Level;

use super::bubble::Bubbles;
use super::dice::{Dice, Span};
use super::drift::Drift;
use super::impact::Impacts;
use super::reverb::Space;
use super::spray::sprays;
use super::track::Track;
use super::wash::{self, Band};
use crate::audio::Recording;
use crate::hash::Key;
use crate::math::{lerp, smoothstep};

const SECONDS: f32 = 35.0;
const BUBBLE_HERTZ: Span = (220.0, 10_000.0);
/// Each stretch's pan, gain and waves in a loop.
const SHORES: [(f32, f32, usize); 3] = [(-0.6, 0.6, 13), (0.0, 1.0, 17), (0.6, 0.6, 14)];
const SWELL_SECONDS: f32 = 0.55;
const DRAIN_SECONDS: f32 = 1.8;
/// Hertz, gain at the crest, and how long after the fold that comes.
const RUSH: [(f32, f32, f32); wash::BANDS] = [
    (110.0, 0.013, 0.0),
    (230.0, 0.017, 0.0),
    (420.0, 0.02, 0.03),
    (700.0, 0.018, 0.08),
    (1100.0, 0.014, 0.13),
    (1800.0, 0.01, 0.2),
    (3000.0, 0.007, 0.27),
    (5000.0, 0.004, 0.35),
];
/// The rush between waves, against that at a crest.
const CALM: f32 = 0.17;
/// Lone bubbles among the stones.
const TRICKLE_PER_SECOND: f32 = 45.0;
/// From further along the shore, so that the water never falls silent.
const FAR_SPRAYS_PER_SECOND: f32 = 35.0;
/// How finely the rush follows the waves.
const STEPS_PER_SECOND: f32 = 100.0;
const SHORE: Space = Space { seconds: 0.5, echoes: 0.3 };

struct Wave {
    time: f32,
    height: f32,
    pan: f32,
}

pub fn make(key: Key, level: Level) -> Vec<Recording> {
    let mut track = Track::new(SECONDS, level);
    let bubbles = Bubbles::new(key.named("bubbles"), level, BUBBLE_HERTZ, 0.2);
    let sprays = sprays(key.named("sprays"), &bubbles);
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
        wave.gulp(&mut track, &bubbles, &mut dice);
        wave.splash(&mut track, &bubbles, &sprays, &mut dice);
    }
    dice.arrivals(SECONDS, TRICKLE_PER_SECOND, |dice, time| {
        let bubble = bubbles.get(dice.between(0.15, 0.8));
        track.add(bubble, time, 0.15 * dice.heavy_tail(0.1), dice.between(-0.9, 0.9));
    });
    dice.arrivals(SECONDS, FAR_SPRAYS_PER_SECOND, |dice, time| {
        track.add(sprays.pick(dice), time, 0.008 * dice.gain(4.0), dice.between(-1.0, 1.0));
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
            Band { hertz: hertz * (0.85 + 0.15 * (ears[0] + ears[1] + slosh)), quality: 1.6, gains }
        })
    });
    SHORE.surround_bed(&mut track);
    track.into_bed()
}

/// How much water moves by each ear, at each step.
fn heights(waves: &[Wave]) -> Vec<[f32; 2]> {
    let steps = (SECONDS * STEPS_PER_SECOND) as usize;
    let mut heights = vec![[CALM; 2]; steps];
    for wave in waves {
        let life = SWELL_SECONDS + DRAIN_SECONDS;
        for step in 0..(life * STEPS_PER_SECOND) as usize {
            let age = step as f32 / STEPS_PER_SECOND;
            let undrained = smoothstep(life, 0.0, age);
            let height = wave.height
                * smoothstep(0.0, SWELL_SECONDS, age)
                * undrained
                * undrained
                * undrained;
            let [left, right] =
                &mut heights[((wave.time * STEPS_PER_SECOND) as usize + step) % steps];
            *left += height * (1.0 - wave.pan);
            *right += height * (1.0 + wave.pan);
        }
    }
    heights
}

impl Wave {
    /// Large bubbles in the hollows under stones, each run climbing as its hollow fills.
    fn gulp(&self, track: &mut Track, bubbles: &Bubbles, dice: &mut Dice) {
        for _ in 0..dice.count(2, 4) {
            let mut time = self.time + SWELL_SECONDS * dice.between(0.55, 1.7);
            let (mut smallness, pan) = (dice.between(0.02, 0.3), self.pan + 0.15 * dice.bell());
            for _ in 0..dice.count(2, 6) {
                track.add(bubbles.get(smallness), time, 0.13 * self.height * dice.gain(3.0), pan);
                time += dice.wait(0.02);
                smallness += dice.between(-0.02, 0.09);
            }
        }
    }

    /// Spurts of spray and bubbles, which grow fewer, softer and finer as the wave drains.
    fn splash(&self, track: &mut Track, bubbles: &Bubbles, sprays: &Impacts, dice: &mut Dice) {
        for _ in 0..dice.count(35, 60) {
            let drained = dice.unit() * dice.unit() * dice.unit().sqrt();
            let time =
                self.time + SWELL_SECONDS * (0.8 + 0.18 * dice.bell()) + DRAIN_SECONDS * drained;
            let gain = self.height * lerp(0.11, 0.035, drained.sqrt()) * dice.gain(3.0);
            let pan = self.pan + (0.15 + 0.2 * drained) * dice.bell();
            track.add(sprays.pick(dice), time, 1.1 * gain, pan);
            for _ in 0..dice.count(2, 9) {
                let bubble = bubbles.get(lerp(0.54, 0.72, drained) + 0.14 * dice.bell());
                track.add(bubble, time + dice.wait(0.018), gain * dice.gain(3.5), pan);
            }
        }
    }
}
