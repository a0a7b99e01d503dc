//! Water: a reflection of the layers beneath, or ripples on water that they already show.
//!
//! The natural style works in three steps. `source` filters and tints the rows that the water can
//! show, `waves` says where each row of water looks, and `warp` samples the one by the other.
//! The `classic` style moves whole rows.

mod classic;
mod clearance;
mod natural;
mod row_mix;
mod source;
mod swimmers;
mod warp;
mod waves;

use super::{Effect, Fault, Recipe, Stage};
use crate::{
    canvas::Pixel,
    color::Color,
    geometry::Rect,
    math::smoothstep,
    param::{Unit, choice, color, list, number, share},
};

/// The shore's share of the height unless a scene or a mask says otherwise.
const DEFAULT_SHORE: f64 = 0.65;

crate::choice! {
    pub(super) enum Mode {
        Mirror = "mirror",
        Ripple = "ripple",
    }
}

crate::choice! {
    pub(super) enum Style {
        Natural = "natural",
        Classic = "classic",
    }
}

crate::params! {
    pub(super) struct Water {
        /// Add a reflection (mirror), or move water that the picture already has (ripple).
        mode: Mode = choice(Mode::Mirror),
        /// Where the water begins, as a share of the height from the top. Unless set: 0.65, or the top of a ripple's mask.
        shore: Option<f64> = share(DEFAULT_SHORE).automatic(),
        /// How steep the waves are; 0 is a flat calm.
        strength: f64 = number(1.0, 0.0..=4.0, Unit::Times),
        /// How long the waves are.
        scale: f64 = number(1.0, 0.25..=4.0, Unit::Times),
        /// How fast the waves move.
        speed: f64 = number(1.0, 0.0..=8.0, Unit::Times),
        /// How much the faces of natural waves lighten and darken.
        shading: f64 = number(1.0, 0.0..=4.0, Unit::Times),
        /// How soft a mirror's reflection is.
        blur: f64 = number(1.0, 0.0..=8.0, Unit::Times),
        /// The colour of a mirror's own water.
        tint: Color = color(Color::hex(0x0a2230)),
        /// How much of the tint shows at the bottom of the frame. It fades toward the shore.
        tint_strength: f64 = share(0.42),
        /// Birds, or any cut-outs, that swim across.
        swimmers: Option<Vec<swimmers::Swimmer>> = list(32),
        /// Crossing waves in perspective (natural), or one sine that moves whole rows (classic).
        style: Style = choice(Style::Natural),
    }
}

impl Recipe for Water {
    const NAME: &str = "water";
    const SUMMARY: &str =
        "A rippling reflection of the layers beneath, or ripples on a photo's own water";

    fn build(self, stage: &mut Stage<'_>) -> Result<Box<dyn Effect>, Fault> {
        let pool = Pool::new(&self, stage);
        let flock = swimmers::Flock::new(&self, pool, stage)?;
        Ok(match (self.style, self.mode) {
            (Style::Classic, Mode::Mirror) => {
                Box::new(classic::Mirror::new(&self, pool, flock, stage))
            }
            _ => Box::new(natural::Natural::new(&self, pool, flock, stage)),
        })
    }

    fn waterline(&self) -> Option<f64> {
        (self.mode == Mode::Mirror).then(|| self.shore.unwrap_or(DEFAULT_SHORE))
    }
}

/// Where the water lies and what colour it has.
#[derive(Clone, Copy)]
struct Pool {
    /// The first row of water.
    shore: usize,
    /// The layer's area from the shore down.
    bounds: Rect,
    /// The frame's height in pixels.
    height: f32,
    tint: Pixel,
    tint_strength: f32,
}

impl Pool {
    /// The share of the tint that is there within a few rows of the shore.
    const SHORE_TINT: f32 = 0.3;
    /// How far out that takes, in frame heights.
    const SHORE_TINT_WIDTH: f32 = 0.012;

    fn new(water: &Water, stage: &Stage<'_>) -> Self {
        let shore = match (water.shore, water.mode, stage.mask) {
            (None, Mode::Ripple, Some(mask)) => mask.rows_above(mask.edge_level()).start,
            (shore, ..) => stage.frame.row_at(shore.unwrap_or(DEFAULT_SHORE)),
        };
        let tint_strength =
            if water.mode == Mode::Mirror { water.tint_strength as f32 } else { 0.0 };
        Self {
            shore,
            bounds: stage.area.within_rows(shore..stage.frame.height),
            height: stage.pixels_per_height(),
            tint: water.tint.solid(),
            tint_strength: tint_strength * water.tint.opacity(),
        }
    }

    /// Rows from the shore to the bottom of the frame.
    fn depth(&self) -> f32 {
        (self.height - self.shore as f32).max(1.0)
    }

    /// The share of tint `distance` rows from the shore. Water reflects less the more steeply it is seen.
    fn tint_at(&self, distance: f32) -> f32 {
        let near_shore = smoothstep(0.0, Self::SHORE_TINT_WIDTH * self.height, distance);
        let outward = distance / self.depth();
        (self.tint_strength * (Self::SHORE_TINT * near_shore + (1.0 - Self::SHORE_TINT) * outward))
            .min(1.0)
    }
}
