//! The classic filter: a cell's heat is the mean of the three cells under it and the one under those.
//!
//! The original does not say where that mean is stored. Stored in the middle cell, the filter never
//! forgets how it began. Stored one row up, as here, a row depends only on lower rows, so as many
//! steps as there are rows, from cold, give the exact state at any time. Fuel and cooling repeat,
//! and so the fire loops.

use fearless_simd::{prelude::*, u16x16};

use crate::time::{Oscillator, Ticks};

/// Rows of fuel that lie under the fire, out of sight.
pub(super) const HIDDEN_ROWS: usize = 2;
/// Rows that heat rises in four steps.
const RISE_IN_FOUR_STEPS: usize = 5;
pub(super) const RISE_A_STEP: f32 = RISE_IN_FOUR_STEPS as f32 / 4.0;
const VECTOR: usize = 16;

/// Everything that decides the heat. Rows count upward.
pub(super) struct Furnace {
    /// A multiple of `VECTOR`.
    pub columns: usize,
    pub rows: usize,
    /// The share of the flicker that each cell gets, out of 16, up to the last row that gets any.
    fuel: Vec<u16>,
    /// A row for each step of the cycle.
    flicker: Vec<u16>,
    /// What a cell loses in a step. It rises with the heat, so that a tongue stays a tongue.
    cooling: Vec<u16>,
    steps: usize,
    /// Ticks once a step.
    clock: Oscillator,
}

/// Heat at two steps in a row. Each row has a cold cell at either end.
#[derive(Default)]
pub(super) struct Heat {
    pub stride: usize,
    pub before: Vec<u16>,
    pub after: Vec<u16>,
    /// How far the time is from the one to the other.
    pub share: f32,
}

impl Furnace {
    /// The steps in `cycle`, at about `rate` a second, and the rows that heat rises in them.
    pub fn steps_in(cycle: Oscillator, rate: f32) -> (usize, usize) {
        let fours = ((f64::from(rate) / cycle.hertz() / 4.0).round() as usize).max(1);
        (4 * fours, RISE_IN_FOUR_STEPS * fours)
    }

    /// The least number of columns from `wanted` up that it can have.
    pub fn columns_for(wanted: f32) -> usize {
        (wanted.ceil() as usize).max(1).next_multiple_of(VECTOR)
    }

    /// `fuel` is from 0 to 1. `flicker` has a row for each step and `cooling` one for each row risen.
    pub fn new(
        [columns, rows]: [usize; 2],
        cycle: Oscillator,
        fuel: impl Fn(usize, usize) -> f32,
        flicker: Vec<u16>,
        cooling: Vec<u16>,
    ) -> Self {
        let mut fuel: Vec<_> = (0..columns * rows)
            .map(|at| (fuel(at % columns, at / columns) * 16.0 + 0.5) as u16)
            .collect();
        fuel.truncate(
            fuel.iter()
                .rposition(|&share| share > 0)
                .map_or(0, |last| (last + 1).next_multiple_of(columns)),
        );
        let steps = flicker.len() / columns;
        Self { columns, rows, fuel, steps, flicker, cooling, clock: cycle.times(steps as u64) }
    }

    /// Works out the heat at `time`, from cold.
    #[inline(always)]
    pub fn burn<S: Simd>(&self, simd: S, time: Ticks, heat: &mut Heat) {
        let (step, share) = self.clock.position(time);
        let first = (step % self.steps as u64) as usize + self.steps - (self.rows - 1) % self.steps;
        (heat.stride, heat.share) = (self.columns + VECTOR, share as f32);
        heat.after.clear();
        heat.after.resize(heat.stride * (self.rows + 2) + VECTOR, 0);
        for age in 0..=self.rows {
            if age == self.rows {
                heat.before.clone_from(&heat.after);
            }
            // Higher rows could not reach the top in the steps that are left.
            self.step(simd, (first + age) % self.steps, (age + 1).min(self.rows), heat);
        }
    }

    /// From the top down, so that it can work in place.
    #[inline(always)]
    fn step<S: Simd>(&self, simd: S, step: usize, rows: usize, heat: &mut Heat) {
        let (columns, cooling_rows) = (self.columns, self.cooling.len() / self.columns);
        let flicker = &self.flicker[step * columns..][..columns];
        let mut cooling_row =
            (rows + cooling_rows - step * RISE_IN_FOUR_STEPS / 4 % cooling_rows) % cooling_rows;
        for row in (0..rows).rev() {
            cooling_row = cooling_row.checked_sub(1).unwrap_or(cooling_rows - 1);
            let (lower, cells) = heat.after.split_at_mut(Heat::start_of(row, heat.stride));
            let cells = cells[..columns].as_chunks_mut::<VECTOR>().0;
            let (under, deeper) = (lower.len() - heat.stride, lower.len() - 2 * heat.stride);
            let [left, middle, right, deeper, cooling] = [
                &lower[under - 1..][..columns],
                &lower[under..][..columns],
                &lower[under + 1..][..columns],
                &lower[deeper..][..columns],
                &self.cooling[cooling_row * columns..][..columns],
            ];
            let taps = vectors(simd, left)
                .zip(vectors(simd, middle))
                .zip(vectors(simd, right))
                .zip(vectors(simd, deeper));
            for (cells, ((((left, middle), right), deeper), cooling)) in
                cells.iter_mut().zip(taps.zip(vectors(simd, cooling)))
            {
                ((left + middle + right + deeper) >> 2).saturating_sub(cooling).store_slice(cells);
            }
            if let Some(fuel) = self.fuel.get(row * columns..(row + 1) * columns) {
                for ((cell, &fuel), &flicker) in
                    cells.as_flattened_mut().iter_mut().zip(fuel).zip(flicker)
                {
                    let fed = (flicker >> 4)
                        .wrapping_mul(fuel)
                        .wrapping_add((flicker & 15).wrapping_mul(fuel) >> 4);
                    *cell = if fuel == 16 { fed } else { fed.max(*cell) };
                }
            }
        }
    }
}

#[inline(always)]
fn vectors<S: Simd>(simd: S, cells: &[u16]) -> impl Iterator<Item = u16x16<S>> {
    cells.as_chunks::<VECTOR>().0.iter().map(
        #[inline(always)]
        move |cells| u16x16::from_slice(simd, cells),
    )
}

impl Heat {
    /// Where `row` begins, past two cold rows and a cold cell.
    #[inline(always)]
    pub fn start_of(row: usize, stride: usize) -> usize {
        (row + 2) * stride + VECTOR
    }
}
