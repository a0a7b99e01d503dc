//! Rain.
//!
//! A drop at depth `z` has a speed, a width and a streak proportional to `1/z`. The streak is the way
//! that it fell while the shutter was open, so it leans with the wind. Gusts swing all the rain about
//! the middle of its area, so that a drop's path and its streak always agree.

use fearless_simd::Level;

use super::{Effect, Fault, Moment, Painter, Recipe, Stage};
use crate::{
    color::Color,
    geometry::Rect,
    hash::Key,
    math::{lerp, max, sin_turns, smoothstep, wrap},
    param::{Unit, color, count, number, share},
    particles::{Depth, Dot, Dots, Lifetime, Population, Shape},
    time::Oscillator,
};

/// Drops at one depth differ in speed by this share either way.
const SPEED_SPREAD: f32 = 0.15;
/// Each drop leans up to this much more or less than the rest, in pixels across for one down.
const LEAN_SPREAD: f32 = 0.025;
const GUST_HERTZ: f64 = 0.2;
/// The lean that a gust adds at `gusts = 1`.
const GUST_LEAN: f32 = 0.16;
/// The nearness, as a multiple of the mean, from which drops go out of focus.
const FOCUS_NEARNESS: f32 = 1.8;

crate::params! {
    pub(super) struct Rain {
        /// Drops on screen at once.
        count: u32 = count(1500, 0..=2_000_000),
        /// The mean width of a streak.
        size: f64 = number(0.0013, 0.0003..=0.01, Unit::Sides),
        /// The mean length of a streak.
        length: f64 = number(0.06, 0.0..=0.3, Unit::Heights),
        /// How fast a drop of mean size falls.
        speed: f64 = number(1.5, 0.1..=6.0, Unit::HeightsPerSecond),
        /// The steady wind; below 0 it blows to the left.
        wind: f64 = number(0.25, -2.0..=2.0, Unit::HeightsPerSecond),
        /// How much the wind rises and falls.
        gusts: f64 = share(0.3),
        /// How much farther the farthest drop is than the nearest.
        depth: f64 = number(7.0, 1.0..=20.0, Unit::Times),
        /// The colour of the brightest streaks.
        color: Color = color(Color([220, 232, 245, 170])),
    }
}

impl Recipe for Rain {
    const NAME: &str = "rain";
    const SUMMARY: &str = "Slanting rain with depth and wind";

    fn build(self, stage: &mut Stage<'_>) -> Result<Box<dyn Effect>, Fault> {
        let height = stage.pixels_per_height();
        let lean = (self.wind / self.speed) as f32;
        let drops = Drops {
            area: stage.area,
            depth: Depth::new(self.depth as f32),
            radius: self.size as f32 * stage.pixels_per_side() / 2.0,
            // The streak's length is along its path, however far that leans.
            rise: self.length as f32 * height / (1.0 + lean * lean).sqrt(),
            speed: self.speed as f32 * height,
            lean,
            gust_lean: self.gusts as f32 * GUST_LEAN,
            edge: height / 100.0,
            color: self.color,
            keys: ["column", "speed", "lean", "brightness"].map(|purpose| stage.key.named(purpose)),
        };
        let [width, fall] = [stage.area.size().width as f32, stage.area.size().height as f32];
        let population = Population::new(stage.key, stage.period, self.count.into(), |rank| {
            let nearness = drops.depth.nearness(rank);
            let ([beside, above], speed) = (drops.margins(nearness), drops.speed * nearness);
            Lifetime {
                on_screen: fall / speed * width / (width + 2.0 * beside),
                longest: (fall + 2.0 * above + drops.rise * nearness * 1.4)
                    / (speed * (1.0 - SPEED_SPREAD)),
            }
        });
        stage.adjusted("count", self.count.into(), population.on_screen().round(), "");
        let gusts = stage.oscillator("gusts", if self.gusts > 0.0 { GUST_HERTZ } else { 0.0 });
        Ok(Box::new(Rainfall { drops, population, gusts, simd: stage.simd }))
    }
}

/// What decides each drop's path and look. Lengths are in pixels, for a drop of mean depth.
#[derive(Clone, Copy)]
struct Drops {
    area: Rect,
    depth: Depth,
    radius: f32,
    /// The height of a streak.
    rise: f32,
    speed: f32,
    /// Pixels across for each one down.
    lean: f32,
    gust_lean: f32,
    /// Room for a streak's least width.
    edge: f32,
    color: Color,
    keys: [Key; 4],
}

impl Drops {
    #[inline(always)]
    fn radius_at(&self, nearness: f32) -> f32 {
        self.radius * (nearness + 0.9 * max(nearness - FOCUS_NEARNESS, 0.0))
    }

    /// How far beside the area a drop wraps, and how far above it is born, so that it never pops into view.
    #[inline(always)]
    fn margins(&self, nearness: f32) -> [f32; 2] {
        let reach = 1.7 * self.radius_at(nearness) + self.edge;
        [
            reach + 1.4 * self.rise * nearness * (self.lean.abs() + self.gust_lean + LEAN_SPREAD),
            reach,
        ]
    }

    #[inline(always)]
    fn dot(&self, id: u32, rank: f32, age: f32, gust_turns: f32) -> Dot {
        let [column, speed, lean, brightness] = self.keys;
        let nearness = self.depth.nearness(rank);
        let [beside, above] = self.margins(nearness);
        let pace = nearness * speed.between(id, 1.0 - SPEED_SPREAD, 1.0 + SPEED_SPREAD);
        let fallen = age * self.speed * pace - above;

        let gust = self.gust_lean * sin_turns(gust_turns - 0.2 * rank);
        let lean = self.lean + gust + lean.between(id, -LEAN_SPREAD, LEAN_SPREAD);
        let span = self.area.size().width as f32 + 2.0 * beside;
        let drift = (fallen - self.area.size().height as f32 / 2.0) * lean;

        let (radius, brightness) = (self.radius_at(nearness), brightness.unit(id));
        let haze = lerp(0.55, 1.0, smoothstep(0.6, 1.5, nearness));
        let focus = self.radius * nearness / radius;
        let rise = self.rise * pace * lerp(0.7, 1.2, brightness);
        Dot {
            x: self.area.left as f32 - beside + span * wrap(column.unit(id) + drift / span),
            y: self.area.top as f32 + fallen,
            radius,
            trail: [-rise * lean, -rise],
            opacity: self.color.opacity()
                * haze
                * lerp(0.35, 1.0, brightness * brightness)
                * focus
                * focus,
            color: self.color.solid(),
            ..Dot::PLAIN
        }
    }
}

struct Rainfall {
    drops: Drops,
    population: Population,
    gusts: Oscillator,
    simd: Level,
}

impl Effect for Rainfall {
    fn bounds(&self) -> Rect {
        self.drops.area
    }

    fn painter<'a>(&'a self, moment: Moment<'a>) -> Painter<'a> {
        let (drops, gust_turns) = (self.drops, self.gusts.turns(moment.time));
        let dots = moment.scratch.get(Dots::default);
        dots.reset(drops.area, Shape::Streak);
        dots.add(
            self.simd,
            &self.population,
            moment.time,
            #[inline(always)]
            move |id, rank, age| drops.dot(id, rank, age, gust_turns),
        );
        Box::new(|band| dots.paint(self.simd, band))
    }
}
