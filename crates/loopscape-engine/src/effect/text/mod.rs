//! A title. It is drawn once, so water reflects it and a fire can burn it at no further cost.

mod outline;
mod shadow;

use std::path::PathBuf;

use self::outline::Outline;
use super::{Effect, Fault, Recipe, Stage, Still};
use crate::{
    canvas::{Blend, Pixel, Pixmap},
    color::Color,
    geometry::{Point, Rect, Size},
    param::{Unit, choice, color, font, number, point, share, text},
};

/// The share of its rectangle's width and height that a title may take before it is shrunk.
const MOST_ROOM: f32 = 0.94;

crate::choice! {
    pub(super) enum Align {
        Center = "center",
        Left = "left",
        Right = "right",
    }
}

crate::params! {
    pub(super) struct Text {
        /// The words. For several lines, use line breaks or an array of strings.
        text: String = text("Your title"),
        /// The font. The built-in one has Latin, Cyrillic and Greek.
        font: PathBuf = font("builtin:sans"),
        /// The font's size. A title that would not fit its rectangle is made smaller.
        size: f64 = number(0.13, 0.005..=2.0, Unit::Sides),
        /// The colour of the letters.
        color: Color = color(Color::WHITE),
        /// Where the middle of the title is; or its left or right edge, as `align` says. It never leaves its rectangle.
        position: Point = point(Point::CENTER),
        /// How lines are aligned.
        align: Align = choice(Align::Center),
        /// The distance from line to line, in font sizes.
        line_spacing: f64 = number(1.15, 0.5..=4.0, Unit::Times),
        /// Space added between letters, in font sizes.
        letter_spacing: f64 = number(0.0, -0.2..=2.0, Unit::Times),
        /// How strong the shadow is; 0 is none.
        shadow: f64 = share(0.55),
        /// The shadow's colour. A light one, with no offset, makes a glow.
        shadow_color: Color = color(Color::hex(0x000000)),
        /// How soft the shadow is, in font sizes.
        shadow_blur: f64 = number(0.07, 0.0..=1.0, Unit::Times),
        /// How far below the letters the shadow falls, in font sizes.
        shadow_offset: f64 = number(0.035, -0.5..=0.5, Unit::Times),
    }
}

impl Recipe for Text {
    const NAME: &str = "text";
    const SUMMARY: &str = "A title, in the built-in font or your own";

    fn build(self, stage: &mut Stage<'_>) -> Result<Box<dyn Effect>, Fault> {
        let font = stage.assets.font(&self.font).map_err(Fault::of("font"))?;
        let outline = Outline::new(&self, font)?;
        let Some([left, top, right, bottom]) = outline.ink() else {
            let nothing = Size::new(0, 0);
            return Ok(Box::new(Still::new(
                Pixmap::new(nothing),
                Rect::at(stage.area.left, stage.area.top, nothing),
                stage,
            )));
        };

        let area = stage.area;
        let (width, height) = (area.size().width as f32, area.size().height as f32);
        let fitting = MOST_ROOM * (width / (right - left)).min(height / (bottom - top));
        let em = (self.size as f32 * stage.pixels_per_side()).min(fitting);
        let [x, y] = self.position.pixels(area);
        let origin = [
            x.max(area.left as f32 - left * em).min(area.right as f32 - right * em),
            y.max(area.top as f32 - top * em).min(area.bottom as f32 - bottom * em),
        ];

        let (blur, offset) = (self.shadow_blur as f32 * em, self.shadow_offset as f32 * em);
        let margin = if self.shadow > 0.0 { shadow::reach(blur) + offset.abs() } else { 0.0 } + 1.0;
        let rect = area.intersect(Rect {
            left: (origin[0] + left * em - margin) as usize,
            top: (origin[1] + top * em - margin) as usize,
            right: (origin[0] + right * em + margin).ceil() as usize,
            bottom: (origin[1] + bottom * em + margin).ceil() as usize,
        });
        let coverage = outline.coverage(
            em,
            [origin[0] - rect.left as f32, origin[1] - rect.top as f32],
            rect.size(),
        );
        let shadow = shadow::cast(&coverage, rect.size(), blur, offset);
        let mut pixels =
            inked(&shadow, self.shadow_color, self.shadow as f32 * self.color.opacity());
        Blend::Normal.row(stage.simd, &inked(&coverage, self.color, 1.0), &mut pixels);
        Ok(Box::new(Still::new(Pixmap::from_pixels(rect.size(), pixels), rect, stage)))
    }
}

fn inked(coverage: &[f32], Color([red, green, blue, alpha]): Color, opacity: f32) -> Vec<Pixel> {
    let ink = |coverage: &f32| {
        Pixel::from_straight([
            red,
            green,
            blue,
            (f32::from(alpha) * opacity * coverage + 0.5) as u8,
        ])
    };
    coverage.iter().map(ink).collect()
}
