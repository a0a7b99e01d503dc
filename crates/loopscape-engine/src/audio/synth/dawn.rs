//! A chorus some way off: many birds, each singing from its own perch, heard mostly by their echoes.
//!
//! No bird is near enough to stand out, and each waits for a lull, as real ones do, which keeps the
//! chorus even. Air takes the top off the songs, and a faint breath of it fills the gaps between them.

use fearless_simd::Level;

use super::dice::Dice;
use super::drift::Drift;
use super::reverb::Space;
use super::songs::SPECIES;
use super::syrinx::Singer;
use super::track::Track;
use super::wash::{self, Band};
use super::{RATE, decibels};
use crate::audio::Recording;
use crate::hash::Key;

const SECONDS: f32 = 38.0;
const BIRDS: usize = 20;
/// The fewest and the most phrases of a bird in a loop. With one count, the chorus would have a beat.
const TURNS: (usize, usize) = (3, 5);
/// From the nearest bird to the farthest.
const DEPTH_DB: f32 = 13.0;
/// Hertz and gain. The upper bands are birds too far off to tell apart.
const AIR: [(f32, f32); wash::BANDS] = [
    (100.0, 0.026),
    (200.0, 0.022),
    (400.0, 0.016),
    (800.0, 0.011),
    (1600.0, 0.008),
    (2600.0, 0.009),
    (3400.0, 0.01),
    (4600.0, 0.006),
];
/// The share of its turn for which a bird may wait.
const PATIENCE: f32 = 0.65;
/// Steps of the loop at which a phrase may start.
const SLOTS: usize = 400;
const FOREST: Space = Space { seconds: 1.35, echoes: 0.95 };

pub fn make(key: Key, level: Level) -> Vec<Recording> {
    let mut track = Track::new(SECONDS, level);
    let mut dice = Dice::new(key);
    let mut din = Din([0.0; SLOTS]);
    for index in 0..BIRDS {
        let species = &SPECIES[index % SPECIES.len()];
        let mut bird = Singer::new(Dice::new(key.numbered(index as u64)), level);
        let gain = decibels(species.level_db - DEPTH_DB * index as f32 / BIRDS as f32);
        // Steps of the golden ratio and of the root of two spread the birds evenly in time and place.
        let (lag, pan) =
            ((index as f32 * 0.618).fract(), 1.7 * (0.5 + index as f32 * 0.414).fract() - 0.85);
        let turns = dice.count(TURNS.0, TURNS.1);
        for turn in 0..turns {
            // Far birds may repeat themselves unnoticed.
            if index < SPECIES.len() || turn % 3 == 0 {
                bird.row.clear();
                (species.sing)(&mut bird);
                dull(&mut bird.row);
            }
            let [earliest, latest] =
                [0.0, PATIENCE].map(|wait| (turn as f32 + lag + wait) / turns as f32);
            let time = din.take_lull(earliest, latest, bird.row.len() as f32 / RATE, gain * gain);
            track.add(&bird.row, time, gain * dice.between(0.7, 1.0), pan);
        }
    }
    FOREST.surround_bed(&mut track);
    let breeze = Drift::new(key.named("breeze"), SECONDS, 0.6);
    wash::add(&mut track, key.named("air"), 0.3, |time| {
        std::array::from_fn(|band| {
            let (hertz, gain) = AIR[band];
            Band::even(hertz, 1.2, gain * (1.0 + 0.25 * breeze.at(time + 4.3 * band as f32)))
        })
    });
    track.into_bed()
}

/// The power of the songs placed so far, in each slot.
struct Din([f32; SLOTS]);

impl Din {
    /// Books the quietest stretch that starts between two shares of the loop, and gives its time.
    fn take_lull(&mut self, earliest: f32, latest: f32, seconds: f32, power: f32) -> f32 {
        let [earliest, latest, length] =
            [earliest, latest, seconds / SECONDS].map(|share| (share * SLOTS as f32) as usize);
        let stretch = |start: usize| (start..=start + length).map(|slot| slot % SLOTS);
        // The bits of a power sort as it does.
        let din = |&start: &usize| stretch(start).map(|slot| self.0[slot]).sum::<f32>().to_bits();
        let start = (earliest..=latest).min_by_key(din).unwrap_or(earliest);
        stretch(start).for_each(|slot| self.0[slot] += power);
        start as f32 * SECONDS / SLOTS as f32
    }
}

/// Takes 6 dB off at 7 kHz, by averaging neighbours.
fn dull(row: &mut [f32]) {
    for index in 0..row.len().saturating_sub(3) {
        row[index] = 0.25 * (row[index] + row[index + 1] + row[index + 2] + row[index + 3]);
    }
}
