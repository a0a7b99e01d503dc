//! The part of a frame that a painter works on.

use std::ops::Range;

use fearless_simd::Simd;

use super::{
    Pixel, Pixmap,
    lanes::{self, LANES, Packed},
};
use crate::geometry::{Rect, Size};

/// A few rows of a frame, cut to a rectangle. Coordinates are always those of the whole frame.
pub struct Band<'a> {
    /// Whole rows of the frame, from `rect.top`.
    pixels: &'a mut [Pixel],
    stride: usize,
    rect: Rect,
}

impl<'a> Band<'a> {
    /// The rows from `top` of a frame that is `width` wide.
    pub fn new(pixels: &'a mut [Pixel], width: usize, top: usize) -> Self {
        let rect = Rect::at(0, top, Size::new(width, pixels.len() / width));
        Self { pixels, stride: width, rect }
    }

    /// All of `pixmap`.
    pub fn whole(pixmap: &'a mut Pixmap) -> Self {
        let width = pixmap.size().width;
        Self::new(pixmap.pixels_mut(), width, 0)
    }

    /// The pixels that may be painted.
    #[inline]
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// The part inside `rect`, if there is any.
    pub fn within(&mut self, rect: Rect) -> Option<Band<'_>> {
        let rect = self.rect.intersect(rect);
        let skipped = (rect.top - self.rect.top) * self.stride;
        (!rect.is_empty()).then(|| Band {
            pixels: &mut self.pixels[skipped..],
            stride: self.stride,
            rect,
        })
    }

    /// A transparent band of the same rectangle, kept in `storage`.
    pub fn blank_twin<'b>(&self, storage: &'b mut Vec<Pixel>) -> Band<'b> {
        storage.clear();
        storage.resize(self.rect.size().height * self.stride, Pixel::CLEAR);
        Band { pixels: storage, stride: self.stride, rect: self.rect }
    }

    /// Replaces eight pixels from column `left` in each of `rows`, from the top, with `change(them)`.
    #[inline(always)]
    pub fn update_strip<S: Simd>(
        &mut self,
        simd: S,
        left: usize,
        rows: Range<usize>,
        mut change: impl FnMut(Packed<S>) -> Packed<S>,
    ) {
        let room = self.rect.right - left;
        let mut at = (rows.start - self.rect.top) * self.stride + left;
        if room >= LANES {
            for _ in rows {
                let Some(pixels) = self.pixels[at..].first_chunk_mut() else { break };
                lanes::store(change(lanes::load(simd, pixels)), pixels);
                at += self.stride;
            }
        } else {
            for _ in rows {
                let pixels = &mut self.pixels[at..at + room];
                lanes::store_first(change(lanes::load_first(simd, pixels)), pixels);
                at += self.stride;
            }
        }
    }

    /// The rectangle's pixels in frame row `y`.
    #[inline(always)]
    pub fn row(&mut self, y: usize) -> &mut [Pixel] {
        &mut self.pixels[(y - self.rect.top) * self.stride..][self.rect.columns()]
    }
}
