//! Steady rain in a garden: near drops heard one by one, over the hiss of all the far ones.
//!
//! Drops fall evenly on the ground, so there are many faint ones for each that is close. One on a leaf
//! ticks; one on soil thuds; one in a puddle slaps and sometimes leaves a ringing bubble. Water that
//! gathers on branches drips in larger drops, each spot at its own uneven pace.

use fearless_simd::Level;

use super::bubble::Bubbles;
use super::dice::{Dice, Span};
use super::drift::Drift;
use super::impact::{Impacts, Material};
use super::reverb::Space;
use super::track::Track;
use super::wash::{self, Band};
use crate::audio::Recording;
use crate::hash::Key;

const SECONDS: f32 = 23.0;
const LEAF: Material = Material {
    hertz: (1000.0, 7000.0),
    quality: (1.5, 7.0),
    burst_seconds: (0.0002, 0.0012),
    scatter: 0.05,
    scatter_seconds: 0.003,
};
const SOIL: Material = Material {
    hertz: (320.0, 2200.0),
    quality: (1.5, 5.0),
    burst_seconds: (0.0006, 0.002),
    scatter: 0.06,
    scatter_seconds: 0.006,
};
const BUBBLE_HERTZ: Span = (1300.0, 11_000.0);
const LEAF_DROPS_PER_SECOND: f32 = 1300.0;
const SOIL_DROPS_PER_SECOND: f32 = 260.0;
const BUBBLES_PER_SECOND: f32 = 70.0;
const DRIPPING_SPOTS: usize = 7;
/// Hertz and gain.
const HISS: [(f32, f32); wash::BANDS] = [
    (110.0, 0.009),
    (260.0, 0.011),
    (520.0, 0.013),
    (950.0, 0.014),
    (1600.0, 0.014),
    (2600.0, 0.012),
    (4200.0, 0.009),
    (6800.0, 0.005),
];
const GARDEN: Space = Space { seconds: 0.55, echoes: 0.35 };

pub fn make(key: Key, level: Level) -> Vec<Recording> {
    let mut track = Track::new(SECONDS, level);
    let leaves = Impacts::new(key.named("leaves"), &LEAF, 400);
    let soil = Impacts::new(key.named("soil"), &SOIL, 160);
    let bubbles = Bubbles::new(key.named("bubbles"), level, BUBBLE_HERTZ, 0.1);
    let squalls = Drift::new(key.named("squalls"), SECONDS, 0.5);
    let weight = |time: f32| 1.0 + 0.12 * squalls.at(time);
    let mut dice = Dice::new(key);
    for (impacts, per_second, gain) in
        [(&leaves, LEAF_DROPS_PER_SECOND, 0.6), (&soil, SOIL_DROPS_PER_SECOND, 0.36)]
    {
        dice.arrivals(SECONDS, per_second, |dice, time| {
            // Pressure falls with distance, and the count of drops grows with its square.
            let gain = gain * weight(time) * dice.heavy_tail(0.008).sqrt() * dice.unit();
            track.add(impacts.pick(dice), time, gain, dice.between(-1.0, 1.0));
        });
    }
    dice.arrivals(SECONDS, BUBBLES_PER_SECOND, |dice, time| {
        let (gain, pan) = (0.3 * dice.heavy_tail(0.1), dice.between(-0.8, 0.8));
        track.add(leaves.pick(dice), time, gain, pan);
        // The crater takes this long to close over its air.
        track.add(bubbles.get(dice.unit().sqrt()), time + dice.between(0.008, 0.025), gain, pan);
    });
    for _ in 0..DRIPPING_SPOTS {
        let (leaf, pace, pan) =
            (SOIL.strike(&mut dice), dice.scale((0.45, 1.4)), dice.between(-0.8, 0.8));
        let mut time = dice.wait(pace);
        while time < SECONDS {
            let gain = dice.between(0.08, 0.25);
            track.add(&leaf, time, gain, pan);
            track.add(leaves.pick(&mut dice), time, gain, pan);
            time += pace * dice.between(0.5, 1.5);
        }
    }
    GARDEN.surround_bed(&mut track);
    wash::add(&mut track, key.named("hiss"), 0.2, |time| {
        let ears = [weight(time), weight(time + 0.6)];
        HISS.map(|(hertz, gain)| Band {
            hertz,
            quality: 1.1,
            gains: ears.map(|weight| gain * weight),
        })
    });
    track.into_bed()
}
