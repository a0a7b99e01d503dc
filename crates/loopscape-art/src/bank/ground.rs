//! Earth and mossy stones.

use std::f32::consts::{PI, TAU};

use super::stage::Stage;
use crate::math::{Colour, Vec3, ease, mix};
use crate::noise::{Random, fractal, noise, solid};

pub const MOSS: Colour = Vec3(0.075, 0.105, 0.018);
const EARTH: Colour = Vec3(0.035, 0.025, 0.015);
const STONE: Colour = Vec3(0.145, 0.125, 0.08);
/// Where each boulder lies along the waterline, and its radius.
const BOULDERS: [(f32, f32); 9] = [
    (-5.6, 0.42),
    (-2.75, 0.3),
    (-2.1, 0.55),
    (-1.35, 0.27),
    (0.9, 0.24),
    (1.5, 0.4),
    (2.1, 0.22),
    (5.0, 0.46),
    (5.65, 0.28),
];

/// The point of the ground above or below `x` and `z`.
pub fn at(x: f32, z: f32) -> Vec3 {
    let step = (0.36 + 0.2 * noise(x * 0.45, 3.3)) * ease(-0.1, 1.1, z + 0.2 * noise(x * 1.3, 0.4));
    let swell = 0.25 * noise(x * 0.25, z * 0.2) * ease(0.0, 4.0, z);
    Vec3(x, step + swell + 0.018 * z - 0.03, z)
}

pub fn build(stage: &mut Stage) {
    stage.mesh((700, 220), false, |across, away| {
        let z = 90.0 * away.powi(4) - 0.2;
        let point = at((across - 0.5) * (z + 16.0), z);
        let lumps = fractal(point.0 * 6.0, z * 9.0, 3, 0.6);
        let colour = EARTH.mix(MOSS, ease(0.1, 0.4, point.1 + 0.15 * lumps));
        (point + Vec3(0.0, 0.025 * lumps, 0.0), colour * wetness(point))
    });
    let random = &mut Random(300);
    for (x, radius) in BOULDERS {
        stone(stage, Vec3(x, 0.3 * radius, 0.1), radius);
    }
    for _ in 0..70 {
        let radius = mix(0.04, 0.2, random.between(0.0, 1.0).powi(3));
        stone(
            stage,
            Vec3(random.between(-6.5, 6.5), 0.2 * radius, random.between(-0.3, 0.1)),
            radius,
        );
    }
}

/// Darkens what the water laps.
pub fn wetness(point: Vec3) -> f32 {
    mix(0.25, 1.0, ease(0.02, 0.11, point.1))
}

fn stone(stage: &mut Stage, centre: Vec3, radius: f32) {
    let detail = (radius * 360.0) as usize;
    stage.mesh((2 * detail, detail), false, |round, down| {
        let ((sine, cosine), (level, up)) = ((round * TAU).sin_cos(), (down * PI).sin_cos());
        let way = Vec3(cosine * level, up, sine * level);
        // Flat cuts make it a broken rock and not a lump.
        let mut cuts = Random((centre.0 * 9000.0) as i32);
        let reach =
            (0..16).map(|_| cuts.between(0.68, 1.0) / cuts.offset(1.0).unit().dot(way).max(0.1));
        let reach = reach.map(|reach| reach.powi(-14)).sum::<f32>().max(0.3).powf(-1.0 / 14.0);
        let point = centre + way.tint(Vec3(1.2, 0.85, 0.9)) * (radius * reach);
        let (coarse, fine) = (solid(point * 4.0, 4), solid(point * 55.0, 2));
        let moss = ease(0.25, 0.5, 0.6 * up + 0.6 * coarse + 0.15 * fine + 0.6 * radius - 0.15);
        let crack = ease(0.05, 0.0, solid(point.tint(Vec3(1.6, 4.0, 2.0)), 3).abs()) * (1.0 - moss);
        let lichen = ease(0.3, 0.4, solid(point * 13.0, 3));
        let moss_colour = MOSS * (1.1 + 0.8 * solid(point * 9.0, 2));
        let colour = (STONE * (1.0 + 0.9 * lichen - 0.75 * crack)).mix(moss_colour, moss)
            * (1.0 + 0.7 * fine);
        (
            point
                + way
                    * (0.06 * radius * coarse
                        + mix(0.004, 0.009, moss) * fine
                        + 0.012 * (moss - crack)),
            colour * wetness(point),
        )
    });
}
