//! A phase that closes the loop, however slowly it moves.

use crate::{
    effect::Stage,
    math::sin_turns,
    time::{Oscillator, Ticks},
};

/// With fewer turns than this in a loop, a whole one would be over twice as fast as was asked.
const FEWEST_TURNS: f64 = 0.5;

#[derive(Clone, Copy)]
pub(super) enum Cycle {
    /// Whole turns in each loop, forward (1) or back (-1).
    Turning { clock: Oscillator, direction: f32, start: f32 },
    /// To and fro once in each loop, `reach` turns either way.
    Swaying { clock: Oscillator, reach: f32, start: f32 },
}

impl Cycle {
    /// Moves `hertz` turns a second from `start`. Any change is reported as `what`.
    pub fn new(what: &str, hertz: f64, start: f32, stage: &mut Stage<'_>) -> Self {
        let turns = hertz * stage.period.seconds();
        if turns == 0.0 || turns.abs() >= FEWEST_TURNS {
            let clock = stage.oscillator(what, hertz.abs());
            return Self::Turning { clock, direction: hertz.signum() as f32, start };
        }
        stage
            .adjustments
            .push(format!("{what}: under half a cycle in a loop, so it sways to and fro"));
        Self::Swaying { clock: stage.period.divided(1), reach: turns as f32 / 4.0, start }
    }

    pub fn turns(self, time: Ticks) -> f32 {
        match self {
            Self::Turning { clock, direction, start } => start + direction * clock.turns(time),
            // Cycles with different starts turn back at different times, so the whole never rests.
            Self::Swaying { clock, reach, start } => {
                start + reach * (sin_turns(start + clock.turns(time)) - sin_turns(start))
            }
        }
    }
}
