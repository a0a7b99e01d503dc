//! Noise that rises at a steady speed and comes round again with the loop.

use fearless_simd::{Level, dispatch};

use crate::{
    hash::Key,
    noise,
    time::{Oscillator, Period, Ticks},
};

/// A strip of noise whose top joins its bottom. Lengths are in flame heights, and `y` points up.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    pub columns: usize,
    /// The `x` of the first column, and the step to the next.
    pub left: f32,
    pub column_width: f32,
    pub rows: usize,
    pub length: f32,
}

/// One row of a strip, to draw noise from.
#[derive(Clone, Copy)]
pub(super) struct Row {
    /// How far up the strip it is, from 0 to 1.
    share: f32,
    length: f32,
}

impl Row {
    /// Noise with about `across` and `up` features in a flame height.
    #[inline(always)]
    pub fn noise(self, key: Key, x: f32, [across, up]: [f32; 2]) -> f32 {
        let features = crate::math::max(crate::math::round(self.length * up), 1.0);
        // Each noise has its own offset, or all would be zero together at their lattice points.
        let y = crate::math::wrap(self.share + key.unit(0)) * features;
        noise::gradient(key, x * across + key.unit(1), y, crate::math::round_to_int(features))
    }
}

impl Strip {
    /// `value(row, x)` for each cell. Make it `#[inline(always)]`, so that it vectorises.
    pub fn draw(self, simd: Level, value: impl Fn(Row, f32) -> f32) -> Vec<i16> {
        let mut cells = vec![0; self.columns * self.rows];
        dispatch!(simd, _simd => for (index, cells) in cells.chunks_mut(self.columns).enumerate() {
            let row = Row { share: index as f32 / self.rows as f32, length: self.length };
            for (column, cell) in cells.iter_mut().enumerate() {
                *cell = crate::math::round_to_int(value(row, self.left + column as i32 as f32 * self.column_width)) as i16;
            }
        });
        cells
    }
}

/// A strip that rises by its own length in each cycle.
#[derive(Clone, Copy)]
pub(super) struct Scroll {
    pub strip: Strip,
    cycle: Oscillator,
}

impl Scroll {
    /// Rises `speed` a second, with `density` rows in a flame height, and repeats after about `length`.
    /// The strip is cut to fit the loop, so the speed is kept.
    pub fn new(across: Strip, period: Period, speed: f32, length: f32, density: f32) -> Self {
        let cycle = period.oscillator(f64::from(speed / length));
        let length = speed / cycle.hertz() as f32;
        Self {
            strip: Strip { rows: ((length * density) as usize).max(2), length, ..across },
            cycle,
        }
    }

    /// Where the rows below and above height `y` begin at `time`, and how far `y` is between them.
    #[inline(always)]
    pub fn rows_at(&self, turns: f32, y: f32) -> ([usize; 2], f32) {
        let Strip { columns, rows, length, .. } = self.strip;
        let place = crate::math::wrap(y / length - turns) * rows as f32;
        let below = place as usize;
        ([below % rows * columns, (below + 1) % rows * columns], place - below as f32)
    }

    pub fn turns(&self, time: Ticks) -> f32 {
        self.cycle.turns(time)
    }
}
