//! Turns what a person does into [`Controls`] that never jump.

use crate::{controls::Controls, geometry::Point, math::area_under_ease, time::Ticks};

/// Seconds from cruising to full warp, and back.
const WARP_RAMP: f64 = 1.2;
/// Seconds in which the view turns 63% of the way to the pointer.
const POINTER_LAG: f64 = 0.25;

/// What a person is doing now.
#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    /// Where the pointer is in the frame, if it is known.
    pub pointer: Option<Point>,
    /// Whether warp is held.
    pub warp: bool,
}

/// A scene's clock and controls while it is played.
#[derive(Clone, Copy, Debug)]
pub struct Player {
    time: Ticks,
    controls: Controls,
    /// From 0 to 1 at a steady rate; warp is an S-curve of it.
    throttle: f64,
}

impl Player {
    /// A player at `start`, untouched.
    pub fn new(start: Ticks) -> Self {
        Self { time: start, controls: Controls::NONE, throttle: 0.0 }
    }

    /// The time to render.
    pub fn time(&self) -> Ticks {
        self.time
    }

    /// The controls to render it with.
    pub fn controls(&self) -> &Controls {
        &self.controls
    }

    /// Lets `elapsed` pass with `input` held. The result does not depend on how time is cut up.
    pub fn advance(&mut self, elapsed: Ticks, input: Input) {
        let (seconds, goal) = (elapsed.seconds(), f64::from(u8::from(input.warp)));
        let travel = (goal - self.throttle).clamp(-seconds / WARP_RAMP, seconds / WARP_RAMP);
        let (before, after) = (self.throttle, self.throttle + travel);
        let on_ramp = (area_under_ease(after) - area_under_ease(before)).abs() * WARP_RAMP;
        let at_goal = goal * (seconds - travel.abs() * WARP_RAMP);

        self.time = self.time + elapsed;
        self.throttle = after;
        self.controls.warp = crate::math::smoothstep(0.0, 1.0, after as f32);
        self.controls.warp_time = self.controls.warp_time + Ticks::from_seconds(on_ramp + at_goal);
        if let Some(to) = input.pointer {
            let from = self.controls.pointer.unwrap_or(Point::CENTER);
            let rest = libm::exp(-seconds / POINTER_LAG);
            self.controls.pointer =
                Some(Point { x: to.x + (from.x - to.x) * rest, y: to.y + (from.y - to.y) * rest });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn held_then_released(steps_a_second: u64) -> Player {
        let mut player = Player::new(Ticks(0));
        for step in 0..5 * steps_a_second {
            let input =
                Input { pointer: Some(Point { x: 0.9, y: 0.2 }), warp: step < 3 * steps_a_second };
            let before = player.controls().warp;
            player.advance(Ticks(Ticks::SECOND.0 / steps_a_second), input);
            assert!((player.controls().warp - before).abs() <= 1.3 / steps_a_second as f32);
        }
        player
    }

    #[test]
    fn warp_eases_and_gains_the_same_distance_at_any_frame_rate() {
        for player in [1, 24, 144].map(held_then_released) {
            // What the ramp up loses, the ramp down gives back.
            assert!((player.controls().warp_time.seconds() - 3.0).abs() < 1e-6);
            assert_eq!(player.controls().warp, 0.0);
            assert!((player.controls().pointer.unwrap().x - 0.9).abs() < 1e-6);
        }
    }
}
