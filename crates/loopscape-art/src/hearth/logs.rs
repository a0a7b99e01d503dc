//! The shapes of the split logs, and how they are stacked.

use super::surface::{RELIEF, Surface};
use super::wood::{self, Spot};
use crate::math::{Vec3, ease, soft_max};
use crate::noise::noise;

/// A log's ends, its radius, and the ways its split faces look, in radians up from the front.
type Plan = (Vec3, Vec3, f32, [f32; 2]);

const IN_FRONT: [Plan; 3] = [
    (Vec3(-0.345, 0.118, -0.075), Vec3(0.33, 0.106, -0.085), 0.052, [2.3, -1.9]),
    (Vec3(-0.27, 0.186, -0.135), Vec3(0.05, 0.212, 0.16), 0.047, [0.25, -2.0]),
    (Vec3(0.235, 0.182, -0.165), Vec3(0.1, 0.2, 0.14), 0.046, [1.75, 4.0]),
];
const BEHIND: [Plan; 3] = [
    (Vec3(-0.33, 0.1, 0.17), Vec3(0.3, 0.11, 0.19), 0.075, [2.4, -2.0]),
    (Vec3(-0.43, 0.035, -0.05), Vec3(-0.2, 0.15, 0.2), 0.045, [2.2, -2.0]),
    (Vec3(0.42, 0.035, -0.09), Vec3(0.26, 0.13, 0.14), 0.044, [0.1, 3.4]),
];
/// How far a split face is from the axis, in radii.
const SPLIT: f32 = 0.62;

pub struct Log {
    /// Whether some of it is in front of the flames, and whether some is behind them.
    pub is_in_front: bool,
    pub is_behind: bool,
    centre: Vec3,
    /// Along the grain, toward the viewer, and up.
    axes: [Vec3; 3],
    half_length: f32,
    radius: f32,
    splits: [(f32, f32); 2],
    seed: f32,
}

pub fn stack() -> Vec<Log> {
    let build = |(index, &(from, to, radius, splits)): (usize, &Plan)| {
        let along = (to - from).unit() * (to.0 - from.0).signum();
        let front = Vec3(0.0, 1.0, 0.0).cross(along).unit();
        Log {
            is_in_front: index < IN_FRONT.len(),
            is_behind: from.2.max(to.2) > 0.0,
            centre: from.mix(to, 0.5),
            axes: [along, front, along.cross(front)],
            half_length: (to - from).length() / 2.0,
            radius,
            splits: splits.map(f32::sin_cos),
            seed: 7.3 * index as f32 + 2.0,
        }
    };
    IN_FRONT.iter().chain(&BEHIND).enumerate().map(build).collect()
}

impl Log {
    fn local(&self, offset: Vec3) -> Vec3 {
        Vec3(offset.dot(self.axes[0]), offset.dot(self.axes[1]), offset.dot(self.axes[2]))
    }

    /// The distance to the plain cylinder that it was split from.
    pub fn gap(&self, point: Vec3) -> f32 {
        let Vec3(along, front, up) = self.local(point - self.centre);
        (Vec3(0.0, front, up).length() - self.radius).max(along.abs() - self.half_length)
    }

    /// The share of a broad lamp's light, from `distance` along `toward`, that gets to `point`.
    pub fn lets_past(&self, point: Vec3, toward: Vec3, distance: f32) -> f32 {
        let (start, way) = (self.local(point - self.centre), self.local(toward));
        let nearest = -(start.1 * way.1 + start.2 * way.2) / (1.001 - way.0 * way.0);
        let travel = nearest.clamp(0.0, distance);
        let clearance = self.gap(point + toward * travel) + 0.2 * self.radius;
        let penumbra = 0.004 + 0.05 * travel / distance;
        if nearest < 0.0 { 1.0 } else { ease(-penumbra, penumbra, clearance) }
    }

    pub fn surface(&self, point: Vec3) -> Surface {
        let gap = self.gap(point);
        if gap > 1.6 * RELIEF {
            return Surface::far(gap - 0.6 * RELIEF);
        }
        let Vec3(along, front, up) = self.local(point - self.centre);
        let bend = |offset: f32| 0.008 * noise(along * 6.0 + offset, self.seed + 0.4);
        let (front, up) = (front + bend(0.0), up + bend(9.0));
        // The seam of the texture is at the back.
        let round = up.atan2(front) * self.radius + self.seed;
        let from_axis = Vec3(0.0, front, up).length();
        // The fire eats a log most at the end that lies in it.
        let eaten = 0.014 * ease(-0.04, 0.16, point.2) * ease(0.12, 0.2, point.1);
        let knots = 0.007 * noise(along * 11.0, round * 24.0);
        let bark = from_axis - self.radius - knots + eaten;
        let [first, second] = self.splits.map(|(sin, cos)| front * cos + up * sin);
        let split = first.max(second) - SPLIT * self.radius;
        let side = soft_max(bark, split, 0.004);
        let end = along.abs() - self.half_length
            + 0.1 * front
            + eaten * 1.5 * noise(front * 50.0, up * 50.0);
        let spot = Spot { point, grain: (along, round), section: (front, up), seed: self.seed };
        let mut surface = wood::side(&spot, ease(-0.003, 0.001, bark - split));
        surface.distance += side;
        let mut cut = wood::end(&spot, side);
        cut.distance += end;
        let distance = soft_max(surface.distance, cut.distance, 0.003);
        Surface { distance, ..if cut.distance > surface.distance { cut } else { surface } }
    }
}
