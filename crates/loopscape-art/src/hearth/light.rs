//! The light of the absent flames, of the coals and of the room.

use super::logs::Log;
use super::surface::Surface;
use crate::math::{Colour, Vec3, ease};

const FLAME: Colour = Vec3(1.0, 0.33, 0.07);
const EMBER: Colour = Vec3(1.0, 0.15, 0.015);
/// Nearly white, or ash would not look grey.
const ROOM: Colour = Vec3(1.0, 0.78, 0.64);
/// Flames are broad, so their light stops growing this close to them.
const LAMP_RADIUS: f32 = 0.08;

const LAMPS: [(Vec3, Colour, f32); 10] = [
    (Vec3(0.0, 0.37, 0.08), FLAME, 0.05),
    (Vec3(-0.18, 0.31, 0.04), FLAME, 0.065),
    (Vec3(0.2, 0.3, 0.03), FLAME, 0.065),
    (Vec3(0.02, 0.15, 0.03), FLAME, 0.018),
    (Vec3(-0.3, 0.27, -0.04), FLAME, 0.006),
    (Vec3(0.02, 0.23, -0.12), FLAME, 0.008),
    (Vec3(-0.24, 0.055, -0.1), EMBER, 0.007),
    (Vec3(0.0, 0.05, -0.17), EMBER, 0.012),
    (Vec3(0.24, 0.055, -0.1), EMBER, 0.007),
    (Vec3(-0.35, 0.6, -0.8), ROOM, 0.15),
];

/// The light that leaves `surface` back along `ray`.
pub fn shade(stack: &[Log], point: Vec3, normal: Vec3, ray: Vec3, surface: Surface) -> Colour {
    let crowding = |log: &Log| 0.45 + 0.55 * ease(-0.01, 0.04, log.gap(point + normal * 0.04));
    let bounce = FLAME * (0.045 * stack.iter().map(crowding).product::<f32>());
    LAMPS.iter().fold(
        surface.glow() + surface.colour.tint(bounce),
        |sum, &(place, colour, power)| {
            let (toward, distance) = ((place - point).unit(), (place - point).length());
            let facing = normal.dot(toward);
            if facing <= 0.0 {
                return sum;
            }
            let open: f32 =
                stack.iter().map(|log| log.lets_past(point, toward, distance)).product();
            let halfway = (toward - ray).unit();
            let grazing = 1.0 + 8.0 * (1.0 - halfway.dot(toward)).powi(3);
            let sheen = surface.gloss * grazing * normal.dot(halfway).max(0.0).powi(14);
            let strength =
                power * facing * open / (distance * distance + LAMP_RADIUS * LAMP_RADIUS);
            sum + (surface.colour.tint(colour) + colour * sheen) * strength
        },
    )
}
