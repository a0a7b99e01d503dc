//! Falling snow.
//!
//! A flake at depth `z` has a size and speeds proportional to `1/z`, which gives parallax.
//! The nearest flakes are out of focus.
//!
//! The classic effect steps each flake left or right at random, which depends on the frame rate;
//! here the wandering is hashed sines of the flake's age. It also forgets flakes that leave by a
//! side; here they wrap.

use fearless_simd::Level;

use super::{Effect, Fault, Moment, Painter, Recipe, Stage};
use crate::{
    color::Color,
    geometry::Rect,
    hash::Key,
    math::{lerp, max, sin_turns, smoothstep, wrap},
    param::{Unit, choice, color, count, number, share},
    particles::{Depth, Dot, Dots, Lifetime, Population, Shape},
    time::Oscillator,
};

/// Flakes at one depth differ in size by this share either way.
const SIZE_SPREAD: f32 = 0.4;
/// And in falling speed by this.
const SPEED_SPREAD: f32 = 0.2;
/// The nearness, as a multiple of the mean, from which flakes go out of focus.
const FOCUS_NEARNESS: f32 = 1.4;
/// Radii of blur gained for each unit of nearness past the focus, at `blur = 1`.
const DEFOCUS: f32 = 2.4;
/// The rates of the slow and the quick part of the gusts.
const GUST_HERTZ: [f64; 2] = [0.1, 0.3];
/// How far each part carries a flake of mean depth at `gusts = 1`, in frame heights.
const GUST_REACH: [f32; 2] = [0.11, 0.016];
/// How far a flake of mean depth wanders at `flutter = 1`, in frame heights.
const FLUTTER_REACH: f32 = 0.022;

crate::choice! {
    pub(super) enum Style {
        Smooth = "smooth",
        Pixel = "pixel",
    }
}

crate::params! {
    pub(super) struct Snow {
        /// Flakes on screen at once.
        count: u32 = count(2000, 0..=2_000_000),
        /// The mean diameter of a flake.
        size: f64 = number(0.0035, 0.0005..=0.03, Unit::Sides),
        /// How fast a flake of mean size falls.
        speed: f64 = number(0.11, 0.01..=2.0, Unit::HeightsPerSecond),
        /// The steady wind; below 0 it blows to the left.
        wind: f64 = number(0.03, -2.0..=2.0, Unit::HeightsPerSecond),
        /// How much the wind rises and falls.
        gusts: f64 = share(0.4),
        /// How much each flake wanders on its own.
        flutter: f64 = share(0.5),
        /// How much farther the farthest flake is than the nearest.
        depth: f64 = number(9.0, 1.0..=20.0, Unit::Times),
        /// How far out of focus the near flakes are.
        blur: f64 = share(0.5),
        /// The colour of the flakes.
        color: Color = color(Color::WHITE),
        /// Round flakes that glide, or hard squares of one size on whole pixels.
        style: Style = choice(Style::Smooth),
    }
}

impl Recipe for Snow {
    const NAME: &str = "snow";
    const SUMMARY: &str = "Falling snow with depth, wind and gusts";

    fn build(self, stage: &mut Stage<'_>) -> Result<Box<dyn Effect>, Fault> {
        let flakes = Flakes::new(&self, stage);
        let fall = stage.area.size().height as f32;
        let width = stage.area.size().width as f32;
        let population = Population::new(stage.key, stage.period, self.count.into(), |rank| {
            let nearness = flakes.depth.nearness(rank);
            let (speed, margin) = (flakes.speed * nearness, flakes.margin(nearness));
            Lifetime {
                on_screen: fall / speed * width / (width + 2.0 * margin),
                longest: (fall + 2.0 * margin) / (speed * (1.0 - SPEED_SPREAD)),
            }
        });
        stage.adjusted("count", self.count.into(), population.on_screen().round(), "");
        let gusts = GUST_HERTZ
            .map(|hertz| stage.oscillator("gusts", if self.gusts > 0.0 { hertz } else { 0.0 }));
        // A short loop hurries the gusts; they then carry less far, and the wind stays as strong.
        let gust_reach = std::array::from_fn(|part| {
            let hurry = (gusts[part].hertz() / GUST_HERTZ[part]).max(1.0);
            GUST_REACH[part] * (self.gusts / hurry) as f32 * stage.pixels_per_height()
        });
        Ok(Box::new(Snowfall { flakes, population, gusts, gust_reach, simd: stage.simd }))
    }
}

/// What decides each flake's path and look. Lengths are in pixels, for a flake of mean depth.
#[derive(Clone, Copy)]
struct Flakes {
    area: Rect,
    height: f32,
    depth: Depth,
    radius: f32,
    defocus: f32,
    speed: f32,
    wind: f32,
    flutter: f32,
    color: Color,
    shape: Shape,
    keys: [Key; 6],
}

impl Flakes {
    fn new(snow: &Snow, stage: &Stage<'_>) -> Self {
        let height = stage.pixels_per_height();
        Self {
            area: stage.area,
            height,
            depth: Depth::new(snow.depth as f32),
            radius: snow.size as f32 * stage.pixels_per_side() / 2.0,
            defocus: snow.blur as f32 * DEFOCUS,
            speed: snow.speed as f32 * height,
            wind: snow.wind as f32 * height,
            flutter: snow.flutter as f32 * FLUTTER_REACH * height,
            color: snow.color,
            shape: if snow.style == Style::Smooth { Shape::Round } else { Shape::Square },
            keys: ["column", "size", "speed", "phase", "rate", "brightness"]
                .map(|purpose| stage.key.named(purpose)),
        }
    }

    #[inline(always)]
    fn blur_radius(&self, nearness: f32) -> f32 {
        self.radius * self.defocus * max(nearness - FOCUS_NEARNESS, 0.0)
    }

    /// How far outside the area a flake is born and wraps, so that it never pops into view.
    #[inline(always)]
    fn margin(&self, nearness: f32) -> f32 {
        let widest = self.radius * nearness * (1.0 + SIZE_SPREAD) + self.blur_radius(nearness);
        1.7 * widest + 0.3 * self.flutter * nearness + self.height / 200.0
    }

    #[inline(always)]
    fn dot(&self, id: u32, rank: f32, age: f32, gusts: &[(f32, f32); 2]) -> Dot {
        let [column, size, speed, phase, rate, brightness] = self.keys;
        let nearness = self.depth.nearness(rank);
        let margin = self.margin(nearness);

        let (phase, cycles) = (phase.unit(id), age * rate.between(id, 0.12, 0.42));
        let wander = sin_turns(phase + cycles) + 0.3 * sin_turns(phase * 17.0 + cycles * 2.7);
        let bob = 0.3 * sin_turns(phase * 41.0 + cycles * 1.3);
        let fallen = age * self.speed * speed.between(id, 1.0 - SPEED_SPREAD, 1.0 + SPEED_SPREAD);
        let y = self.area.top as f32 - margin + (fallen + bob * self.flutter) * nearness;

        // A gust reaches each height and depth a little later, so the snow swirls and does not slide.
        let lag = 0.22 * y / self.height + 0.3 * rank;
        let blown = gusts[0].1 * sin_turns(gusts[0].0 - lag)
            + gusts[1].1 * sin_turns(gusts[1].0 - 2.3 * lag);
        let span = self.area.size().width as f32 + 2.0 * margin;
        let drift = (age * self.wind + blown + wander * self.flutter) * nearness;
        let x = self.area.left as f32 - margin + span * wrap(column.unit(id) + drift / span);

        let sharp = self.radius * nearness * size.between(id, 1.0 - SIZE_SPREAD, 1.0 + SIZE_SPREAD);
        let radius = sharp + self.blur_radius(nearness);
        let haze = lerp(0.62, 1.0, smoothstep(0.6, 1.3, nearness));
        let focus = sharp / radius;
        let opacity = haze * brightness.between(id, 0.55, 1.0) * focus * focus.sqrt();
        let (radius, opacity) =
            if self.shape == Shape::Round { (radius, opacity) } else { (self.radius, haze) };
        // The shutter draws flakes out a little. It is fixed for each, or their light would waver.
        let stretch = 1.14 + 0.12 * sin_turns(phase * 7.0);
        Dot {
            x,
            y,
            radius,
            stretch,

            opacity: opacity * self.color.opacity(),
            color: self.color.solid(),
            ..Dot::PLAIN
        }
    }
}

struct Snowfall {
    flakes: Flakes,
    population: Population,
    gusts: [Oscillator; 2],
    gust_reach: [f32; 2],
    simd: Level,
}

impl Effect for Snowfall {
    fn bounds(&self) -> Rect {
        self.flakes.area
    }

    fn painter<'a>(&'a self, moment: Moment<'a>) -> Painter<'a> {
        let flakes = self.flakes;
        let gusts = [0, 1].map(|part| (self.gusts[part].turns(moment.time), self.gust_reach[part]));
        let dots = moment.scratch.get(Dots::default);
        dots.reset(flakes.area, flakes.shape);
        dots.add(
            self.simd,
            &self.population,
            moment.time,
            #[inline(always)]
            move |id, rank, age| flakes.dot(id, rank, age, &gusts),
        );
        Box::new(|band| dots.paint(self.simd, band))
    }
}
