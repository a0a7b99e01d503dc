//! A wood fire: flames flutter, sap hisses, and cells of wood burst.
//!
//! The flutter is low noise that pulses some ten times a second, as a flame sheds its rings of hot gas.
//! The hiss comes and goes in jets. Bursts follow a power law in size, and one sets off the next, so
//! they come in runs; beneath them is a steady sizzle of the smallest.

use fearless_simd::Level;

use super::dice::Dice;
use super::drift::Drift;
use super::impact::{Impacts, Material};
use super::reverb::Space;
use super::track::Track;
use super::wash::{self, Band};
use crate::audio::Recording;
use crate::hash::Key;

const SECONDS: f32 = 31.0;
/// A cell that bursts at the surface.
pub const TICK: Material = Material {
    hertz: (3500.0, 13_000.0),
    quality: (1.5, 6.0),
    burst_seconds: (0.0001, 0.0007),
    scatter: 0.07,
    scatter_seconds: 0.003,
};
/// Fibres that part.
pub const SNAP: Material = Material {
    hertz: (1500.0, 11_000.0),
    quality: (1.5, 9.0),
    burst_seconds: (0.0002, 0.0014),
    scatter: 0.08,
    scatter_seconds: 0.009,
};
/// A pocket of steam deep enough to ring the log.
pub const POP: Material = Material {
    hertz: (350.0, 2800.0),
    quality: (2.0, 9.0),
    burst_seconds: (0.0004, 0.0016),
    scatter: 0.06,
    scatter_seconds: 0.014,
};
const TICKS_PER_SECOND: f32 = 1000.0;
const RUNS_PER_SECOND: f32 = 13.0;
const POPS_PER_SECOND: f32 = 2.5;
/// Hertz, quality and gain; then how much of the gain follows the flames, and how much the jets.
const BANDS: [(f32, f32, f32, f32, f32); wash::BANDS] = [
    (50.0, 1.2, 0.024, 0.5, 0.0),
    (90.0, 1.5, 0.031, 0.55, 0.0),
    (130.0, 1.7, 0.026, 0.55, 0.0),
    (290.0, 1.0, 0.009, 0.7, 0.0),
    (950.0, 0.6, 0.007, 0.5, 0.1),
    (2900.0, 0.9, 0.006, 0.3, 0.3),
    (5800.0, 1.6, 0.006, 0.4, 0.4),
    (9500.0, 1.2, 0.009, 0.4, 0.25),
];
const HEARTH: Space = Space { seconds: 0.3, echoes: 0.35 };

pub fn make(key: Key, level: Level) -> Vec<Recording> {
    let mut track = Track::new(SECONDS, level);
    let ticks = Impacts::new(key.named("ticks"), &TICK, 240);
    let snaps = Impacts::new(key.named("snaps"), &SNAP, 120);
    let heat = Drift::new(key.named("heat"), SECONDS, 0.7);
    let flames = Drift::new(key.named("flames"), SECONDS, 13.0);
    let jets = Drift::new(key.named("jets"), SECONDS, 1.6);
    let mut dice = Dice::new(key);
    dice.arrivals(SECONDS, TICKS_PER_SECOND, |dice, time| {
        if dice.chance(0.7 + 0.12 * heat.at(time) + 0.18 * jets.at(time)) {
            let gain = 0.75 * dice.heavy_tail(0.007).sqrt() * dice.unit();
            track.add(ticks.pick(dice), time, gain, 0.22 * dice.bell());
        }
    });
    dice.arrivals(SECONDS, RUNS_PER_SECOND, |dice, mut time| {
        let (size, pan, pace) =
            (0.7 * dice.heavy_tail(0.2), 0.2 * dice.bell(), dice.scale((0.004, 0.05)));
        loop {
            let kind = if dice.chance(0.6) { &snaps } else { &ticks };
            track.add(kind.pick(dice), time, size * dice.between(0.25, 1.0), pan);
            time += dice.wait(pace);
            if dice.chance(0.35) {
                break;
            }
        }
    });
    dice.arrivals(SECONDS, POPS_PER_SECOND, |dice, time| {
        let (size, pan) = (0.3 * dice.heavy_tail(0.25), 0.2 * dice.bell());
        track.add(&POP.strike(dice), time, size, pan);
        track.add(snaps.pick(dice), time, size, pan);
    });
    HEARTH.surround_bed(&mut track);
    wash::add(&mut track, key.named("flames and hiss"), 0.75, |time| {
        let draught = 1.0 + 0.2 * heat.at(time);
        std::array::from_fn(|band| {
            let (hertz, quality, gain, flutter, spurt) = BANDS[band];
            // Neighbouring bands pulse together, as one flame.
            let (flame, jet) =
                (flames.at(time + 7.0 * (band / 3) as f32), jets.at(time + 3.7 * band as f32));
            Band::even(
                hertz * (1.0 + 0.1 * jet),
                quality,
                gain * draught * (1.0 + flutter * flame) * (1.0 + spurt * jet),
            )
        })
    });
    track.into_bed()
}
