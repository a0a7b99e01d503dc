//! Warp: a clock that runs fast, smoothly, and still closes the loop.

use super::Stars;
use crate::{
    controls::Controls,
    effect::Stage,
    math::{area_under_ease, smoothstep},
    time::{Oscillator, Period, Ticks},
};

/// What full warp adds to the speed, as a multiple of it.
const BOOST: f64 = 11.0;
/// Jumps a second, when warp comes and goes.
const JUMP_HERTZ: f64 = 0.1;
/// The share of a jump spent easing in, and again easing out.
const RAMP: f64 = 0.35;

pub(super) struct Warp {
    level: f64,
    /// The share of each cycle of `jumps` that is spent in warp, about its middle.
    span: f64,
    /// Absent when warp is steady.
    jumps: Option<Oscillator>,
    period: Period,
}

impl Warp {
    pub fn new(stars: &Stars, stage: &mut Stage<'_>) -> Self {
        let jumps = (stars.warp > 0.0 && stars.warp_span < 1.0)
            .then(|| stage.oscillator("warp", JUMP_HERTZ));
        Self { level: stars.warp, span: stars.warp_span, jumps, period: stage.period }
    }

    /// How many times faster than cruising the flight is, over a whole loop.
    pub fn mean_boost(&self) -> f32 {
        (1.0 + BOOST * self.level * self.jumps.map_or(1.0, |_| self.jump(1.0).1)) as f32
    }

    /// The time at which a steady flight at the mean speed would be here, and how far into warp it is.
    pub fn at(&self, time: Ticks, controls: &Controls) -> (Ticks, f32) {
        let (level, lead) = self.jumps.map_or((self.level, 0.0), |jumps| {
            let share = jumps.position(time).1;
            let (height, area) = self.jump(share);
            (self.level * height, self.level * (area - share * self.jump(1.0).1) / jumps.hertz())
        });
        let gained = BOOST * (lead + controls.warp_time.seconds()) / f64::from(self.mean_boost());
        (self.period.shifted(time, gained), (level as f32 + controls.warp).min(1.0))
    }

    /// A jump's height, 0 to 1, at `share` of its cycle, and the area under it so far.
    fn jump(&self, share: f64) -> (f64, f64) {
        let ramp = RAMP * self.span;
        let [up, down] = [0.5 - self.span / 2.0, 0.5 + self.span / 2.0 - ramp]
            .map(|start| (share - start) / ramp);
        let height = smoothstep(0.0, 1.0, up as f32) - smoothstep(0.0, 1.0, down as f32);
        (height.into(), ramp * (area_under_ease(up) - area_under_ease(down)))
    }
}
