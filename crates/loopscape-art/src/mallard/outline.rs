//! Smooth closed curves, and the rounded forms they suggest.

use super::sheet::{Dab, Sheet};
use crate::math::{Colour, Vec3, ease, gradient};

const STEPS_PER_POINT: usize = 6;

pub struct Outline(Vec<Vec3>);

impl Outline {
    /// The curve near these points, which go clockwise as x, y, x, y. A repeat makes a corner.
    pub fn near(places: &[i16]) -> Self {
        let count = places.len() / 2;
        let point = |pair: &[i16]| Vec3(pair[0].into(), pair[1].into(), 0.0);
        let ring: Vec<_> = places.chunks(2).cycle().take(count + 3).map(point).collect();
        let share = |step| (1.0 + step as f32 / STEPS_PER_POINT as f32) / (count + 2) as f32;
        Self((0..=count * STEPS_PER_POINT).map(|step| gradient(&ring, share(step))).collect())
    }

    /// How far inside a point is; negative outside.
    pub fn inset(&self, at: Vec3) -> f32 {
        let (mut nearest, mut is_inside) = (f32::MAX, false);
        for &[from, to] in self.0.array_windows() {
            let (edge, offset) = (to - from, at - from);
            let gap = offset - edge * (offset.dot(edge) / edge.dot(edge).max(1e-6)).clamp(0.0, 1.0);
            nearest = nearest.min(gap.dot(gap));
            is_inside ^= (from.1 > at.1) != (to.1 > at.1) && offset.0 < edge.0 * offset.1 / edge.1;
        }
        if is_inside { nearest.sqrt() } else { -nearest.sqrt() }
    }

    /// The normal (y up) of the outline blown up like a balloon, level at `radius` from its edge.
    /// Every edge pulls on it, since the nearest alone would leave a crease down the middle.
    pub fn normal(&self, at: Vec3, radius: f32) -> Vec3 {
        let (mut pull, mut total) = (Vec3::default(), 0.0);
        for &[from, to] in self.0.array_windows() {
            let (edge, offset) = (to - from, at - from);
            let weight = (offset.dot(offset) + 30.0).powf(-1.5);
            pull = pull + Vec3(edge.1, edge.0, 0.0) * weight;
            total += edge.length() * weight;
        }
        let lean =
            pull * (total.recip() * (1.0 - self.inset(at) / (2.0 * radius)).clamp(0.0, 0.98));
        Vec3(lean.0, lean.1, -(1.0 - lean.dot(lean)).sqrt())
    }

    /// Fills it with the colour and opacity that `shader` gives for a point and its inset.
    pub fn fill(&self, sheet: &mut Sheet, shader: impl Fn(Vec3, f32) -> (Colour, f32)) {
        let centre = self.0.iter().fold(Vec3::default(), |sum, &point| sum + point)
            * (self.0.len() as f32).recip();
        let reach = self.0.iter().map(|&point| (point - centre).length()).fold(0.0, f32::max);
        sheet.paint(centre, reach + 1.0, |at| {
            let inset = self.inset(at);
            (inset > -0.6).then(|| {
                let (colour, opacity) = shader(at, inset);
                Dab { colour, opacity: opacity * ease(-0.6, 0.6, inset), shadow: 0.0 }
            })
        });
    }
}

/// Light from the water, the sky and the sun: none from the side, since the bird may be mirrored.
pub fn daylight(normal: Vec3) -> Colour {
    let key = ease(-0.2, 1.1, normal.dot(Vec3(0.15, 0.8, -0.58)));
    Vec3(0.17, 0.2, 0.19)
        + Vec3(1.12, 1.06, 0.95) * key
        + Vec3(0.6, 0.6, 0.5) * ease(0.55, 1.0, normal.1).powi(2)
}
