//! Marches rays into the scene.

use super::logs::{self, Log};
use super::surface::Surface;
use super::{coals, grate, light, masonry};
use crate::math::{Colour, Vec3, ease};
use crate::photo::Photo;

const EYE: Vec3 = Vec3(0.0, 0.31, -1.0);
/// In picture heights; the horizon is measured from the top.
const FOCAL_LENGTH: f32 = 1.8;
const HORIZON: f32 = 0.32;
/// Relief makes distances too hopeful, so a ray goes only this share of one.
const CAUTION: f32 = 0.55;
const TOUCHING: f32 = 0.000_15;
const MOST_STEPS: usize = 220;
/// Where the flames begin, and where they hide everything.
const FLAME_DEPTHS: (f32, f32) = (0.015, 0.16);

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// All that is behind the flames, or under them.
    Firebox,
    /// The grate and the logs in front.
    Logs,
}

impl Subject {
    fn surface(self, stack: &[Log], point: Vec3) -> Surface {
        let rest = match self {
            Self::Firebox => masonry::surface(point).nearer(coals::surface(point)),
            Self::Logs => grate::surface(point),
        };
        let own = stack
            .iter()
            .filter(|log| if self == Self::Logs { log.is_in_front } else { log.is_behind });
        own.fold(rest, |nearest, log| nearest.nearer(log.surface(point)))
    }

    /// How far along `ray` it is, if before `limit`.
    fn depth(self, stack: &[Log], ray: Vec3, limit: f32) -> Option<f32> {
        let mut depth = 0.6;
        for _ in 0..MOST_STEPS {
            let distance = self.surface(stack, EYE + ray * depth).distance;
            if distance < TOUCHING {
                break;
            }
            depth += CAUTION * distance;
            if depth > limit {
                return None;
            }
        }
        Some(depth)
    }

    /// The light along `ray`, and its opacity.
    fn look(self, stack: &[Log], ray: Vec3) -> Option<(Colour, f32)> {
        let depth = self.depth(stack, ray, if self == Self::Logs { 1.3 } else { 2.0 })?;
        let point = EYE + ray * depth;
        let is_low = self == Self::Logs && point.1 < coals::HIGHEST;
        if is_low && Self::Firebox.depth(stack, ray, depth).is_some() {
            return None;
        }
        let surface = self.surface(stack, point);
        let rise = |x, y, z| {
            self.surface(stack, point + Vec3(x, y, z) * 0.0003).distance - surface.distance
        };
        let slope = Vec3(rise(1.0, 0.0, 0.0), rise(0.0, 1.0, 0.0), rise(0.0, 0.0, 1.0));
        let normal = (slope - ray * 1e-7).unit();
        // A log that runs back into the fire fades from the cut-out, so that flames close over it.
        let sunk = ease(FLAME_DEPTHS.0, FLAME_DEPTHS.1, point.2 + 0.025 * (1.0 + normal.dot(ray)));
        let opacity = if self == Self::Logs { 1.0 - sunk } else { 1.0 };
        Some((light::shade(stack, point, normal, ray, surface), opacity))
    }

    pub fn photograph(self, width: u32) -> Photo {
        let (stack, height) = (logs::stack(), width * 9 / 16);
        // The logs are in focus and need a smooth outline; the firebox is a little soft.
        let (offsets, softness): (&[_], _) = match self {
            Self::Firebox => (&[(0.5, 0.5)], 0.0007),
            Self::Logs => (&[(0.2, 0.3), (0.8, 0.4), (0.45, 0.85)], 0.0004),
        };
        Photo::take((width, height), offsets, softness, |column, row| {
            let x = (column - width as f32 / 2.0) / height as f32;
            self.look(&stack, Vec3(x, HORIZON - row / height as f32, FOCAL_LENGTH).unit())
        })
    }
}
