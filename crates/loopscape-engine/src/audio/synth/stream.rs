//! Running water: eddies behind stones fold air under in gulps, and each gulp is a cluster of bubbles.
//!
//! Each eddy has its own place, pace and size of bubble. A gulp starts with its large bubbles, which
//! break into smaller ones, and most throw a spray. Under the eddies lie a fizz of lone bubbles and the
//! rush from upstream.

use fearless_simd::Level;

use super::bubble::Bubbles;
use super::dice::{Dice, Span};
use super::drift::Drift;
use super::reverb::Space;
use super::spray::sprays;
use super::track::Track;
use super::wash::{self, Band};
use crate::audio::Recording;
use crate::hash::Key;
use crate::math::lerp;

const SECONDS: f32 = 27.0;
const BUBBLE_HERTZ: Span = (330.0, 12_000.0);
const EDDIES: usize = 12;
const GULPS_PER_SECOND: f32 = 5.5;
/// The share of gulps that throw a spray.
const SPRAY_SHARE: f32 = 0.85;
const FIZZ_PER_SECOND: f32 = 500.0;
/// Hertz, quality and gain.
const RUSH: [(f32, f32, f32); wash::BANDS] = [
    (80.0, 0.6, 0.012),
    (260.0, 1.0, 0.008),
    (520.0, 1.3, 0.013),
    (950.0, 1.6, 0.022),
    (1400.0, 1.6, 0.026),
    (2100.0, 1.6, 0.024),
    (3400.0, 1.3, 0.018),
    (6500.0, 0.9, 0.02),
];
const BANKS: Space = Space { seconds: 0.4, echoes: 0.24 };

pub fn make(key: Key, level: Level) -> Vec<Recording> {
    let mut track = Track::new(SECONDS, level);
    let bubbles = Bubbles::new(key.named("bubbles"), level, BUBBLE_HERTZ, 0.1);
    let sprays = sprays(key.named("sprays"), &bubbles);
    let mut dice = Dice::new(key);
    for eddy in 0..EDDIES {
        let smallness = lerp(0.27, 0.7, eddy as f32 / (EDDIES - 1) as f32);
        // Neighbours in size lie far apart, so that neither ear gets all the deep ones.
        let pan = 1.3 * ((eddy * 5 + 6) % EDDIES) as f32 / (EDDIES - 1) as f32 - 0.65;
        let flow = Drift::new(key.named("flow").numbered(eddy as u64), SECONDS, 0.8);
        dice.arrivals(SECONDS, GULPS_PER_SECOND, |dice, mut time| {
            let strength = 0.2 * dice.gain(3.0) * (1.0 + 0.2 * flow.at(time));
            let mut smallness = smallness + 0.05 * dice.bell();
            if dice.chance(SPRAY_SHARE) {
                track.add(sprays.pick(dice), time, 1.25 * strength * dice.gain(3.0), pan);
            }
            for _ in 0..dice.count(1, 8) {
                let bubble = bubbles.get(smallness + 0.05 * dice.bell());
                track.add(bubble, time, strength * dice.gain(3.5), pan + 0.15 * dice.bell());
                time += dice.wait(0.009);
                smallness += 0.025;
            }
        });
    }
    dice.arrivals(SECONDS, FIZZ_PER_SECOND, |dice, time| {
        // Small bubbles far outnumber large ones.
        let bubble = bubbles.get(lerp(0.3, 1.0, dice.unit().sqrt()));
        track.add(bubble, time, 0.6 * dice.heavy_tail(0.04), dice.between(-0.9, 0.9));
    });
    let churn = Drift::new(key.named("churn"), SECONDS, 17.0);
    wash::add(&mut track, key.named("rush"), 0.5, |time| {
        std::array::from_fn(|band| {
            let (hertz, quality, gain) = RUSH[band];
            Band::even(hertz, quality, gain * (1.0 + 0.4 * churn.at(time + 3.3 * band as f32)))
        })
    });
    BANKS.surround_bed(&mut track);
    track.into_bed()
}
