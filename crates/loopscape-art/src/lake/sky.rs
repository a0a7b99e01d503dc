//! The dusk sky, its clouds, and the air between the viewer and the land.

use super::canvas::{Canvas, HALF_WIDTH, Point};
use crate::math::{Colour, Vec3, bell, ease, gradient};
use crate::noise::{fractal, noise};

/// From the horizon up, on the side of the sun and on the side away from it.
const SUNWARD: [Colour; 6] = [
    Vec3(1.8, 0.58, 0.15),
    Vec3(1.8, 0.58, 0.15),
    Vec3(1.25, 0.52, 0.22),
    Vec3(0.40, 0.31, 0.33),
    Vec3(0.115, 0.17, 0.32),
    Vec3(0.04, 0.09, 0.23),
];
const NIGHTWARD: [Colour; 6] = [
    Vec3(0.5, 0.25, 0.27),
    Vec3(0.5, 0.25, 0.27),
    Vec3(0.28, 0.18, 0.29),
    Vec3(0.075, 0.105, 0.26),
    Vec3(0.025, 0.06, 0.19),
    Vec3(0.01, 0.03, 0.115),
];
const CLOUD_SHADE: [Colour; 2] = [Vec3(0.06, 0.07, 0.17), Vec3(0.27, 0.17, 0.25)];
const CLOUD_LIGHT: [Colour; 3] =
    [Vec3(0.42, 0.18, 0.27), Vec3(0.9, 0.33, 0.28), Vec3(1.6, 0.62, 0.24)];
const HAZE: [Colour; 3] =
    [Vec3(0.06, 0.125, 0.30), Vec3(0.085, 0.15, 0.34), Vec3(0.33, 0.21, 0.30)];
const MIST: [Colour; 3] = [Vec3(0.13, 0.22, 0.44), Vec3(0.25, 0.30, 0.52), Vec3(0.8, 0.42, 0.34)];

/// Where clouds gather: centre, then half width and half height.
const CLOUD_BANKS: [(Point, Point); 4] = [
    ((0.85, 0.80), (0.62, 0.12)),
    ((-0.75, 0.84), (0.55, 0.075)),
    ((1.0, 0.56), (0.55, 0.045)),
    ((-1.1, 0.66), (0.5, 0.025)),
];

/// 0 at the left edge, 1 at the right, beyond which the sun is setting.
fn sunwardness(x: f32) -> f32 {
    (0.5 + 0.5 * x / HALF_WIDTH).clamp(0.0, 1.0)
}

/// The colour that distance fades to.
pub fn haze(x: f32) -> Colour {
    gradient(&HAZE, sunwardness(x))
}

/// Lays mist over `behind`: about `thickness` of it, in wisps that differ with `distance`.
pub fn mist((x, y): Point, distance: f32, thickness: f32, behind: Colour) -> Colour {
    if thickness < 0.002 {
        return behind;
    }
    let curl = 0.1 * noise(x * 17.0, y * 24.0 + distance);
    let wisps = fractal(x * 3.4 + distance * 9.0, y * 11.0 + curl, 6, 0.56);
    let opacity = 1.0 - (-thickness * (1.7 * wisps).exp()).exp();
    behind.mix(gradient(&MIST, sunwardness(x)), opacity)
}

fn cloud_density((x, y): Point) -> f32 {
    // A flat deck seen in perspective, sheared so that it streams out from the sun.
    let depth = 1.0 / (y + 0.12 - 0.045 * x);
    let (across, away) = (x * depth * 2.8 + depth * 2.0, depth * 11.0);
    let swirl = 0.16 * fractal(across * 1.3 + 7.0, away * 0.9, 3, 0.5);
    let bank = |&(centre, radius): &(Point, Point)| {
        bell(centre.0, radius.0, x) * bell(centre.1 + 0.08 * (x - centre.0), radius.1, y)
    };
    let cover: f32 = CLOUD_BANKS.iter().map(bank).sum();
    0.62 * fractal(across + swirl, away + swirl, 7, 0.63) + cover - 0.62
}

pub fn paint(canvas: &mut Canvas) {
    canvas.shade(1.0, |(x, y), _| {
        let sunward = sunwardness(x);
        let clear = gradient(&NIGHTWARD, y).mix(gradient(&SUNWARD, y), sunward.powf(1.8));
        if y < 0.3 {
            return clear;
        }
        let density = cloud_density((x, y));
        // A cloud is lit where it thins towards the sun, which is below it.
        let thinning = density - cloud_density((x + 0.012, y - 0.009));
        let lit = ease(-0.45, 0.5, thinning - 0.45 * density + 0.15);
        let light = gradient(&CLOUD_LIGHT, sunward + 0.65 - y);
        let cloud = gradient(&CLOUD_SHADE, sunward).mix(light, lit);
        clear.mix(cloud, 0.9 * ease(-0.4, 0.95, density) * ease(0.3, 0.45, y))
    });
}
