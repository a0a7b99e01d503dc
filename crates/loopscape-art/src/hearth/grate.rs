//! A wrought-iron grate: a rail on two legs, and bars that turn up to hold the logs.

use super::surface::{ASH, RELIEF, Surface};
use crate::math::{Colour, Vec3, ease, soft_max};
use crate::noise::solid;

const IRON: Colour = Vec3(0.02, 0.017, 0.016);
const BAR_SPACING: f32 = 0.135;
const HALF_THICKNESS: f32 = 0.0068;
const RAIL_HEIGHT: f32 = 0.056;
const RAIL_DEPTH: f32 = -0.125;
/// The radius of the bend in a bar.
const BEND: f32 = 0.05;

pub fn surface(point: Vec3) -> Surface {
    let Vec3(x, y, z) = point;
    let square = |a: f32, b: f32| soft_max(a.abs(), b.abs(), 0.004) - HALF_THICKNESS;
    let from_bar = ((x.abs() - BAR_SPACING).abs() - BAR_SPACING / 2.0).abs();
    let (up, back) = (y - RAIL_HEIGHT, z - RAIL_DEPTH);
    let from_bend = Vec3(0.0, (BEND + 0.008 - up).max(0.0), back.min(0.0)).length() - BEND;
    let bars = soft_max(square(from_bar, from_bend), up - 0.066, 0.006).max(back - 0.02);
    let rail = square(up, back).max(x.abs() - 2.0 * BAR_SPACING);
    let legs = square(x.abs() - 1.85 * BAR_SPACING + 0.25 * up, back).max(up);
    let distance = bars.min(rail).min(legs);
    if distance > RELIEF {
        return Surface::far(distance);
    }
    let scale = solid(point * 90.0, 3);
    Surface {
        distance: distance - 0.0006 * scale,
        colour: IRON.mix(ASH, 0.15 * ease(0.1, 1.0, scale)),
        gloss: 0.06,
        heat: 0.0,
    }
}
