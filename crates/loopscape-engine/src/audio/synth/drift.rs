//! A smooth random curve that closes on itself: the slow change in a flow, a gust or a flame.

use crate::hash::Key;
use crate::math::{lerp, smoothstep};

/// Eased steps between random values from -1 to 1.
pub struct Drift {
    knots: Vec<f32>,
    knots_per_second: f32,
}

impl Drift {
    /// A curve that repeats after `seconds` and turns about `per_second` times a second.
    pub fn new(key: Key, seconds: f32, per_second: f32) -> Self {
        let count = (seconds * per_second) as u32 + 1;
        // Evenly spaced values in random order: every key has the same share of highs and lows.
        let mut order: Vec<u32> = (0..count).collect();
        order.sort_by_cached_key(|&knot| key.bits(knot));
        let mut knots: Vec<f32> =
            order.iter().map(|&rank| (2 * rank + 1) as f32 / count as f32 - 1.0).collect();
        knots.push(knots[0]);
        Self { knots, knots_per_second: count as f32 / seconds }
    }

    /// The value at a time from 0 on.
    pub fn at(&self, time: f32) -> f32 {
        let place = time * self.knots_per_second;
        let whole = place as u32;
        let knot = (whole % (self.knots.len() as u32 - 1)) as usize;
        lerp(self.knots[knot], self.knots[knot + 1], smoothstep(0.0, 1.0, place - whole as f32))
    }
}
