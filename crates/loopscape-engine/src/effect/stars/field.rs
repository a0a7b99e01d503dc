//! The stars themselves.

use fearless_simd::Level;

use super::{Stars, Style, View};
use crate::{
    canvas::Pixel,
    effect::Stage,
    hash::Key,
    math::{clamp, exp2_small, lerp, max, pick, round_to_int, sin_turns, smoothstep},
    particles::{Dot, Dots, Lifetime, Population, Shape},
    time::Ticks,
};

/// The slowest star's depth a second. The classic takes 2 to 7 thousandths every 50 ms.
const SLOWEST: f32 = 0.04;
/// `log2(7 / 2)`. Slow stars stay longer, so speeds that are uniform at birth are log-uniform on screen.
const SPEED_OCTAVES: f32 = 1.807_355;
/// Stars have faded out by this depth.
const NEAR_PLANE: f32 = 0.025;
/// How long the shutter is open at full warp, in seconds of cruising.
const WARP_EXPOSURE: f32 = 1.6;
/// The share of the stars that are bright enough for a halo.
const BRIGHT_SHARE: f64 = 0.035;
/// More than this would hide the rest.
const MOST_BRIGHT: f64 = 130.0;
/// How much larger they are.
const BRIGHT_SIZE: f32 = 1.6;
/// The length of the largest ones' rays, as a multiple of their radius.
const RAYS: f32 = 11.0;
/// A halo's radius, as a multiple of its star's.
const HALO: f32 = 4.4;
const BLUE: [f32; 3] = [0.5, 0.7, 1.0];
const YELLOW: [f32; 3] = [1.0, 0.8, 0.48];

pub(super) struct Field {
    look: Look,
    ordinary: Population,
    bright: Population,
}

#[derive(Clone, Copy)]
struct Look {
    style: Style,
    /// In depths a second, when cruising.
    slowest: f32,
    mean_boost: f32,
    /// In pixels.
    radius: f32,
    tint: f32,
    keys: [Key; 4],
}

impl Field {
    pub fn new(stars: &Stars, mean_boost: f32, stage: &mut Stage<'_>) -> Self {
        let look = Look {
            style: stars.style,
            slowest: SLOWEST * stars.speed as f32,
            mean_boost,
            radius: stars.size as f32 * stage.pixels_per_side() / 2.0,
            tint: stars.tint as f32,
            keys: ["x", "y", "size", "color"].map(|purpose| stage.key.named(purpose)),
        };
        let population = |name, count| {
            Population::new(stage.key.named(name), stage.period, count, |rank| {
                // At depth Z a share Z^2 of the stars are still on screen.
                let life = 1.0 / (look.speed(rank) * mean_boost);
                Lifetime { on_screen: life / 3.0, longest: life }
            })
        };
        let bright_share = if stars.style == Style::Glow { BRIGHT_SHARE } else { 0.0 };
        let bright = population("bright", (f64::from(stars.count) * bright_share).min(MOST_BRIGHT));
        let ordinary = population("ordinary", f64::from(stars.count) - bright.on_screen());
        stage.adjusted(
            "count",
            stars.count.into(),
            (ordinary.on_screen() + bright.on_screen()).round(),
            "",
        );
        Self { look, ordinary, bright }
    }

    pub fn place(
        &self,
        simd: Level,
        view: View,
        flown: Ticks,
        warp: f32,
        [halos, rays, stars]: [&mut Dots; 3],
    ) {
        let look = self.look;
        let shape = match look.style {
            _ if warp > 0.0 => Shape::Streak,
            Style::Pixel => Shape::Square,
            Style::Glow | Style::Disc => Shape::Round,
        };
        stars.reset(view.area, shape);
        for (population, magnitude) in [(&self.ordinary, 1.0), (&self.bright, BRIGHT_SIZE)] {
            stars.add(
                simd,
                population,
                flown,
                #[inline(always)]
                move |id, rank, age| look.star(view, warp, magnitude, (id, rank, age)).0,
            );
        }
        rays.reset(view.area, Shape::Streak);
        for [across, down] in [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]] {
            rays.add(
                simd,
                &self.bright,
                flown,
                #[inline(always)]
                move |id, rank, age| {
                    let (star, color) = look.star(view, 0.0, BRIGHT_SIZE, (id, rank, age));
                    let (length, strength) = (
                        RAYS * star.radius,
                        smoothstep(0.72, 0.95, look.keys[2].unit(id)) * (1.0 - warp),
                    );
                    Dot {
                        radius: 0.16 * star.radius,
                        trail: [across * length, down * length],
                        opacity: 0.8 * star.opacity * strength,
                        color,
                        ..star
                    }
                },
            );
        }
        halos.reset(view.area, Shape::Glow);
        halos.add(
            simd,
            &self.bright,
            flown,
            #[inline(always)]
            move |id, rank, age| {
                let (star, color) = look.star(view, 0.0, BRIGHT_SIZE, (id, rank, age));
                Dot {
                    radius: star.radius * HALO,
                    softness: 1.0,
                    opacity: star.opacity * 0.75 * (1.0 - 0.7 * warp),
                    color,
                    ..star
                }
            },
        );
    }
}

impl Look {
    #[inline(always)]
    fn speed(&self, rank: f32) -> f32 {
        self.slowest * exp2_small(SPEED_OCTAVES * rank)
    }

    /// A star, and the deeper colour of its halo. `magnitude` scales a glowing star's size.
    #[inline(always)]
    fn star(
        &self,
        view: View,
        warp: f32,
        magnitude: f32,
        (id, rank, age): (u32, f32, f32),
    ) -> (Dot, Pixel) {
        let [x, y, size, color] = self.keys;
        let (birthplace, speed) = ([x.unit(id), y.unit(id)], self.speed(rank));
        let come = clamp(age * speed * self.mean_boost, 0.0, 1.0);
        let z = max(1.0 - come, NEAR_PLANE);
        let [x, y] = view.project(birthplace, z);
        let tail = view.project(birthplace, z + speed * WARP_EXPOSURE * warp);

        let size = size.unit(id);
        let twinkle = 0.94 + 0.06 * sin_turns(size * 97.0 + age * lerp(0.4, 1.1, rank));
        let glowing = lerp(0.5 * magnitude, 1.05 * magnitude, size * size) / (z + 0.1).sqrt()
            * (1.0 - 0.2 * warp);
        let glow = smoothstep(0.0, 0.12, come)
            * clamp(0.25 + 0.6 * size * magnitude + come + 0.4 * warp, 0.0, 1.0)
            * twinkle;
        let (is_glow, is_disc) = (self.style == Style::Glow, self.style == Style::Disc);
        let growth = pick(is_glow, glowing, pick(is_disc, max(1.0, 5.0 * come), 1.0));
        let brightness = pick(is_glow, glow, pick(is_disc, come, smoothstep(0.0, 0.2, come)));

        // A third each of blue, white and yellow, roughly; warp shifts them all toward blue.
        let hue = clamp(color.between(id, -1.9, 1.5) - warp, -1.0, 1.0);
        let tint = self.tint * smoothstep(0.25, 1.0, hue.abs());
        let hue = [
            pick(hue < 0.0, BLUE[0], YELLOW[0]),
            pick(hue < 0.0, BLUE[1], YELLOW[1]),
            pick(hue < 0.0, BLUE[2], YELLOW[2]),
        ];
        let dot = Dot {
            x,
            y,
            radius: self.radius * growth,
            trail: [tail[0] - x, tail[1] - y],
            softness: pick(is_glow, 1.0, 0.0),
            opacity: brightness * smoothstep(NEAR_PLANE, 3.0 * NEAR_PLANE, z),
            color: tinted(hue, tint / (magnitude * magnitude)),
            ..Dot::PLAIN
        };
        (dot, tinted(hue, clamp(1.4 * tint, 0.0, 1.0)))
    }
}

#[inline(always)]
fn tinted([red, green, blue]: [f32; 3], tint: f32) -> Pixel {
    Pixel(
        (tinted_level(red, tint)
            | tinted_level(green, tint) << 8
            | tinted_level(blue, tint) << 16
            | 0xff << 24)
            .to_le_bytes(),
    )
}

#[inline(always)]
fn tinted_level(channel: f32, tint: f32) -> u32 {
    round_to_int(255.0 * lerp(1.0, channel, tint)) as u32
}
