//! From words to curves, and from curves to pixels.

use std::borrow::Cow;

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use harfrust::{Buffer, ShapeOptions, ShaperFont};
use skrifa::{
    FontRef, GlyphId, MetadataProvider,
    instance::{LocationRef, Size as FontSize},
    outline::OutlinePen,
};

use super::{Align, Text};
use crate::{effect::Fault, geometry::Size, math::lerp};

/// A capital's height in font sizes, for a font that does not say.
const USUAL_CAP_HEIGHT: f32 = 0.7;

/// A title's curves, all cubic, in font sizes from its anchor; y points down.
#[derive(Default)]
pub(super) struct Outline {
    curves: Vec<[Point; 4]>,
    /// While drawing: the glyph's origin, and where the contour began and has got to.
    origin: Point,
    start: Point,
    pen: Point,
}

impl Outline {
    pub fn new(text: &Text, bytes: Cow<'static, [u8]>) -> Result<Self, Fault> {
        let name = text.font.display();
        let unreadable = || {
            Fault::of("font")(format!(
                "{name} is not a whole TrueType or OpenType font; use a .ttf, .otf or .ttc file"
            ))
        };
        let font = FontRef::from_index(&bytes, 0).map_err(|_| unreadable())?;
        let shaping = harfrust::Font::new(bytes.to_vec(), 0).ok_or_else(unreadable)?;
        let metrics = font.metrics(FontSize::unscaled(), LocationRef::default());
        let (glyphs, units) = (font.outline_glyphs(), f32::from(metrics.units_per_em));
        if glyphs.format().is_none() || units == 0.0 {
            return Err(unreadable());
        }

        let lines: Vec<_> =
            text.text.trim_end().lines().map(|line| line.replace('\t', " ")).collect();
        let cap_height = metrics.cap_height.map_or(USUAL_CAP_HEIGHT, |height| height / units);
        let mut outline = Self::default();
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_empty()) {
            let mut buffer = Buffer::new();
            buffer.push_str(line);
            buffer.guess_segment_properties();
            harfrust::shape(&ShaperFont::new(&shaping), &mut buffer, ShapeOptions::new())
                .map_err(|_| unreadable())?;

            // Accents advance by nothing, and get no spacing.
            let spacing = text.letter_spacing as f32;
            let advance = |units_across: i32| {
                if units_across == 0 { 0.0 } else { units_across as f32 / units + spacing }
            };
            let width =
                buffer.glyph_positions().iter().map(|glyph| advance(glyph.x_advance)).sum::<f32>()
                    - spacing;
            let mut x = match text.align {
                Align::Left => 0.0,
                Align::Center => -width / 2.0,
                Align::Right => -width,
            };
            let baseline = (index as f32 - (lines.len() - 1) as f32 / 2.0)
                * text.line_spacing as f32
                + cap_height / 2.0;
            for (glyph, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
                if glyph.glyph_id == 0 {
                    let lacking = line[glyph.cluster as usize..]
                        .chars()
                        .find(|&c| font.charmap().map(c).is_none())
                        .unwrap_or('?');
                    let message = format!(
                        "{name} has no `{lacking}` (U+{:04X}); remove it, or set `font` to one that has",
                        lacking as u32
                    );
                    return Err(Fault::of("text")(message));
                }
                let attached = if place.x_advance == 0 { spacing } else { 0.0 };
                outline.origin = point(
                    x - attached + place.x_offset as f32 / units,
                    baseline - place.y_offset as f32 / units,
                );
                let first = outline.curves.len();
                let shape = glyphs.get(GlyphId::new(glyph.glyph_id)).ok_or_else(unreadable)?;
                shape.draw(FontSize::unscaled(), &mut outline).map_err(|_| unreadable())?;
                outline.settle(first, units);
                x += advance(place.x_advance);
            }
        }
        Ok(outline)
    }

    /// Moves the curves from `first` on out of the font's units, to the glyph's origin.
    fn settle(&mut self, first: usize, units: f32) {
        for at in self.curves[first..].as_flattened_mut() {
            *at = point(self.origin.x + at.x / units, self.origin.y - at.y / units);
        }
    }

    /// The left, top, right and bottom of the curves, unless there are none.
    pub fn ink(&self) -> Option<[f32; 4]> {
        let points = self.curves.as_flattened().iter().map(|at| [at.x, at.y, at.x, at.y]);
        points.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
    }

    /// How much of each pixel is inked, with a font size of `em` pixels and the anchor at `origin`.
    pub fn coverage(&self, em: f32, origin: [f32; 2], size: Size) -> Vec<f32> {
        let mut rasterizer = Rasterizer::new(size.width, size.height);
        // The rasteriser must not be given a point outside it, even by a rounding error.
        let pixels = |at: Point| {
            point(
                (origin[0] + at.x * em).clamp(0.0, size.width as f32),
                (origin[1] + at.y * em).clamp(0.0, size.height as f32),
            )
        };
        for [a, b, c, d] in self.curves.iter().map(|curve| curve.map(pixels)) {
            // Its own flattening is a third of a pixel out, which shows on large titles.
            let sag = [(a, b, c), (b, c, d)]
                .map(|(a, b, c)| (a.x - 2.0 * b.x + c.x).abs() + (a.y - 2.0 * b.y + c.y).abs());
            let steps = (4.0 * sag[0].max(sag[1]).sqrt()).ceil().max(1.0);
            let mut from = a;
            for step in 1..=steps as u32 {
                let t = step as f32 / steps;
                let (ab, bc, cd) = (between(a, b, t), between(b, c, t), between(c, d, t));
                let to =
                    if t == 1.0 { d } else { between(between(ab, bc, t), between(bc, cd, t), t) };
                rasterizer.draw_line(std::mem::replace(&mut from, to), to);
            }
        }
        let mut coverage = Vec::with_capacity(size.area());
        rasterizer.for_each_pixel(|_, inked| coverage.push(inked.min(1.0)));
        coverage
    }

    fn draw(&mut self, first: Point, second: Point, to: Point) {
        self.curves.push([std::mem::replace(&mut self.pen, to), first, second, to]);
    }
}

fn between(a: Point, b: Point, share: f32) -> Point {
    point(lerp(a.x, b.x, share), lerp(a.y, b.y, share))
}

impl OutlinePen for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        (self.start, self.pen) = (point(x, y), point(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = point(x, y);
        self.draw(between(self.pen, to, 1.0 / 3.0), between(self.pen, to, 2.0 / 3.0), to);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let (control, to) = (point(control_x, control_y), point(x, y));
        self.draw(between(self.pen, control, 2.0 / 3.0), between(to, control, 2.0 / 3.0), to);
    }

    fn curve_to(
        &mut self,
        first_x: f32,
        first_y: f32,
        second_x: f32,
        second_y: f32,
        x: f32,
        y: f32,
    ) {
        self.draw(point(first_x, first_y), point(second_x, second_y), point(x, y));
    }

    fn close(&mut self) {
        self.line_to(self.start.x, self.start.y);
    }
}
