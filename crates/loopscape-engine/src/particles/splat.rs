//! One small thing, drawn so that it does not flicker as it crosses pixels.
//!
//! With `t = (R^2 - r^2) / E` held to 0..1, a dot's alpha is `peak * t^2 (3 - 2t)`. Pixels are
//! sRGB-encoded, so a hard dot that straddles two gives off 43% less light than one that does not.
//! This profile is never narrower than `MIN_RADIUS`, at which the light varies by 5% at most; a
//! smaller dot is drawn that wide, and dimmer. `R` and `E` are chosen so that the light equals that
//! of a hard disc of the dot's radius.

use fearless_simd::{f32x8, i32x8, prelude::*, u32x8};

use crate::{
    canvas::{
        Band, Pixel,
        lanes::{self, LANE_OFFSETS, LANES, Packed, Wide},
    },
    geometry::Rect,
    math::{clamp, lerp, max, min, pick, round, round_to_int},
};

/// The smallest radius that is drawn, in pixels.
const MIN_RADIUS: f32 = 1.06;
/// The least width of a dot's soft edge, in pixels.
const MIN_EDGE: f32 = 1.9;
/// The light that the soft edge gives, as a share of its area: the profile to the power 2.2.
const EDGE_LIGHT: f32 = 0.357;

/// How dots are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Round, with sub-pixel motion.
    Round,
    /// Hard squares on whole pixels.
    Square,
    /// A bright middle with a long, faint skirt.
    Glow,
    /// Round, and drawn out along a trail that fades.
    Streak,
}

/// A particle as it appears. Lengths are in pixels of the frame.
#[derive(Clone, Copy, Debug)]
pub struct Dot {
    /// Its centre; 0.5 is the middle of the first column.
    pub x: f32,
    /// Its centre, from the top.
    pub y: f32,
    /// The radius of a hard disc that gives the same light.
    pub radius: f32,
    /// A round dot's height over its width, at least 1.
    pub stretch: f32,
    /// From a streak's centre to the end of its trail.
    pub trail: [f32; 2],
    /// From 0 (a crisp disc) to 1.
    pub softness: f32,
    /// From 0 to 1.
    pub opacity: f32,
    /// Its colour, opaque.
    pub color: Pixel,
}

impl Dot {
    /// A soft white dot of no size, to fill in the fields that do not matter.
    pub const PLAIN: Self = Self {
        x: 0.0,
        y: 0.0,
        radius: 0.0,
        stretch: 1.0,
        trail: [0.0; 2],
        softness: 1.0,
        opacity: 1.0,
        color: Pixel([u8::MAX; 4]),
    };
}

/// A dot in the form that the painter wants. Every field is 32 bits.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Splat {
    x: f32,
    y: f32,
    /// `R^2 / E`: the profile's `t` at the centre.
    height: f32,
    /// `1 / E`.
    steepness: f32,
    /// A streak's trail; for the others, first the steepness down the frame.
    extra: [f32; 2],
    /// Out of 256.
    peak: f32,
    color: u32,
    /// The columns and the rows that it touches: the first in the low half, the end in the high.
    columns: u32,
    rows: u32,
}

impl Splat {
    /// `clip` is the left, right, top and bottom of where it may be drawn.
    #[inline(always)]
    pub fn new(dot: Dot, shape: Shape, clip: [f32; 4]) -> Self {
        let radius = max(dot.radius, MIN_RADIUS);
        let softest = radius * radius / EDGE_LIGHT;
        let edge = min(max(2.0 * radius * MIN_EDGE, dot.softness * softest), softest);
        let reach = (radius * radius + (1.0 - EDGE_LIGHT) * edge).sqrt();
        let (steepness, thinness) = (1.0 / edge, dot.radius / radius);
        // Choices between finished values, not branches, so that a loop over dots vectorises.
        let (is_square, is_streak) = (shape == Shape::Square, shape == Shape::Streak);
        let half_side = max(round(2.0 * dot.radius), 1.0) / 2.0;
        let reaches =
            [pick(is_square, half_side, reach), pick(is_square, half_side, reach * dot.stretch)];
        let trail = [pick(is_streak, dot.trail[0], 0.0), pick(is_streak, dot.trail[1], 0.0)];
        let steepness_down = pick(is_square, 0.0, steepness / (dot.stretch * dot.stretch));
        let extra = [pick(is_streak, trail[0], steepness_down), trail[1]];
        // A dot is widened both ways, but a long streak only one way, so it is dimmed less.
        let length = trail[0].abs() + trail[1].abs();
        let dimming =
            pick(is_square, 1.0, lerp(thinness, thinness.sqrt(), 0.8 * length / (length + reach)));
        Self {
            x: dot.x,
            y: dot.y,
            height: reach * reach * steepness,
            steepness,
            extra,
            peak: 256.0 * dot.opacity * dimming,
            color: u32::from_le_bytes(dot.color.0),
            columns: span(dot.x, trail[0], reaches[0], clip[0], clip[1]),
            rows: span(dot.y, trail[1], reaches[1], clip[2], clip[3]),
        }
    }

    /// Whether it changes any pixel. There is no branch, so that this vectorises.
    #[inline(always)]
    pub fn shows(&self) -> bool {
        (self.columns & 0xffff != self.columns >> 16)
            & (self.rows & 0xffff != self.rows >> 16)
            & (self.peak >= 0.5)
    }

    #[inline(always)]
    pub fn rect(&self) -> Rect {
        let (left, right) = ((self.columns & 0xffff) as usize, (self.columns >> 16) as usize);
        Rect { left, top: (self.rows & 0xffff) as usize, right, bottom: (self.rows >> 16) as usize }
    }

    #[inline(always)]
    pub fn paint<S: Simd>(&self, simd: S, shape: Shape, band: &mut Band<'_>) {
        let pixels = self.rect().intersect(band.rect());
        if shape == Shape::Streak {
            return self.paint_streak(simd, pixels, band);
        }
        let mut left = pixels.left;
        while left < pixels.right && pixels.top < pixels.bottom {
            let across = centres(simd, left) - self.x;
            let level = match shape {
                Shape::Square => -centres(simd, left) + (pixels.right as i32 as f32 + 0.5),
                _ => -(across * across * self.steepness) + self.height,
            };
            let mut row = f32x8::splat(simd, pixels.top as i32 as f32 + 0.5);
            band.update_strip(
                simd,
                left,
                pixels.rows(),
                #[inline(always)]
                |under| {
                    let down = row - self.y;
                    row += 1.0;
                    let inside = (level - down * down * self.extra[0]).max(0.0).min(1.0);
                    self.laid_on(
                        under,
                        if shape == Shape::Glow { skirted(inside) } else { smoothed(inside) },
                    )
                },
            );
            left += LANES;
        }
    }

    #[inline(always)]
    fn paint_streak<S: Simd>(&self, simd: S, pixels: Rect, band: &mut Band<'_>) {
        let [trail_x, trail_y] = self.extra;
        let per_square = 1.0 / (trail_x * trail_x + trail_y * trail_y + 1e-6);
        let reach = (self.height / self.steepness).sqrt();
        // Each row holds only the stretch of the streak that passes near it.
        let slant = trail_x / max(trail_y.abs(), 1e-3).copysign(trail_y);
        let half_width = reach * (1.0 + slant * slant).sqrt();
        let (low, high) = (pixels.left as i32 as f32, pixels.right as i32 as f32);
        for y in pixels.rows() {
            let down = y as i32 as f32 + 0.5 - self.y;
            let columns = span(self.x + down * slant, 0.0, half_width, low, high) as usize;
            let mut left = columns & 0xffff;
            while left < columns >> 16 {
                let across = centres(simd, left) - self.x;
                let along = ((across * trail_x + down * trail_y) * per_square).max(0.0).min(1.0);
                let (off_x, off_y) = (along * trail_x - across, along * trail_y - down);
                let inside = (-(off_x * off_x + off_y * off_y) * self.steepness + self.height)
                    .max(0.0)
                    .min(1.0);
                let fade = -along * min(0.25 / (per_square * reach * reach), 1.0) + 1.0;
                band.update_strip(
                    simd,
                    left,
                    y..y + 1,
                    #[inline(always)]
                    |under| self.laid_on(under, smoothed(inside) * fade),
                );
                left += LANES;
            }
        }
    }

    #[inline(always)]
    fn laid_on<S: Simd>(&self, under: Packed<S>, profile: f32x8<S>) -> Packed<S> {
        let weight = (profile * self.peak + 0.5).to_int::<i32x8<S>>().cast_unsigned();
        Wide::new(under)
            .mix(Wide::new(u32x8::splat(under.simd, self.color)), lanes::factors(weight))
    }
}

/// The centres of eight columns from `left`.
#[inline(always)]
fn centres<S: Simd>(simd: S, left: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &LANE_OFFSETS) + (left as i32 as f32 + 0.5)
}

#[inline(always)]
fn smoothed<S: Simd>(t: f32x8<S>) -> f32x8<S> {
    t * t * (t * -2.0 + 3.0)
}

#[inline(always)]
fn skirted<S: Simd>(t: f32x8<S>) -> f32x8<S> {
    let cube = t * t * t;
    let sixth = cube * cube;
    cube * (sixth * sixth * 0.68 + 0.32)
}

/// The pixels from `low` to `high` whose centres are within `reach` of the line from `centre` along `trail`.
#[inline(always)]
fn span(centre: f32, trail: f32, reach: f32, low: f32, high: f32) -> u32 {
    // The nudge keeps halves from rounding to even, which would change a square's size.
    let centre = centre + 1.0 / 1024.0;
    let (first, end) = (centre + min(trail, 0.0) - reach, centre + max(trail, 0.0) + reach);
    (round_to_int(clamp(first, low, high)) | round_to_int(clamp(end, low, high)) << 16) as u32
}
