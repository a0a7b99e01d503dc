//! A sine in half the time of `math::sin_turns`, since it needs no folding.

use crate::math::round;

/// A least-squares fit of `sin(x turns) / (x (1/4 - x^2))` in powers of `x^2`.
const SERIES: [f32; 3] = [25.116_014, -63.952_99, 56.165_348];

/// A sine within 0.05% of its amplitude. Its slope has no step for the light to show.
#[derive(Clone, Copy)]
pub(super) struct QuickSine([f32; 3]);

impl QuickSine {
    #[inline(always)]
    pub fn new(amplitude: f32) -> Self {
        Self(SERIES.map(|factor| factor * amplitude))
    }

    #[inline(always)]
    pub fn at(self, turns: f32) -> f32 {
        let x = turns - round(turns);
        let square = x * x;
        x * (0.25 - square) * (self.0[0] + square * (self.0[1] + square * self.0[2]))
    }
}
