//! Small round things, drawn so that they do not flicker as they cross pixels.
//!
//! With `t = (R^2 - r^2) / E` held to 0..1, a dot's alpha is `peak * t^2 (3 - 2t)`. Pixels are
//! sRGB-encoded, so a hard dot that straddles two gives off 43% less light than one that does not.
//! This profile is never narrower than `MIN_RADIUS`, at which the light varies by a few per cent;
//! a smaller dot is drawn that wide, and dimmer. `R` and `E` are chosen so that the light equals that
//! of a hard disc of the dot's radius.

use fearless_simd::{Level, dispatch, f32x8, i32x8, prelude::*};

use super::BATCH;
use crate::{
    canvas::{
        Band, Pixel,
        lanes::{self, LANE_OFFSETS, LANES, Wide},
    },
    geometry::Rect,
    math::{max, min, round_to_int},
};

/// The smallest radius that is drawn, in pixels.
const MIN_RADIUS: f32 = 0.97;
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
    /// `R`, or half a square's side.
    reach: f32,
    /// `1 / E`.
    steepness: f32,
    /// Out of 256.
    peak: f32,
    color: Pixel,
}

impl Splat {
    #[inline(always)]
    fn smooth(dot: Dot) -> Self {
        let radius = max(dot.radius, MIN_RADIUS);
        let softest = radius * radius / EDGE_LIGHT;
        let edge = min(max(2.0 * radius * MIN_EDGE, dot.softness * softest), softest);
        let reach = (radius * radius + (1.0 - EDGE_LIGHT) * edge).sqrt();
        let peak = 256.0 * dot.opacity * dot.radius / radius;
        Self { x: dot.x, y: dot.y, reach, steepness: 1.0 / edge, peak, color: dot.color }
    }

    #[inline(always)]
    fn square(dot: Dot) -> Self {
        let reach = max(crate::math::round(2.0 * dot.radius), 1.0) / 2.0;
        Self {
            x: dot.x,
            y: dot.y,
            reach,
            steepness: 0.0,
            peak: 256.0 * dot.opacity,
            color: dot.color,
        }
    }

    /// The pixels of `clip` whose centres are within reach on both axes.
    #[inline(always)]
    fn pixels_in(&self, clip: Rect) -> Rect {
        let span = |centre: f32, low: usize, high: usize| {
            // The nudge keeps halves from rounding to even, which would change a square's size.
            let edge = |at: f32| {
                round_to_int(min(max(at + 1.0 / 1024.0, low as f32), high as f32)) as usize
            };
            (edge(centre - self.reach), edge(centre + self.reach))
        };
        let ((left, right), (top, bottom)) =
            (span(self.x, clip.left, clip.right), span(self.y, clip.top, clip.bottom));
        Rect { left, top, right, bottom }
    }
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
        let mut fields = [[0.0; BATCH]; 5];
        let mut colors = [0; BATCH];
        for at in 0..BATCH {
            let dot = dot(at);
            for (field, value) in
                fields.iter_mut().zip([dot.x, dot.y, dot.radius, dot.softness, dot.opacity])
            {
                field[at] = value;
            }
            colors[at] = u32::from_le_bytes(dot.color.0);
        }
        for at in 0..len.min(BATCH) {
            let [x, y, radius, softness, opacity] = [0, 1, 2, 3, 4].map(|field| fields[field][at]);
            self.push(Dot {
                x,
                y,
                radius,
                softness,
                opacity,
                color: Pixel(colors[at].to_le_bytes()),
            });
        }
    }

    /// Adds one dot, if it shows.
    #[inline(always)]
    pub fn push(&mut self, dot: Dot) {
        let splat = match self.shape {
            Shape::Smooth => Splat::smooth(dot),
            Shape::Pixel => Splat::square(dot),
        };
        let pixels = splat.pixels_in(self.area);
        if !pixels.is_empty() && splat.peak >= 0.5 {
            for stripe in
                &mut self.stripes[pixels.top / STRIPE_ROWS..pixels.bottom.div_ceil(STRIPE_ROWS)]
            {
                stripe.push(splat);
            }
        }
    }

    /// Draws the dots that touch `band`.
    pub fn paint(&self, level: Level, band: &mut Band<'_>) {
        let rect = band.rect();
        for stripe in rect.top / STRIPE_ROWS..rect.bottom.div_ceil(STRIPE_ROWS) {
            let clip = rect.within_rows(stripe * STRIPE_ROWS..(stripe + 1) * STRIPE_ROWS);
            dispatch!(level, simd => for splat in &self.stripes[stripe] {
                paint_splat(simd, splat, self.shape, splat.pixels_in(clip), band);
            });
        }
    }
}

#[inline(always)]
fn paint_splat<S: Simd>(simd: S, splat: &Splat, shape: Shape, pixels: Rect, band: &mut Band<'_>) {
    let color = Wide::new(lanes::splat(simd, splat.color));
    let origin = band.rect().left;
    let mut left = pixels.left;
    while left < pixels.right {
        let columns = f32x8::from_slice(simd, &LANE_OFFSETS) + left as i32 as f32;
        let across = columns + 0.5 - splat.x;
        let level = match shape {
            Shape::Smooth => (-(across * across) + splat.reach * splat.reach) * splat.steepness,
            Shape::Pixel => -columns + pixels.right as i32 as f32,
        };
        for y in pixels.rows() {
            let down = y as i32 as f32 + 0.5 - splat.y;
            let inside = (level - down * down * splat.steepness).max(0.0).min(1.0);
            let weight = inside * inside * (inside * (-2.0 * splat.peak) + 3.0 * splat.peak) + 0.5;
            let weight = lanes::factors(weight.to_int::<i32x8<S>>().cast_unsigned());
            let row = &mut band.row(y)[left - origin..];
            lanes::store_first(
                Wide::new(lanes::load_first(simd, row)).mix(color, weight).pack(),
                row,
            );
        }
        left += LANES;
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
        dots.push(Dot { x, y, radius, softness, opacity: 1.0, color: Pixel([255; 4]) });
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
