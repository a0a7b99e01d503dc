//! Comets: a bright head that crosses part of the sky, drawing a tail.

use fearless_simd::Level;

use crate::{
    color::Color,
    effect::Stage,
    geometry::Rect,
    hash::Key,
    math::{cos_turns, sin_turns, smoothstep},
    particles::{Dot, Dots, Population, Shape},
    time::Ticks,
};

const LIFE_SECONDS: f32 = 2.2;
/// Lengths are in the frame's shorter side.
const PATH_LENGTH: f32 = 0.85;
const HEAD_RADIUS: f32 = 0.02;
/// The tail's strokes, from the wide and faint to the fine and bright: radius, length, opacity, colour.
const STROKES: [(f32, f32, f32, Color); 3] = [
    (0.0065, 0.22, 0.2, Color::hex(0x5a9bff)),
    (0.0022, 0.34, 0.55, Color::hex(0xa9d2ff)),
    (0.0017, 0.07, 1.0, Color::WHITE),
];

pub(super) struct Comets {
    population: Population,
    area: Rect,
    side: f32,
    keys: [Key; 3],
}

impl Comets {
    pub fn new(per_minute: f64, stage: &mut Stage<'_>) -> Self {
        let key = stage.key.named("comets");
        let population =
            Population::of_events(key, stage.oscillator("comets", per_minute / 60.0), LIFE_SECONDS);
        let keys = ["x", "y", "heading"].map(|purpose| key.named(purpose));
        Self { population, area: stage.area, side: stage.pixels_per_side(), keys }
    }

    pub fn place(&self, simd: Level, time: Ticks, [heads, tails]: [&mut Dots; 2]) {
        let stroke = |dots: &mut Dots, (radius, length, opacity, color): (f32, f32, f32, Color)| {
            dots.add(simd, &self.population, time, |id, _, age| {
                let comet = self.comet(id, age / LIFE_SECONDS);
                let trail = comet.trail.map(|part| part * length);
                Dot {
                    radius: radius * self.side,
                    trail,
                    opacity: comet.opacity * opacity,
                    color: color.solid(),
                    ..comet
                }
            });
        };
        heads.reset(self.area, Shape::Glow);
        stroke(heads, (HEAD_RADIUS / 2.0, 0.0, 0.9, STROKES[1].3));
        tails.reset(self.area, Shape::Streak);
        STROKES.into_iter().for_each(|each| stroke(tails, each));
    }

    /// A comet at `progress` (0 to 1) of its life, with a trail of up to one side.
    fn comet(&self, id: u32, progress: f32) -> Dot {
        let [x, y, heading] = self.keys;
        let middle = crate::geometry::Point {
            x: x.between(id, 0.25, 0.75).into(),
            y: y.between(id, 0.2, 0.6).into(),
        };
        // Down to the right or to the left, never straight down or level.
        let heading = heading.between(id, -1.0, 1.0);
        let turns = 0.25 + (0.12 + 0.09 * heading.abs()).copysign(heading);
        let (across, down) = (cos_turns(turns) * self.side, sin_turns(turns) * self.side);
        let ([x, y], along, grown) = (
            middle.pixels(self.area),
            (progress - 0.5) * PATH_LENGTH,
            smoothstep(-0.1, 0.55, progress),
        );
        Dot {
            x: x + across * along,
            y: y + down * along,
            trail: [-across * grown, -down * grown],
            opacity: smoothstep(0.0, 0.25, progress) * smoothstep(1.0, 0.6, progress),
            ..Dot::PLAIN
        }
    }
}
