//! The firebox: sooty brick walls on a stone floor.

use super::surface::{ASH, RELIEF, Surface};
use crate::math::{Colour, Vec3, bell, ease, mix};
use crate::noise::{Block, fractal, noise};

const BACK: f32 = 0.31;
const BACK_HALF_WIDTH: f32 = 0.39;
/// The sine and cosine of the angle at which the side walls open out.
const SPLAY: (f32, f32) = (0.42, 0.907);
const BRICK: (f32, f32) = (0.215, 0.072);
const CLAYS: [Colour; 2] = [Vec3(0.24, 0.12, 0.075), Vec3(0.42, 0.31, 0.21)];
const MORTAR: Colour = Vec3(0.17, 0.15, 0.13);
const SOOT: Colour = Vec3(0.014, 0.013, 0.013);
const STONE: Colour = Vec3(0.045, 0.04, 0.036);

pub fn surface(point: Vec3) -> Surface {
    let Vec3(x, y, z) = point;
    let (outward, forward) = (x.abs() - BACK_HALF_WIDTH, BACK - z);
    let side = forward * SPLAY.0 - outward * SPLAY.1;
    let round_corner = (BACK_HALF_WIDTH + forward / SPLAY.1 + 0.07).copysign(x);
    wall(forward, x, y).nearer(wall(side, round_corner, y)).nearer(floor(point))
}

fn wall(distance: f32, x: f32, y: f32) -> Surface {
    if distance > RELIEF {
        return Surface::far(distance);
    }
    let sag = 0.002 * noise(x * 6.0, y * 9.0);
    let brick = Block::at(x / BRICK.0 + 0.3, (y + sag) / BRICK.1, 0.08);
    let shift = 9.0 * brick.character.0;
    let wear = fractal(x * 32.0 + shift, y * 36.0, 5, 0.62);
    let grit = fractal(x * 260.0, y * 260.0, 2, 0.7);
    let inset = (brick.inset.0 * BRICK.0).min(brick.inset.1 * BRICK.1);
    let face = ease(0.002, 0.007, inset + 0.0028 * wear);
    let spall = ease(0.45, 0.7, fractal(x * 13.0, y * 17.0 + shift, 4, 0.6));
    let proud = 0.004 + 0.0016 * brick.character.1 - 0.0018 * spall;
    let clay = CLAYS[0].mix(CLAYS[1], 0.5 + 0.5 * brick.character.0);
    // Soot gathers above the flames; lower down the heat burns it off.
    let streaks = fractal(x * 9.0, y * 3.5, 5, 0.62);
    let plume = y * (1.3 + 0.9 * bell(0.0, 0.3, x)) + 0.17 * brick.character.1 - 0.14 * spall;
    let soot = ease(-0.6, 0.85, plume + 0.33 * streaks + 0.26 * wear + 0.1 * grit);
    let colour = (MORTAR * 0.4).mix(clay, face) * (1.0 + 0.25 * wear + 0.25 * grit);
    Surface {
        distance: distance - face * proud - 0.0016 * wear - 0.0004 * grit,
        colour: colour.mix(SOOT, 0.97 * soot) * mix(0.05, 0.7, ease(0.78, 0.15, x.abs())),
        gloss: 0.0008,
        heat: 0.0,
    }
}

fn floor(Vec3(x, y, z): Vec3) -> Surface {
    if y > RELIEF {
        return Surface::far(y);
    }
    let slab = Block::at(x / 0.34 + 0.2, z / 0.24 + 0.75, 0.2);
    let (wear, grit) = (fractal(x * 14.0, z * 14.0, 6, 0.65), noise(x * 300.0, z * 300.0));
    let face = ease(0.001, 0.006, (slab.inset.0 * 0.34).min(slab.inset.1 * 0.24) + 0.002 * wear);
    let dust = ease(0.62, 0.25, (0.9 * x).hypot(1.7 * z) + 0.13 * wear + 0.04 * grit);
    Surface {
        distance: y + 0.003 * (1.0 - face) * (1.0 - dust) - 0.0014 * wear - 0.0003 * grit,
        colour: (STONE * (0.3 + 0.7 * face)).mix(ASH * 0.2, dust)
            * (1.0 + 0.5 * wear)
            * ease(0.75, 0.1, x.abs()),
        gloss: 0.015 * (1.0 - dust),
        heat: 0.0,
    }
}
