//! From shades to pixels.
//!
//! A fire that has only the background under it needs no blending: the background goes into its table
//! of colours. With straight alpha in the table too, an overlay costs half as much.

use fearless_simd::{prelude::*, u16x16};

use super::curl::{BLOCK, SHADES};
use crate::{
    canvas::{Alpha, Blend, Pixel, lanes, straighten},
    effect::Stage,
};

/// Any 16 bits can index it without a check, though only the first `SHADES` entries are used.
type Table = [Pixel; 1 << 16];

pub(super) struct Inks {
    premultiplied: Box<Table>,
    /// Only when the background is in the table.
    straight: Option<Box<Table>>,
}

#[derive(Clone, Copy)]
pub(super) struct Ink<'a> {
    table: &'a Table,
    replaces: bool,
}

impl Inks {
    pub fn new(colors: Vec<Pixel>, stage: &Stage<'_>) -> Self {
        let mut premultiplied =
            Box::<Table>::try_from(vec![Pixel::CLEAR; 1 << 16]).expect("it has the length");
        premultiplied[..SHADES].fill(stage.bare_background.unwrap_or(Pixel::CLEAR));
        Blend::Normal.row(stage.simd, &colors, &mut premultiplied[..SHADES]);
        let mut straight = stage.bare_background.map(|_| premultiplied.clone());
        straight.iter_mut().for_each(|table| straighten(stage.simd, &mut table[..SHADES]));
        Self { premultiplied, straight }
    }

    /// Whether they overwrite pixels, and do not blend.
    pub fn replace(&self) -> bool {
        self.straight.is_some()
    }

    pub fn get(&self, alpha: Alpha) -> Ink<'_> {
        let straight = self.straight.as_ref().filter(|_| alpha == Alpha::Straight);
        Ink { table: straight.unwrap_or(&self.premultiplied), replaces: self.replace() }
    }
}

impl Ink<'_> {
    pub fn cold(self) -> Pixel {
        self.table[0]
    }

    /// Paints `row` with `shades`, which must run on to a whole block.
    #[inline(always)]
    pub fn paint<S: Simd>(self, simd: S, shades: &[u16], row: &mut [Pixel]) {
        let ((blocks, rest), shades) = (row.as_chunks_mut::<BLOCK>(), shades.as_chunks().0);
        for (pixels, shades) in blocks.iter_mut().zip(shades) {
            self.paint_block(simd, shades, pixels);
        }
        if !rest.is_empty() {
            self.paint_block(simd, &shades[blocks.len()], rest);
        }
    }

    #[inline(always)]
    fn paint_block<S: Simd>(self, simd: S, shades: &[u16; BLOCK], pixels: &mut [Pixel]) {
        let is_cold = u16x16::from_slice(simd, shades).simd_eq(0).all_true();
        match (is_cold, self.replaces) {
            (true, true) => pixels.fill(self.cold()),
            (true, false) => {}
            (false, true) => self.look_up(shades, pixels),
            (false, false) => {
                let mut flames = [Pixel::CLEAR; BLOCK];
                self.look_up(shades, &mut flames);
                lanes::update(
                    simd,
                    pixels,
                    #[inline(always)]
                    |at, under| lanes::over(lanes::load_first(simd, &flames[at..]), under),
                );
            }
        }
    }

    #[inline(always)]
    fn look_up(self, shades: &[u16; BLOCK], pixels: &mut [Pixel]) {
        // From memory: left to itself the compiler picks them out of the vector, which is slower.
        for (pixel, &shade) in pixels.iter_mut().zip(std::hint::black_box(shades)) {
            *pixel = self.table[usize::from(shade)];
        }
    }
}
