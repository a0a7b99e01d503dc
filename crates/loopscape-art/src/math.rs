//! Vectors, colours and blends.

use std::ops::{Add, Mul, Sub};

/// A point (x right, y up, z away from the viewer), a direction or a colour.
#[derive(Clone, Copy, Default)]
pub struct Vec3(pub f32, pub f32, pub f32);

/// Linear light with sRGB primaries.
pub type Colour = Vec3;

impl Vec3 {
    pub fn dot(self, other: Self) -> f32 {
        self.0 * other.0 + self.1 * other.1 + self.2 * other.2
    }

    pub fn cross(self, other: Self) -> Self {
        let turn = |v: Self| Self(v.1, v.2, v.0);
        turn(self.tint(turn(other)) - turn(self).tint(other))
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Self {
        self * self.length().recip()
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    pub fn tint(self, other: Self) -> Self {
        Self(self.0 * other.0, self.1 * other.1, self.2 * other.2)
    }
}

impl Add for Vec3 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1, self.2 + other.2)
    }
}

impl Sub for Vec3 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Vec3 {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self(self.0 * factor, self.1 * factor, self.2 * factor)
    }
}

pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Eases from 0 at `from` to 1 at `to`; either may be the larger.
pub fn ease(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The larger of two values, with the corner between them rounded over `radius`.
pub fn soft_max(a: f32, b: f32, radius: f32) -> f32 {
    a.max(b) + (radius - (a - b).abs()).max(0.0).powi(2) / (4.0 * radius)
}

/// 1 at `centre`, falling to about a third at `radius` from it.
pub fn bell(centre: f32, radius: f32, value: f32) -> f32 {
    (-((value - centre) / radius).powi(2)).exp()
}

/// A smooth curve near evenly spaced colours. A B-spline, since the eye sees corners as bands.
pub fn gradient(stops: &[Colour], share: f32) -> Colour {
    let place = share.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let stop = |offset: f32| stops[((place.round() + offset) as usize).min(stops.len() - 1)];
    let along = place - place.round() + 0.5;
    stop(-1.0).mix(stop(0.0), 0.5 + along / 2.0).mix(stop(0.0).mix(stop(1.0), along / 2.0), along)
}
