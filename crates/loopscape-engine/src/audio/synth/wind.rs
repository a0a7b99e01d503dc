//! Wind in trees, all driven by one speed: slow gusts with quicker ones riding on them.
//!
//! Broad bands are the roar, which grows louder and brighter with the speed. Narrow ones are eddies
//! shed by branches, at a pitch in step with the speed (Strouhal). Leaves tap one another in flurries
//! once the wind can lift them. A gust reaches the right ear after the left.

use fearless_simd::Level;

use super::dice::Dice;
use super::drift::Drift;
use super::impact::{Impacts, Material};
use super::track::Track;
use super::wash::{self, Band};
use crate::audio::Recording;
use crate::hash::Key;
use crate::math::{lerp, smoothstep};

const SECONDS: f32 = 43.0;
const CROSSING_SECONDS: f32 = 0.5;
/// At the mean speed: hertz, quality and gain; then how much of the gain flutters.
const BANDS: [(f32, f32, f32, f32); wash::BANDS] = [
    (70.0, 0.8, 0.045, 0.6),
    (190.0, 0.9, 0.052, 0.3),
    (400.0, 1.2, 0.056, 0.12),
    (850.0, 0.9, 0.03, 0.12),
    (370.0, 11.0, 0.024, 0.3),
    (620.0, 14.0, 0.016, 0.3),
    (2200.0, 0.9, 0.01, 0.35),
    (4600.0, 1.0, 0.0055, 0.55),
];
/// Bands sharper than this are eddies.
const TONE_QUALITY: f32 = 10.0;
const FLURRIES_PER_SECOND: f32 = 130.0;
const LEAF: Material = Material {
    hertz: (1700.0, 8000.0),
    quality: (1.5, 4.0),
    burst_seconds: (0.0006, 0.004),
    scatter: 0.15,
    scatter_seconds: 0.005,
};

pub fn make(key: Key, level: Level) -> Vec<Recording> {
    let mut track = Track::new(SECONDS, level);
    let [gusts, puffs, eddies, flutter] = [0.33, 0.9, 2.3, 11.0]
        .map(|rate: f32| Drift::new(key.numbered(rate.to_bits().into()), SECONDS, rate));
    // Against the mean.
    let speed =
        |time: f32| 1.0 + 0.26 * gusts.at(time) + 0.13 * puffs.at(time) + 0.035 * eddies.at(time);
    wash::add(&mut track, key.named("roar"), 0.35, |time| {
        let speeds = [speed(time + CROSSING_SECONDS), speed(time)];
        std::array::from_fn(|band| {
            let (hertz, quality, gain, unrest) = BANDS[band];
            let own_time = time + 5.1 * band as f32;
            // An eddy sings only now and then, and follows the speed in full.
            let (fitfulness, tracking) =
                if quality > TONE_QUALITY { (0.8, 1.0) } else { (0.15, 0.7) };
            let gain = gain
                * (1.0 + unrest * flutter.at(own_time))
                * (1.0 + fitfulness * puffs.at(own_time));
            let hertz = hertz * lerp(1.0, speeds[band % 2], tracking);
            let steepness = smoothstep(0.0, 2500.0, hertz);
            Band {
                hertz,
                quality,
                gains: speeds
                    .map(|speed| gain * speed * lerp(speed.sqrt(), speed * speed, steepness)),
            }
        })
    });
    let leaves = Impacts::new(key.named("leaves"), &LEAF, 160);
    Dice::new(key).arrivals(SECONDS, FLURRIES_PER_SECOND, |dice, mut time| {
        let pan = dice.between(-0.9, 0.9);
        let lift = smoothstep(0.45, 1.45, speed(time + CROSSING_SECONDS * (1.0 - pan) / 2.0));
        if dice.chance(lift) {
            let gain = 0.055 * (0.3 + lift) * dice.gain(3.0);
            for _ in 0..dice.count(3, 10) {
                track.add(leaves.pick(dice), time, gain * dice.between(0.3, 1.0), pan);
                time += dice.wait(0.016);
            }
        }
    });
    track.into_bed()
}
