//! An effect that is just a picture, for those that paint everything when they are built.

use fearless_simd::Level;

use super::{Effect, Fill, Moment, Motion, Painter, Stage};
use crate::{
    assets::Placement,
    canvas::{Blend, Pixmap},
    geometry::Rect,
};

/// Pixels at a place in the frame.
pub struct Still {
    pixels: Pixmap,
    rect: Rect,
    fill: Fill,
    placement: Option<Placement>,
    simd: Level,
}

impl Still {
    /// `pixels` laid over `rect`, which has their size and lies in the stage's area.
    pub fn new(pixels: Pixmap, rect: Rect, stage: &Stage<'_>) -> Self {
        let fill = if pixels.is_opaque() { Fill::Opaque } else { Fill::Overlay };
        Self { pixels, rect, fill, placement: None, simd: stage.simd }
    }

    /// Lets masks that were drawn on the picture follow it.
    #[must_use]
    pub fn placed(self, placement: Placement) -> Self {
        Self { placement: Some(placement), ..self }
    }
}

impl Effect for Still {
    fn bounds(&self) -> Rect {
        self.rect
    }

    fn painter<'a>(&'a self, _: Moment<'a>) -> Painter<'a> {
        Box::new(|band| {
            for y in band.rect().rows() {
                Blend::Normal.row(self.simd, self.pixels.row(y - self.rect.top), band.row(y));
            }
        })
    }

    fn motion(&self) -> Motion {
        Motion::Still
    }

    fn fill(&self) -> Fill {
        self.fill
    }

    fn placement(&self) -> Option<Placement> {
        self.placement
    }
}
