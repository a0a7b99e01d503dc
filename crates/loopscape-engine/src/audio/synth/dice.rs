//! A key's random values, drawn one after another, in the distributions that nature favours.

use super::decibels;
use crate::hash::Key;
use crate::math::lerp;

/// The least and the most of something that varies.
pub type Span = (f32, f32);

/// A place in a key's stream.
pub struct Dice {
    key: Key,
    drawn: u32,
}

impl Dice {
    pub fn new(key: Key) -> Self {
        Self { key, drawn: 0 }
    }

    /// Uniform from 0 up to 1.
    pub fn unit(&mut self) -> f32 {
        self.drawn += 1;
        self.key.unit(self.drawn)
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        lerp(low, high, self.unit())
    }

    /// Uniform on a logarithmic scale, as suits pitches and rates.
    pub fn scale(&mut self, (low, high): Span) -> f32 {
        low * libm::expf(self.unit() * libm::logf(high / low))
    }

    /// A whole number from `least` to `most`.
    pub fn count(&mut self, least: usize, most: usize) -> usize {
        least + (self.unit() * (most - least + 1) as f32) as usize
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// Nearly normal with a deviation of 1, but never beyond 3, so that nothing stands out in a bed.
    pub fn bell(&mut self) -> f32 {
        2.0 * (self.unit() + self.unit() + self.unit()) - 3.0
    }

    /// A gain whose level has this deviation.
    pub fn gain(&mut self, deviation_db: f32) -> f32 {
        decibels(self.bell() * deviation_db)
    }

    /// A gain up to 1 with a power law's tail: one in `1 / rarest` is within a factor of 2 of the top.
    pub fn heavy_tail(&mut self, rarest: f32) -> f32 {
        rarest / (rarest + self.unit())
    }

    /// An exponential wait.
    pub fn wait(&mut self, mean: f32) -> f32 {
        -mean * libm::logf(1.0 - self.unit())
    }

    /// Calls `arrive` at the times of a Poisson process of `per_second`, up to `seconds`.
    pub fn arrivals(
        &mut self,
        seconds: f32,
        per_second: f32,
        mut arrive: impl FnMut(&mut Self, f32),
    ) {
        let mut time = self.wait(1.0 / per_second);
        while time < seconds {
            arrive(self, time);
            time += self.wait(1.0 / per_second);
        }
    }
}
