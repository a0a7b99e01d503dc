//! A palette bent into a circle, and the painting of places on it.
//!
//! A palette whose ends differ runs there and back, so that no palette has a seam.
//!
//! The dither is in the table: each run of `DITHER_LEVELS` entries is rounded to bytes at as many
//! different thresholds, and a pixel always takes the same member of a run. So it costs no
//! arithmetic on colours, and does not change with time.

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::{
    canvas::{
        Pixel,
        lanes::{self, LANES, Packed},
    },
    math::phase_steps,
    palette::{Interpolation, Palette},
};

/// Entries in a turn. They fill 32 KB, so they stay in the first-level cache.
const ENTRIES: usize = 8192;
const DITHER_LEVELS: u16 = 8;
/// The R2 sequence's steps along a row and down a column, in 65,536ths. It has little coarse grain.
const DITHER_STEPS: [u16; 2] = [49_471, 37_345];
/// The most entries either way over which the palette's corners are rounded. The eye sees a corner
/// in a gradient as a line.
const MAX_ROUNDING: usize = 96;

pub(super) struct Wheel {
    /// Only `ENTRIES` are used. With room for any `u16`, a look-up needs no bounds check.
    table: Box<[Pixel; 1 << 16]>,
    /// The bits of an index that the dither decides.
    dither_mask: u16,
    turns_per_crossing: f32,
    is_opaque: bool,
}

impl Wheel {
    pub fn new(palette: &Palette, interpolation: Interpolation) -> Self {
        let is_closed = palette.levels(0.0, interpolation) == palette.levels(1.0, interpolation);
        let crossing = if is_closed { ENTRIES } else { ENTRIES / 2 };
        let place = |entry: usize| (entry as f32 + 0.5) / crossing as f32;
        let mut colors: Vec<_> =
            (0..crossing).map(|entry| palette.levels(place(entry), interpolation)).collect();
        colors.extend((0..ENTRIES - crossing).rev().map(|entry| colors[entry]).collect::<Vec<_>>());

        let (rounding, dither_mask) = match interpolation {
            Interpolation::Perceptual => {
                (MAX_ROUNDING.min(crossing / palette.colors().len() / 3), DITHER_LEVELS - 1)
            }
            Interpolation::None => (0, 0),
        };
        let mut table: Box<[Pixel; 1 << 16]> = bytemuck::zeroed_box();
        for (entry, pixel) in table[..ENTRIES].iter_mut().enumerate() {
            let threshold =
                (f32::from(entry as u16 % DITHER_LEVELS) + 0.5) / f32::from(DITHER_LEVELS);
            pixel.0 = mean_around(&colors, entry, rounding).map(|level| (level + threshold) as u8);
        }
        let turns_per_crossing = crossing as f32 / ENTRIES as f32;
        Self { table, dither_mask, turns_per_crossing, is_opaque: palette.is_opaque() }
    }

    /// The part of a turn from the palette's first colour to its last.
    pub fn turns_per_crossing(&self) -> f32 {
        self.turns_per_crossing
    }

    pub fn is_opaque(&self) -> bool {
        self.is_opaque
    }

    /// A brush for the frame's `columns`, with the wheel rotated by `turns`.
    pub fn brush(&self, turns: f32, columns: Range<usize>) -> Brush<'_> {
        Brush {
            wheel: self,
            rotation: phase_steps(turns) as u16,
            indices: vec![[0; LANES]; columns.len().div_ceil(LANES)],
            noise: columns.map(|x| (x as u16).wrapping_mul(DITHER_STEPS[0])).collect(),
        }
    }
}

fn mean_around(colors: &[[f32; 4]], middle: usize, reach: usize) -> [f32; 4] {
    let window =
        (middle + ENTRIES - reach..=middle + ENTRIES + reach).map(|at| colors[at % ENTRIES]);
    let sum =
        window.fold([0.0; 4], |sum, color| std::array::from_fn(|part| sum[part] + color[part]));
    sum.map(|level| level / (2 * reach + 1) as f32)
}

/// Paints rows through a wheel.
pub(super) struct Brush<'a> {
    wheel: &'a Wheel,
    rotation: u16,
    /// The dither of the frame's first row.
    noise: Vec<u16>,
    indices: Vec<[u16; LANES]>,
}

impl Brush<'_> {
    /// Paints `row`, the frame's row `y`, with the colours at the first of `places`.
    #[inline(always)]
    pub fn paint<S: Simd>(
        &mut self,
        simd: S,
        y: usize,
        places: impl Iterator<Item = u16>,
        row: &mut [Pixel],
    ) {
        let Wheel { ref table, dither_mask, is_opaque, .. } = *self.wheel;
        let (rotation, row_noise) = (self.rotation, (y as u16).wrapping_mul(DITHER_STEPS[1]));
        for ((index, noise), place) in
            self.indices.as_flattened_mut().iter_mut().zip(&self.noise).zip(places)
        {
            let member =
                (noise.wrapping_add(row_noise) >> (16 - DITHER_LEVELS.ilog2())) & dither_mask;
            let entry = place.wrapping_add(rotation) >> (16 - ENTRIES.ilog2());
            *index = (entry.wrapping_sub(member) & !dither_mask | member) % ENTRIES as u16;
        }
        let indices = &self.indices[..row.len().div_ceil(LANES)];
        if is_opaque {
            // Setting alpha again keeps the pixels in a vector. Stored one by one, they take a third longer.
            lanes::update(
                simd,
                row,
                #[inline(always)]
                |at, _| look_up(simd, table, &indices[at / LANES]) | 0xff00_0000,
            );
        } else {
            lanes::update(
                simd,
                row,
                #[inline(always)]
                |at, under| lanes::over(look_up(simd, table, &indices[at / LANES]), under),
            );
        }
    }
}

#[inline(always)]
fn look_up<S: Simd>(simd: S, table: &[Pixel; 1 << 16], indices: &[u16; LANES]) -> Packed<S> {
    // Loads are what limits this loop, so indices come four to a load.
    let fours = bytemuck::cast::<_, [u64; 2]>(*indices);
    Packed::from_fn(
        simd,
        #[inline(always)]
        |lane| {
            let index = (fours[lane / 4] >> (lane % 4 * 16)) as u16;
            u32::from_le_bytes(table[usize::from(index)].0)
        },
    )
}
