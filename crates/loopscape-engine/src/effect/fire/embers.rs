//! Sparks that leave the fuel, wander upward and cool.

use fearless_simd::Level;

use super::{Fire, curl::Curl, fuel::Bed};
use crate::{
    canvas::Pixel,
    effect::Stage,
    geometry::Rect,
    hash::Key,
    math::{lerp, min, sin_turns, smoothstep},
    particles::{Dot, Dots, Lifetime, Population, Shape},
    time::Ticks,
};

/// The shortest and longest life at `speed = 1`.
const LIFE_SECONDS: (f32, f32) = (1.2, 2.8);
/// How high the slowest and the quickest get, in flame heights.
const CLIMB: (f32, f32) = (0.8, 1.9);
/// In the frame's shorter side.
const RADII: (f32, f32) = (0.0008, 0.0022);
/// How long the shutter is open, as a share of a life.
const EXPOSURE: f32 = 0.012;
/// The grid on which places to start from are looked for.
const SEARCH: usize = 64;

pub(super) struct Embers {
    population: Population,
    starts: Vec<[f32; 2]>,
    /// From hot to cool.
    colors: Vec<Pixel>,
    area: Rect,
    /// In pixels: of the flames, and the frame's shorter side.
    height: f32,
    side: f32,
    speed: f32,
    wind: f32,
    keys: [Key; 5],
}

impl Embers {
    pub fn new(
        fire: &Fire,
        bed: &Bed<'_>,
        height: f32,
        colors: &[Pixel],
        stage: &mut Stage<'_>,
    ) -> Self {
        let (area, speed, key) = (stage.area, fire.speed as f32, stage.key.named("embers"));
        let cell = [
            area.size().width as f32 / SEARCH as f32,
            ((bed.bottom - bed.top) as f32).max(height / 100.0) / SEARCH as f32,
        ];
        let places = (0..SEARCH * (SEARCH + 1)).map(|at| {
            let x = area.left as f32 + ((at % SEARCH) as f32 + key.unit(at as u32)) * cell[0];
            [x, bed.top as f32 + (at / SEARCH) as f32 * cell[1]]
        });
        let starts: Vec<_> =
            places.filter(|&place| bed.level(place, [cell[1]; 2], height / 2.0) > 0.4).collect();
        let count = if starts.is_empty() { 0 } else { fire.embers };
        let population = Population::new(key, stage.period, count.into(), |rank| {
            let life = lerp(LIFE_SECONDS.0, LIFE_SECONDS.1, rank) / speed;
            Lifetime { on_screen: life, longest: life }
        });
        stage.adjusted("embers", count.into(), population.on_screen().round(), "");
        let opaque = |&Pixel([red, green, blue, alpha]): &Pixel| {
            let [red, green, blue] = [red, green, blue]
                .map(|level| (u32::from(level) * 255 / u32::from(alpha.max(1))) as u8);
            Pixel([red, green, blue, u8::MAX])
        };
        Self {
            population,
            starts,
            colors: colors[colors.len() * 2 / 5..colors.len() * 7 / 10]
                .iter()
                .rev()
                .map(opaque)
                .collect(),
            area,
            height,
            side: stage.pixels_per_side(),
            speed,
            wind: fire.wind as f32,
            keys: ["start", "climb", "phase", "drift", "size"].map(|purpose| key.named(purpose)),
        }
    }

    pub fn count(&self) -> f64 {
        self.population.on_screen()
    }

    pub fn place(&self, simd: Level, time: Ticks, dots: &mut Dots) {
        dots.reset(self.area, Shape::Streak);
        dots.add(simd, &self.population, time, |id, rank, age| {
            let progress = age * self.speed / lerp(LIFE_SECONDS.0, LIFE_SECONDS.1, rank);
            if progress > 0.0 && progress < 1.0 { self.ember(id, progress) } else { Dot::PLAIN }
        });
    }

    /// An ember at `progress` (0 to 1) of its life.
    fn ember(&self, id: u32, progress: f32) -> Dot {
        let [start, climb, phase, drift, size] = self.keys;
        let (start, phase, size) = (
            self.starts[start.bits(id) as usize % self.starts.len()],
            phase.unit(id),
            size.unit(id),
        );
        let place = |progress: f32| {
            let up = climb.between(id, CLIMB.0, CLIMB.1) * progress * (1.25 - 0.25 * progress);
            let wander = 0.07 * sin_turns(phase + 1.3 * progress)
                + 0.022 * sin_turns(phase * 13.0 + 3.7 * progress);
            let across = Curl::lean(self.wind, up)
                + (wander + drift.between(id, -0.2, 0.2) * progress) * progress.abs().sqrt();
            [start[0] + across * self.height, start[1] - up * self.height]
        };
        let ([x, y], earlier) = (place(progress), place(progress - EXPOSURE));
        // It dies before it can be cut off by the rectangle.
        let room = min(
            y - self.area.top as f32,
            min(x - self.area.left as f32, self.area.right as f32 - x),
        );
        let glint = 0.75 + 0.25 * sin_turns(phase * 29.0 + 9.0 * progress);
        Dot {
            x,
            y,
            radius: self.side * lerp(RADII.0, RADII.1, size * size),
            trail: [earlier[0] - x, earlier[1] - y],
            opacity: glint
                * smoothstep(0.0, 0.12, progress)
                * smoothstep(1.0, 0.6, progress)
                * smoothstep(0.0, 0.04 * self.side, room),
            color: self.colors[((self.colors.len() - 1) as f32 * progress) as usize],
            ..Dot::PLAIN
        }
    }
}
