//! A log cabin with its lamps lit, which gives the mountains their scale.

use super::canvas::{Canvas, Point};
use crate::math::{Colour, Vec3, bell, ease, mix};
use crate::noise::{fractal, noise};

/// The middle of the gable's foot: within the centre third, which a vertical video keeps.
const SITE: Point = (0.15, 0.006);
/// The gable's half width, in picture heights.
const SIZE: f32 = 0.0105;
const LOGS: Colour = Vec3(0.026, 0.018, 0.017);
const ROOF_SNOW: Colour = Vec3(0.12, 0.18, 0.33);
const LAMP: Colour = Vec3(3.0, 1.0, 0.18);
const SMOKE: Colour = Vec3(0.22, 0.27, 0.43);
/// Each window's centre and half width, in gable half widths.
const WINDOWS: [(Point, f32); 3] =
    [((0.25, 0.62), 0.36), ((-1.5, 0.62), 0.14), ((-2.2, 0.62), 0.14)];

/// The cabin at a point measured in gable half widths: the gable, and one side to its left.
fn surface(x: f32, y: f32) -> Option<Colour> {
    let below_roof = 2.0 - 0.8 * x.abs() - y;
    let in_window = |&((across, up), half): &(Point, f32)| {
        (0.025..half).contains(&(x - across).abs()) && (y - up).abs() < 0.22
    };
    let on_slope = (0.0..1.7).contains(&((y - 2.1) / 0.8 - x)) && (1.05..2.1).contains(&y);
    if on_slope || (x.abs() < 1.3 && (-0.17..0.0).contains(&below_roof)) {
        Some(ROOF_SNOW * (0.45 + 0.25 * y + 0.12 * noise(x * 2.0, y * 3.0)))
    } else if WINDOWS.iter().any(in_window) {
        Some(LAMP * (0.3 + 0.8 * y))
    } else if x.abs() < 1.0 && below_roof > 0.0 {
        Some(LOGS * (ease(-0.1, 0.5, below_roof) * (1.0 + 0.6 * noise(x, y * 8.0))))
    } else {
        let in_side = (-2.7..0.0).contains(&x) && y < 1.1;
        (in_side || ((x + 1.1).abs() < 0.14 && y < 2.5)).then_some(LOGS * 0.3)
    }
}

pub fn paint(canvas: &mut Canvas) {
    let nudge = 0.25 / (canvas.height as f32 * SIZE);
    canvas.shade(SITE.1 + 9.0 * SIZE, |(x, y), behind| {
        let (x, y) = ((x - SITE.0) / SIZE, (y - SITE.1) / SIZE);
        if x.abs() > 12.0 {
            return behind;
        }
        let rise = (y - 2.5).max(0.0);
        let drift = -1.1 - 0.13 * rise * rise + 0.25 * rise * fractal(x * 0.6, y * 0.8, 3, 0.5);
        let smoke =
            bell(drift, mix(0.12, 0.4, rise), x) * ease(2.4, 2.7, y) * ease(6.0, -2.0, rise);
        let behind = behind.mix(SMOKE, 0.5 * smoke);
        let corners = [(-nudge, -nudge), (-nudge, nudge), (nudge, -nudge), (nudge, nudge)];
        let cabin = corners.iter().fold(Colour::default(), |sum, (dx, dy)| {
            sum + surface(x + dx, y + dy).unwrap_or(behind) * 0.25
        });
        let spill = (-1.1 * (0.6 * (x + 0.3)).hypot(y - 0.4)).exp();
        cabin + LAMP.tint(cabin * 0.4 + Vec3(0.022, 0.02, 0.02)) * spill
    });
}
