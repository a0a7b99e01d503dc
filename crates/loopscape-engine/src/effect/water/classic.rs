//! The classic lake: one sine moves whole rows.
//!
//! A row `d` tiles below the shore shows the bank at `d + m d` tiles above it, where
//! `m = 0.1 sin(phase + 200 / sqrt(d + 1))`, in radians. The frame is 15 tiles high, and the phase
//! gains 0.4 every 55 ms.
//!
//! A swimmer's row `v = depth + m + 0.5` tiles above its waterline shows `depth` tiles under that.
//!
//! The original copies the nearest row. Its mapping folds back on itself, up to five rows of bank to
//! one of water, which sparkles; so each row here is the mean of those that it spans.

use std::f32::consts::TAU;

use fearless_simd::Level;

use super::{Pool, Water, row_mix::RowMix, swimmers::Flock};
use crate::{
    effect::{Effect, Fill, Moment, Motion, Painter, Stage},
    geometry::Rect,
    math::{cos_turns, sin_turns},
    time::{Oscillator, Ticks},
};

const TILES_PER_HEIGHT: f32 = 15.0;
const AMPLITUDE: f32 = 0.1;
/// In radians. More means narrower ripples.
const FREQUENCY: f32 = 200.0;
/// Tiles of a swimmer's reflection that are tucked under its body.
const TUCK: f32 = 0.5;
const HERTZ: f64 = 0.4 / 0.055 / std::f64::consts::TAU;

/// The formula, with the layer's settings.
pub(super) struct Sine {
    amplitude: f32,
    /// In turns.
    frequency: f32,
    tiles_per_row: f32,
    phase: Oscillator,
}

impl Sine {
    pub fn new(water: &Water, stage: &mut Stage<'_>) -> Self {
        Self {
            amplitude: AMPLITUDE * water.strength as f32,
            frequency: FREQUENCY / TAU / water.scale as f32,
            tiles_per_row: TILES_PER_HEIGHT / stage.pixels_per_height(),
            phase: stage.oscillator("ripples", HERTZ * water.speed),
        }
    }

    pub fn turns(&self, time: Ticks) -> f32 {
        self.phase.turns(time)
    }

    /// Rows to add to a swimmer's reflection: plain `m` tiles, not `m d`, and the tuck.
    fn swimmer_lift(&self, turns: f32, distance: f32) -> f32 {
        let spread = self.frequency / (distance * self.tiles_per_row + 1.0).sqrt();
        (self.amplitude * sin_turns(turns + spread) + TUCK) / self.tiles_per_row
    }

    /// For the row `distance` rows below the shore: `m d` in rows, and the rows of bank that it spans.
    pub fn shift(&self, turns: f32, distance: f32) -> (f32, f32) {
        let tiles = distance * self.tiles_per_row;
        let spread = self.frequency / (tiles + 1.0).sqrt();
        let m = self.amplitude * sin_turns(turns + spread);
        let slope_of_m =
            -self.amplitude * cos_turns(turns + spread) * TAU * spread / (2.0 * (tiles + 1.0));
        (m * distance, (1.0 + m + tiles * slope_of_m).abs())
    }
}

pub(super) struct Mirror {
    pool: Pool,
    flock: Flock,
    sine: Sine,
    blur: f32,
    simd: Level,
}

impl Mirror {
    pub fn new(water: &Water, pool: Pool, flock: Flock, stage: &mut Stage<'_>) -> Self {
        Self {
            pool,
            flock,
            sine: Sine::new(water, stage),
            blur: water.blur as f32,
            simd: stage.simd,
        }
    }
}

impl Effect for Mirror {
    fn bounds(&self) -> Rect {
        self.flock.bounds()
    }

    fn painter<'a>(&'a self, moment: Moment<'a>) -> Painter<'a> {
        let (pool, turns, backdrop) = (self.pool, self.sine.turns(moment.time), moment.backdrop());
        let swimmers = self.flock.at(moment.time);
        Box::new(move |band| {
            let mut mix =
                RowMix::new(backdrop, 0..pool.shore.max(1), band.rect().columns(), pool.tint);
            for y in band.rect().intersect(pool.bounds).rows() {
                let distance = (y - pool.shore) as f32;
                let (shift, span) = self.sine.shift(turns, distance);
                let centre = pool.shore as f32 - 0.5 - (distance + shift);
                mix.choose(centre, self.blur * span.max(1.0), pool.tint_at(distance))
                    .write(self.simd, band.row(y));
                for bird in swimmers.reflected_in(y) {
                    let lift = self.sine.swimmer_lift(turns, distance);
                    bird.reflect_level(self.simd, y, lift, band);
                }
            }
            swimmers.paint(self.simd, band);
        })
    }

    fn motion(&self) -> Motion {
        Motion::ReadsBackdrop
    }

    fn fill(&self) -> Fill {
        self.flock.fill()
    }
}
