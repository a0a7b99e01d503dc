//! Fire.
//!
//! `heat` is the classic filter on a coarse grid. The classic style shows that grid through a
//! palette. The natural style draws fine sheets of flame into it (`sheets`), and looks at the result
//! through rising turbulence (`curl`).

mod classic;
mod curl;
mod embers;
mod fuel;
mod heat;
mod ink;
mod natural;
mod scroll;
mod sheets;

use super::{Effect, Fault, Recipe, Stage};
use crate::{
    canvas::Pixel,
    math::smoothstep,
    palette::{Interpolation, Palette, PaletteSource},
    param::{MaskSource, Unit, choice, count, mask, number, palette},
};

/// The share of a palette over which it fades in, if it does not begin with nothing.
const FADE_IN: f32 = 0.1;

crate::choice! {
    pub(super) enum Style {
        Natural = "natural",
        Classic = "classic",
    }
}

crate::params! {
    pub(super) struct Fire {
        /// How high the tallest flames reach above their fuel, as a share of the rectangle. Unless set: 0.85, or 0.3 with `fuel`.
        height: Option<f64> = number(0.85, 0.05..=2.0, Unit::Share).automatic(),
        /// How fast the flames rise and flicker.
        speed: f64 = number(1.0, 0.1..=4.0, Unit::Times),
        /// How far natural flames lean; below 0 they lean to the left.
        wind: f64 = number(0.0, -1.0..=1.0, Unit::Share),
        /// How much natural flames curl and sway.
        turbulence: f64 = number(1.0, 0.0..=2.0, Unit::Times),
        /// Sparks in the air at once.
        embers: u32 = count(110, 0..=100_000),
        /// What burns: a logo, or a title's layer. Unless set, the bottom of the rectangle.
        fuel: Option<MaskSource> = mask(),
        /// The colours, from cold to hot. In a palette without alpha, dark is transparent.
        palette: PaletteSource = palette("fire"),
        /// What lies between the palette's colours.
        interpolation: Interpolation = choice(Interpolation::Perceptual),
        /// Tongues with fine detail (natural), or the bare filter in square cells (classic).
        style: Style = choice(Style::Natural),
    }
}

impl Recipe for Fire {
    const NAME: &str = "fire";
    const SUMMARY: &str = "Flames and embers, from the bottom of a rectangle or from a shape";

    fn build(self, stage: &mut Stage<'_>) -> Result<Box<dyn Effect>, Fault> {
        let palette = stage.palette(&self.palette).map_err(Fault::of("palette"))?;
        let bed = fuel::Bed::new(stage).map_err(Fault::of("fuel"))?;
        let share = self.height.unwrap_or(if self.fuel.is_some() { 0.3 } else { 0.85 });
        let height = share as f32 * stage.area.size().height as f32;
        let embers = embers::Embers::new(&self, &bed, height, &self.colors(&palette, 32), stage);
        Ok(match self.style {
            Style::Natural => {
                Box::new(natural::Natural::new(&self, &palette, &bed, height, embers, stage))
            }
            Style::Classic => {
                Box::new(classic::Classic::new(&self, &palette, &bed, height, embers, stage))
            }
        })
    }
}

impl Fire {
    /// `len` pixels from cold to hot, the first of them clear.
    fn colors(&self, palette: &Palette, len: usize) -> Vec<Pixel> {
        let mut colors = palette.table(len, self.interpolation);
        if palette.is_opaque() {
            // The least alpha that can hold the light: on black it gives the palette's own colour.
            for Pixel([red, green, blue, alpha]) in &mut colors {
                *alpha = (*red).max(*green).max(*blue);
            }
        }
        if colors[0] != Pixel::CLEAR {
            for (index, color) in colors.iter_mut().enumerate() {
                let share = smoothstep(0.0, FADE_IN, index as f32 / len as f32);
                color.0 = color.0.map(|level| (f32::from(level) * share + 0.5) as u8);
            }
        }
        colors
    }
}
