//! A row made by averaging neighbouring rows of the backdrop with the water's tint.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u16x16};

use crate::canvas::{
    Pixel, Pixmap,
    lanes::{self, LANES, Wide},
};

/// Vectors summed at a time, so that each row's weight and address are fetched less often.
const UNROLL: usize = 4;

/// Weighted rows and a tint, whose weights add up to 256.
pub(super) struct RowMix<'a> {
    backdrop: &'a Pixmap,
    /// The rows that may be read. Anything beyond them takes the nearest.
    rows: Range<usize>,
    columns: Range<usize>,
    tint: Pixel,
    tint_weight: u16,
    taps: Vec<(&'a [Pixel], u16)>,
}

impl<'a> RowMix<'a> {
    pub fn new(
        backdrop: &'a Pixmap,
        rows: Range<usize>,
        columns: Range<usize>,
        tint: Pixel,
    ) -> Self {
        Self { backdrop, rows, columns, tint, tint_weight: 0, taps: Vec::new() }
    }

    /// Takes the mean over `width` rows about `centre` (0.5 is the middle of the first row).
    /// A width of 1 interpolates, and 0 takes the nearest row.
    pub fn choose(&mut self, centre: f32, width: f32, tint_share: f32) -> &Self {
        self.tint_weight = (tint_share * 256.0 + 0.5) as u16;
        let total = f32::from(256 - self.tint_weight);
        let width = width.max(0.002);
        let start = centre - width / 2.0;
        let [first, last] =
            [start, start + width].map(|y| (y as usize).clamp(self.rows.start, self.rows.end - 1));
        self.taps.clear();
        let mut given = 0;
        for y in first..=last {
            // Rounding the running total keeps the sum exact.
            let covered = if y == last { 1.0 } else { ((y + 1) as f32 - start) / width };
            let due = (covered.min(1.0) * total + 0.5) as u16;
            if due > given {
                self.taps.push((&self.backdrop.row(y)[self.columns.clone()], due - given));
            }
            given = due;
        }
        self
    }

    /// Writes the chosen mix to `out`, which is as long as the columns.
    pub fn write(&self, level: Level, out: &mut [Pixel]) {
        if let [(row, 256)] = self.taps[..] {
            return out.copy_from_slice(row);
        }
        dispatch!(level, simd => {
            let (blocks, rest) = out.as_chunks_mut::<{ UNROLL * LANES }>();
            for (index, block) in blocks.iter_mut().enumerate() {
                self.sum::<_, UNROLL>(simd, index * UNROLL * LANES, block);
            }
            for (index, chunk) in rest.chunks_mut(LANES).enumerate() {
                self.sum::<_, 1>(simd, (blocks.len() * UNROLL + index) * LANES, chunk);
            }
        });
    }

    #[inline(always)]
    fn sum<S: Simd, const VECTORS: usize>(&self, simd: S, at: usize, out: &mut [Pixel]) {
        let tint = Wide::new(lanes::splat(simd, self.tint));
        let mut sums =
            [Wide::splat(simd, 128).plus(tint, u16x16::splat(simd, self.tint_weight)); VECTORS];
        for &(row, weight) in &self.taps {
            let (pixels, weight) = (&row[at..][..out.len()], u16x16::splat(simd, weight));
            for (index, sum) in sums.iter_mut().enumerate() {
                *sum =
                    sum.plus(Wide::new(lanes::load_first(simd, &pixels[index * LANES..])), weight);
            }
        }
        for (index, sum) in sums.into_iter().enumerate() {
            lanes::store_first(sum.pack_high(), &mut out[index * LANES..]);
        }
    }
}
