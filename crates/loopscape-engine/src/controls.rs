//! What a player is doing to a scene, as plain values. With them a frame is still a pure function.

use crate::{geometry::Point, time::Ticks};

/// The state of the controls at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Controls {
    /// Where the pointer is in the frame, if it has moved. Stars fly toward it.
    pub pointer: Option<Point>,
    /// How far into warp the stars are, from 0 to 1.
    pub warp: f32,
    /// `warp` summed over all time so far. Stars keep the distance that this gained them.
    pub warp_time: Ticks,
}

impl Controls {
    /// Nobody is playing.
    pub const NONE: Self = Self { pointer: None, warp: 0.0, warp_time: Ticks(0) };
}
