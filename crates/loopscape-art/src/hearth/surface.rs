//! What the things in the fireplace have in common.

use crate::math::{Colour, Vec3};

/// No relief stands higher than this, so farther away a plain shape will do.
pub const RELIEF: f32 = 0.014;
pub const CHARCOAL: Colour = Vec3(0.014, 0.014, 0.015);
pub const ASH: Colour = Vec3(0.42, 0.41, 0.40);

/// The nearest surface to a point.
#[derive(Clone, Copy, Default)]
pub struct Surface {
    pub distance: f32,
    pub colour: Colour,
    pub gloss: f32,
    /// A dull red at 0.3, orange at 1.
    pub heat: f32,
}

impl Surface {
    pub fn far(distance: f32) -> Self {
        Self { distance, ..Self::default() }
    }

    pub fn nearer(self, other: Self) -> Self {
        if other.distance < self.distance { other } else { self }
    }

    /// As from any hot body, red comes first, then green, then blue.
    pub fn glow(self) -> Colour {
        let heat = self.heat.max(0.0);
        Vec3(2.2 * heat.powi(3), 0.04 * heat.powi(3) + 0.17 * heat.powi(5), 0.007 * heat.powi(7))
    }
}
