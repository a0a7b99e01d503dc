//! Where a swimmer is. It always keeps its true speed.
//!
//! The classic bird starts with a fixed chance in each tick, so its waits are exponential. Here a
//! whole number of crossings is fitted into the loop, and the time left over is shared among the
//! waits as exponential ones would share it. In a loop too short for one crossing it patrols.

use std::f32::consts::{FRAC_2_PI, PI};

use super::Swimmer;
use crate::{
    effect::Stage,
    hash::Key,
    math::{cos_turns, lerp, sin_turns},
    time::{Oscillator, Ticks},
};

/// About the most crossings that are laid out together. A longer loop has several such rounds.
const CROSSINGS_A_ROUND: f64 = 64.0;
/// How far out of sight a crossing begins and ends, in the swimmer's lengths.
const OFFSTAGE: f32 = 0.25;
const TURN_SECONDS: f32 = 1.8;
/// The longest stretch of a patrol, as a share of the room that there is.
const LONGEST_BEAT: f32 = 0.8;

pub(super) struct Place {
    /// Its middle, in pixels of the frame.
    pub x: f32,
    /// Where in its lane, from 0 (far) to 1 (near).
    pub line: f32,
    /// Its speed as a share of the full one; below 0 it goes left.
    pub heading: f32,
}

pub(super) struct Route {
    plan: Plan,
    /// One for each round of crossings, or each patrol there and back.
    clock: Oscillator,
    /// The share of a cycle that has passed at time 0.
    head_start: f64,
    /// In pixels a second.
    speed: f32,
    key: Key,
}

enum Plan {
    /// `count` crossings of `seconds` each, between two columns.
    Cross {
        count: u32,
        seconds: f64,
        ends: [f32; 2],
    },
    Patrol {
        middle: f32,
    },
}

impl Route {
    /// For a swimmer of `length` and `speed` in pixels. Unless it `starts_idle`, it is in view at time 0.
    pub fn new(
        swimmer: &Swimmer,
        name: String,
        [length, speed]: [f32; 2],
        starts_idle: bool,
        key: Key,
        stage: &mut Stage<'_>,
    ) -> Self {
        let (left, right, period) = (stage.area.left as f32, stage.area.right as f32, stage.period);
        let ends = [left - (0.5 + OFFSTAGE) * length, right + (0.5 + OFFSTAGE) * length];
        let seconds = f64::from((ends[1] - ends[0]) / speed);
        if swimmer.patrol || seconds > period.seconds() {
            if !swimmer.patrol {
                stage.note(format!(
                    "{name}: a crossing takes {seconds:.1} s, longer than the loop, so it patrols"
                ));
            }
            let room = (right - left - length).max(length);
            let clock = period.divided(
                (period.seconds() * f64::from(speed / (2.0 * LONGEST_BEAT * room))).ceil() as u64,
            );
            let slack = room - speed / (2.0 * clock.hertz() as f32);
            let middle = (left + right) / 2.0 + slack * key.between(1, -0.42, 0.42);
            return Self {
                plan: Plan::Patrol { middle },
                clock,
                head_start: key.unit(2).into(),
                speed,
                key,
            };
        }

        let clock = period.oscillator((CROSSINGS_A_ROUND * (seconds + swimmer.wait)).recip());
        let round = clock.hertz().recip();
        let count =
            (round / (seconds + swimmer.wait)).round().min((round / seconds).floor()).max(1.0);
        stage.adjusted(&format!("{name}'s wait"), swimmer.wait, round / count - seconds, " s");
        let mut route = Self {
            plan: Plan::Cross { count: count as u32, seconds, ends },
            clock,
            head_start: 0.0,
            speed,
            key,
        };
        if !starts_idle {
            let first = route.starts(0, count as u32, seconds).next().unwrap_or(0.0);
            route.head_start = (first + seconds * f64::from(key.between(2, 0.2, 0.7))) / round;
        }
        route
    }

    /// When each crossing of a round begins, in seconds.
    fn starts(&self, round: u64, count: u32, seconds: f64) -> impl Iterator<Item = f64> {
        let key = self.key.named("wait").numbered(round);
        let weight =
            move |crossing: u32| -libm::log(f64::from(key.unit(crossing)) * 0.999_999 + 1e-6);
        let per_weight = (self.clock.hertz().recip() - f64::from(count) * seconds).max(0.0)
            / (0..count).map(weight).sum::<f64>();
        (0..count).scan(-seconds, move |start, crossing| {
            *start += seconds + weight(crossing) * per_weight;
            Some(*start)
        })
    }

    /// Where it is at `time`, unless it is waiting.
    pub fn place(&self, time: Ticks) -> Option<Place> {
        let (cycle, share) = self.clock.position(time);
        let share = share + self.head_start;
        let (cycle, now) =
            ((cycle + share as u64) % self.clock.cycles(), share.fract() / self.clock.hertz());
        match self.plan {
            Plan::Patrol { middle } => Some(self.patrolling(middle, now as f32)),
            Plan::Cross { count, seconds, ends } => {
                let mut crossings = (0..).zip(self.starts(cycle, count, seconds));
                let (crossing, start) =
                    crossings.find(|(_, start)| (0.0..seconds).contains(&(now - start)))?;
                let [side, line] = ["side", "line"]
                    .map(|purpose| self.key.named(purpose).numbered(cycle).unit(crossing));
                let (heading, [from, to]) =
                    if side < 0.5 { (1.0, ends) } else { (-1.0, [ends[1], ends[0]]) };
                Some(Place { x: lerp(from, to, ((now - start) / seconds) as f32), line, heading })
            }
        }
    }

    /// To the right and back, each way from the middle of one turn to the middle of the next.
    fn patrolling(&self, middle: f32, now: f32) -> Place {
        let one_way = 0.5 / self.clock.hertz() as f32;
        let (way, now) = if now < one_way { (1.0, now) } else { (-1.0, now - one_way) };
        let half_turn = TURN_SECONDS.min(one_way) / 2.0;
        // The way is symmetrical, so measure from its nearer end, where the speed rises as a sine.
        let from_end = now.min(one_way - now).max(0.0);
        let turns = from_end.min(half_turn) / half_turn / 4.0;
        let covered =
            half_turn * 2.0 / PI * (1.0 - cos_turns(turns)) + (from_end - half_turn).max(0.0);
        let half_way = one_way / 2.0 - half_turn * (1.0 - FRAC_2_PI);
        let offset = (half_way - covered).copysign(now - one_way / 2.0);
        Place {
            x: middle + way * offset * self.speed,
            line: self.key.unit(3),
            heading: way * sin_turns(turns),
        }
    }
}
