//! A chorus some way off: many birds, each singing from its own perch, heard mostly by their echoes.
//!
//! No bird is near enough to stand out. Air takes the top off the songs, and a faint breath of it
//! fills the gaps between them.

use fearless_simd::Level;

use super::decibels;
use super::dice::Dice;
use super::drift::Drift;
use super::reverb::Space;
use super::songs::SPECIES;
use super::syrinx::Singer;
use super::track::Track;
use super::wash::{self, Band};
use crate::audio::Recording;
use crate::hash::Key;

const SECONDS: f32 = 37.0;
const BIRDS: usize = 23;
/// Phrases of each bird in a loop.
const TURNS: usize = 5;
/// From the nearest bird to the farthest.
const DEPTH_DB: f32 = 10.0;
/// Hertz and gain. The upper bands are birds too far off to tell apart.
const AIR: [(f32, f32); wash::BANDS] = [
    (100.0, 0.03),
    (200.0, 0.025),
    (400.0, 0.018),
    (800.0, 0.012),
    (1600.0, 0.008),
    (2600.0, 0.012),
    (3400.0, 0.014),
    (4400.0, 0.008),
];
const FOREST: Space = Space { seconds: 1.7, echoes: 0.9 };

pub fn make(key: Key, level: Level) -> Vec<Recording> {
    let mut track = Track::new(SECONDS, level);
    let mut dice = Dice::new(key);
    for index in 0..BIRDS {
        let species = &SPECIES[index % SPECIES.len()];
        let mut bird = Singer::new(Dice::new(key.numbered(index as u64)), level);
        let gain = decibels(1.5 * species.level_db - DEPTH_DB * index as f32 / BIRDS as f32);
        // Steps of the golden ratio and of the root of two spread the birds evenly in time and place.
        let (lag, pan) =
            ((index as f32 * 0.618).fract(), 1.7 * (0.5 + index as f32 * 0.414).fract() - 0.85);
        for turn in 0..TURNS {
            // Far birds may repeat themselves unnoticed.
            if index < SPECIES.len() || turn % 3 == 0 {
                bird.row.clear();
                (species.sing)(&mut bird);
                dull(&mut bird.row);
            }
            let time = (turn as f32 + lag + dice.between(0.0, 0.4)) * SECONDS / TURNS as f32;
            track.add(&bird.row, time, gain * dice.between(0.7, 1.0), pan);
        }
    }
    FOREST.surround_bed(&mut track);
    let breeze = Drift::new(key.named("breeze"), SECONDS, 0.6);
    wash::add(&mut track, key.named("air"), 0.3, |time| {
        std::array::from_fn(|band| {
            let (hertz, gain) = AIR[band];
            Band::even(hertz, 2.0, gain * (1.0 + 0.25 * breeze.at(time + 4.3 * band as f32)))
        })
    });
    track.into_bed()
}

/// Takes 6 dB off at 7 kHz, by averaging neighbours.
fn dull(row: &mut [f32]) {
    for index in 0..row.len().saturating_sub(3) {
        row[index] = 0.25 * (row[index] + row[index + 1] + row[index + 2] + row[index + 3]);
    }
}
