//! Where a fire burns from.

use crate::{
    canvas::Mask,
    effect::Stage,
    geometry::{Rect, Size},
    math::smoothstep,
};

/// The bottom of a rectangle, or a shape in it.
pub(super) struct Bed<'a> {
    area: Rect,
    frame: Size,
    shape: Option<&'a Mask>,
    /// The first row that burns, and the one after the last.
    pub top: usize,
    pub bottom: usize,
}

impl<'a> Bed<'a> {
    pub fn new(stage: &Stage<'a>) -> Result<Self, &'static str> {
        let (area, shape) = (stage.area, stage.shape("fuel"));
        let rows = shape
            .map_or(area.bottom..area.bottom, |shape| area.within_rows(shape.rows_above(0)).rows());
        if shape.is_some() && rows.is_empty() {
            return Err(
                "nothing of it lies in the fire's rectangle; what burns must be white, or the opaque part of a cut-out",
            );
        }
        Ok(Self { area, frame: stage.frame, shape, top: rows.start, bottom: rows.end })
    }

    /// The fuel, 0 to 1, in the cell of `size` whose lower left corner is at (`x`, `y`) in the frame.
    /// Without a shape it lies under the rectangle, and thins over `taper` toward a side that the
    /// frame does not hide, so that flames are not cut off there.
    pub fn level(&self, [x, y]: [f32; 2], size: [f32; 2], taper: f32) -> f32 {
        let Some(shape) = self.shape else {
            let taper = taper.min(self.area.size().width as f32 / 2.0);
            let side = |is_hidden: bool, inside: f32| {
                if is_hidden { 1.0 } else { smoothstep(0.2 * taper, taper, inside) }
            };
            let (left, right) = (self.area.left as f32, self.area.right as f32);
            let across = side(self.area.left == 0, x - left)
                * side(self.area.right == self.frame.width, right - x - size[0]);
            return if y - size[1] / 2.0 > self.bottom as f32 { across } else { 0.0 };
        };
        let samples = (0..16_u8).map(|sample| {
            let (x, y) = (
                x + size[0] * (f32::from(sample % 4) + 0.5) / 4.0,
                y - size[1] * (f32::from(sample / 4) + 0.5) / 4.0,
            );
            let (column, row) = (x as usize, y as usize);
            let inside =
                x >= 0.0 && y >= 0.0 && self.area.contains(Rect::at(column, row, Size::new(1, 1)));
            if inside { f32::from(shape.row(row)[column]) } else { 0.0 }
        });
        samples.sum::<f32>() / (16.0 * 255.0)
    }
}
