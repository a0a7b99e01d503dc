//! A built effect with the opacity, blend mode and mask that join it to the picture.

use fearless_simd::Level;

use crate::{
    canvas::{Band, Blend, Mask, Pixel, Pixmap, fade_row},
    effect::{Effect, Fill, Moment, Painter, Scratch},
    geometry::Rect,
    time::Ticks,
};

pub(super) struct BuiltLayer {
    pub effect: Box<dyn Effect>,
    /// The effect's bounds, less the rows that the mask hides.
    pub bounds: Rect,
    pub blend: Blend,
    pub opacity: f32,
    pub mask: Option<Mask>,
}

impl BuiltLayer {
    fn is_direct(&self) -> bool {
        self.blend == Blend::Normal && self.opacity == 1.0 && self.mask.is_none()
    }

    /// What becomes of all that lies beneath it in `rect`.
    pub fn fill_of(&self, rect: Rect) -> Fill {
        if self.is_direct() && self.bounds.contains(rect) {
            self.effect.fill()
        } else {
            Fill::Overlay
        }
    }

    /// Paints the layer into `band`. `spare` is memory for a layer that cannot be painted in place.
    pub fn paint(
        &self,
        painter: &Painter<'_>,
        simd: Level,
        band: &mut Band<'_>,
        spare: &mut Vec<Pixel>,
    ) {
        let Some(mut band) = band.within(self.bounds) else { return };
        if self.is_direct() {
            return painter(&mut band);
        }
        // Every blend mode is linear in the layer, so fading toward the blended result equals
        // blending a faded layer; and it also suits water, which replaces what it covers.
        let rect = band.rect();
        let mut twin = band.blank_twin(spare);
        if self.blend == Blend::Normal {
            rect.rows().for_each(|y| twin.row(y).copy_from_slice(band.row(y)));
        }
        painter(&mut twin);
        let mut blended = Vec::new();
        for y in rect.rows() {
            let mut result = &*twin.row(y);
            if self.blend != Blend::Normal {
                band.row(y).clone_into(&mut blended);
                self.blend.row(simd, result, &mut blended);
                result = &blended;
            }
            let mask = self.mask.as_ref().map(|mask| &mask.row(y)[rect.columns()]);
            fade_row(simd, band.row(y), result, self.opacity, mask);
        }
    }

    /// Paints a layer that never moves onto `pixmap`.
    pub fn paint_still(&self, simd: Level, pixmap: &mut Pixmap) {
        let mut scratch = Scratch::default();
        let painter =
            self.effect.painter(Moment { time: Ticks(0), scratch: &mut scratch, backdrop: None });
        self.paint(&painter, simd, &mut Band::whole(pixmap), &mut Vec::new());
    }
}
