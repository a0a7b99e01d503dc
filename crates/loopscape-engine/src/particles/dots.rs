//! Small round things, drawn so that they do not flicker as they cross pixels.
//!
//! With `t = (R^2 - r^2) / E` held to 0..1, a dot's alpha is `peak * t^2 (3 - 2t)`. Pixels are
//! sRGB-encoded, so a hard dot that straddles two gives off 43% less light than one that does not.
//! This profile is never narrower than `MIN_RADIUS`, at which the light varies by a few per cent;
//! a smaller dot is drawn that wide, and dimmer. `R` and `E` are chosen so that the light equals that
//! of a hard disc of the dot's radius.

use fearless_simd::{Level, dispatch, f32x8, i32x8, prelude::*, u32x8};

use super::BATCH;
use crate::{
    canvas::{
        Band, Pixel,
        lanes::{self, LANE_OFFSETS, LANES, Wide},
    },
    geometry::Rect,
    math::{clamp, max, min, round, round_to_int},
};

/// The smallest radius that is drawn, in pixels.
const MIN_RADIUS: f32 = 1.06;
/// The least width of a dot's soft edge, in pixels.
const MIN_EDGE: f32 = 1.9;
/// The light that the soft edge gives, as a share of its area: the profile to the power 2.2.
const EDGE_LIGHT: f32 = 0.357;
/// Rows in each of the lists that dots are sorted into.
const STRIPE_ROWS: usize = 32;

crate::choice! {
    /// How particles are drawn.
    pub enum Shape {
        /// Round, with sub-pixel motion.
        Smooth = "smooth",
        /// Hard squares on whole pixels.
        Pixel = "pixel",
    }
}

/// A particle as it appears. Lengths are in pixels of the frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dot {
    /// Its centre; 0.5 is the middle of the first column.
    pub x: f32,
    /// Its centre, from the top.
    pub y: f32,
    /// The radius of a hard disc that gives the same light.
    pub radius: f32,
    /// Its height over its width, at least 1.
    pub stretch: f32,
    /// From 0 (a crisp disc) to 1 (a glow).
    pub softness: f32,
    /// From 0 to 1.
    pub opacity: f32,
    /// Its colour, opaque.
    pub color: Pixel,
}

/// A dot in the form that the painter wants.
#[derive(Clone, Copy, Default)]
struct Splat {
    x: f32,
    y: f32,
    /// `R^2 / E`: the profile's `t` at the centre.
    height: f32,
    /// `1 / E`, across and down.
    steepness: [f32; 2],
    /// Out of 256.
    peak: f32,
    color: u32,
    /// The columns and the rows that it touches: the first in the low half, the end in the high.
    columns: u32,
    rows: u32,
}

impl Splat {
    #[inline(always)]
    fn new(dot: Dot, shape: Shape, clip: [f32; 4]) -> Self {
        let radius = max(dot.radius, MIN_RADIUS);
        let softest = radius * radius / EDGE_LIGHT;
        let edge = min(max(2.0 * radius * MIN_EDGE, dot.softness * softest), softest);
        let reach = (radius * radius + (1.0 - EDGE_LIGHT) * edge).sqrt();
        let half_side = max(round(2.0 * dot.radius), 1.0) / 2.0;
        let (reaches, dimming) = match shape {
            Shape::Smooth => ([reach, reach * dot.stretch], dot.radius / radius),
            Shape::Pixel => ([half_side; 2], 1.0),
        };
        Self {
            x: dot.x,
            y: dot.y,
            height: reach * reach / edge,
            steepness: [1.0 / edge, 1.0 / (edge * dot.stretch * dot.stretch)],
            peak: 256.0 * dot.opacity * dimming,
            color: u32::from_le_bytes(dot.color.0),
            columns: span(dot.x, reaches[0], clip[0], clip[1]),
            rows: span(dot.y, reaches[1], clip[2], clip[3]),
        }
    }

    #[inline(always)]
    fn rect(&self) -> Rect {
        let [left, right, top, bottom] =
            [self.columns & 0xffff, self.columns >> 16, self.rows & 0xffff, self.rows >> 16];
        Rect {
            left: left as usize,
            top: top as usize,
            right: right as usize,
            bottom: bottom as usize,
        }
    }
}

/// The pixels from `low` to `high` whose centres are within `reach` of `centre`.
#[inline(always)]
fn span(centre: f32, reach: f32, low: f32, high: f32) -> u32 {
    // The nudge keeps halves from rounding to even, which would change a square's size.
    let centre = centre + 1.0 / 1024.0;
    (round_to_int(clamp(centre - reach, low, high))
        | round_to_int(clamp(centre + reach, low, high)) << 16) as u32
}

/// One frame's dots, sorted by rows. Later ones cover earlier ones.
pub struct Dots {
    area: Rect,
    shape: Shape,
    stripes: Vec<Vec<Splat>>,
}

impl Dots {
    /// No dots yet, to be drawn inside `area`.
    pub fn new(area: Rect, shape: Shape) -> Self {
        Self { area, shape, stripes: vec![Vec::new(); area.bottom.div_ceil(STRIPE_ROWS)] }
    }

    /// Empties the list and keeps its memory.
    pub fn clear(&mut self) {
        self.stripes.iter_mut().for_each(Vec::clear);
    }

    /// Adds those of the first `len` dots that show. `dot` is asked for a whole [`BATCH`], so that
    /// it vectorises.
    #[inline(always)]
    pub fn extend(&mut self, len: usize, dot: impl Fn(usize) -> Dot) {
        let (shape, Rect { left, top, right, bottom }) = (self.shape, self.area);
        let clip = [left as f32, right as f32, top as f32, bottom as f32];
        // An array for each field, as vectors would have them.
        let (mut reals, mut wholes) = ([[0.0; BATCH]; 6], [[0; BATCH]; 3]);
        for at in 0..BATCH {
            let Splat { x, y, height, steepness, peak, color, columns, rows } =
                Splat::new(dot(at), shape, clip);
            (reals[0][at], reals[1][at], reals[2][at]) = (x, y, height);
            (reals[3][at], reals[4][at], reals[5][at]) = (steepness[0], steepness[1], peak);
            (wholes[0][at], wholes[1][at], wholes[2][at]) = (color, columns, rows);
        }
        for at in 0..len.min(BATCH) {
            let splat = Splat {
                x: reals[0][at],
                y: reals[1][at],
                height: reals[2][at],
                steepness: [reals[3][at], reals[4][at]],
                peak: reals[5][at],
                color: wholes[0][at],
                columns: wholes[1][at],
                rows: wholes[2][at],
            };
            let rect = splat.rect();
            if !rect.is_empty() && splat.peak >= 0.5 {
                for stripe in
                    &mut self.stripes[rect.top / STRIPE_ROWS..rect.bottom.div_ceil(STRIPE_ROWS)]
                {
                    stripe.push(splat);
                }
            }
        }
    }

    /// Draws the dots that touch `band`.
    pub fn paint(&self, level: Level, band: &mut Band<'_>) {
        let rect = band.rect();
        for stripe in rect.top / STRIPE_ROWS..rect.bottom.div_ceil(STRIPE_ROWS) {
            let rows = stripe * STRIPE_ROWS..(stripe + 1) * STRIPE_ROWS;
            let Some(band) = band.within(rect.within_rows(rows)) else { continue };
            dispatch!(level, simd => paint_stripe(simd, &self.stripes[stripe], self.shape, band));
        }
    }
}

#[inline(always)]
fn paint_stripe<S: Simd>(simd: S, splats: &[Splat], shape: Shape, mut band: Band<'_>) {
    for splat in splats {
        let pixels = splat.rect().intersect(band.rect());
        let color = Wide::new(u32x8::splat(simd, splat.color));
        let mut left = pixels.left;
        while left < pixels.right && pixels.top < pixels.bottom {
            let columns = f32x8::from_slice(simd, &LANE_OFFSETS) + left as i32 as f32;
            let across = columns + (0.5 - splat.x);
            let (level, steepness) = match shape {
                Shape::Smooth => {
                    (-(across * across * splat.steepness[0]) + splat.height, splat.steepness[1])
                }
                Shape::Pixel => (-columns + pixels.right as i32 as f32, 0.0),
            };
            let mut row = f32x8::splat(simd, pixels.top as i32 as f32 + 0.5);
            band.update_strip(
                simd,
                left,
                pixels.rows(),
                #[inline(always)]
                |under| {
                    let down = row - splat.y;
                    row += 1.0;
                    let inside = (level - down * down * steepness).max(0.0).min(1.0);
                    let weight =
                        inside * inside * (inside * (-2.0 * splat.peak) + 3.0 * splat.peak) + 0.5;
                    Wide::new(under)
                        .mix(color, lanes::factors(weight.to_int::<i32x8<S>>().cast_unsigned()))
                },
            );
            left += LANES;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{canvas::Pixmap, geometry::Size};

    /// The light that a white dot on black gives, where a white pixel gives 1.
    fn light(shape: Shape, x: f32, y: f32, radius: f32, softness: f32) -> f64 {
        let mut pixmap = Pixmap::new(Size::new(45, 70));
        let mut dots = Dots::new(pixmap.size().into(), shape);
        dots.extend(1, |_| Dot {
            x,
            y,
            radius,
            stretch: 1.0,
            softness,
            opacity: 1.0,
            color: Pixel([255; 4]),
        });
        dots.paint(Level::new(), &mut Band::whole(&mut pixmap));
        let linear = |level: f64| {
            if level <= 0.04045 { level / 12.92 } else { libm::pow((level + 0.055) / 1.055, 2.4) }
        };
        pixmap.pixels().iter().map(|pixel| linear(f64::from(pixel.0[0]) / 255.0)).sum()
    }

    fn positions() -> impl Iterator<Item = (f32, f32)> {
        (0..256).map(|step| (20.0 + (step % 16) as f32 / 16.0, 31.0 + (step / 16) as f32 / 16.0))
    }

    #[test]
    fn a_moving_dot_gives_steady_light() {
        for radius in [0.2, 0.5, 0.8, 1.0, 1.3, 1.6, 2.0, 4.0] {
            let lights: Vec<_> =
                positions().map(|(x, y)| light(Shape::Smooth, x, y, radius, 0.0)).collect();
            let (least, most) = lights
                .iter()
                .fold((f64::MAX, 0.0_f64), |(a, b), &light| (a.min(light), b.max(light)));
            assert!(most / least < 1.1, "radius {radius}: {least} to {most}");
        }
    }

    #[test]
    fn a_dot_gives_the_light_of_its_disc() {
        for (radius, softness) in [(0.5, 0.0), (1.0, 0.0), (3.0, 0.0), (3.0, 0.5), (9.0, 1.0)] {
            let share = light(Shape::Smooth, 20.3, 31.6, radius, softness)
                / f64::from(std::f32::consts::PI * radius * radius);
            assert!((0.85..1.1).contains(&share), "radius {radius}: {share}");
        }
    }

    #[test]
    fn a_square_keeps_its_size_wherever_it_is() {
        for (x, y) in positions() {
            assert_eq!(
                [0.1, 0.5, 1.5].map(|radius| light(Shape::Pixel, x, y, radius, 0.0).round()),
                [1.0, 1.0, 9.0]
            );
        }
    }
}
