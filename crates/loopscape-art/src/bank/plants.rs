//! Grass, sedges, ferns and flowers.

use std::f32::consts::TAU;

use super::ground;
use super::stage::Stage;
use crate::math::{Colour, Vec3, ease, mix};
use crate::noise::{Random, noise};

const UP: Vec3 = Vec3(0.0, 1.0, 0.0);
const GRASS: Colour = Vec3(0.09, 0.15, 0.03);
const STRAW: Colour = Vec3(0.3, 0.25, 0.1);
const IRIS_LEAF: Colour = Vec3(0.08, 0.15, 0.045);
const IRIS: Colour = Vec3(0.6, 0.42, 0.02);
const LOOSESTRIFE: Colour = Vec3(0.34, 0.11, 0.33);
const MEADOWSWEET: Colour = Vec3(0.62, 0.64, 0.55);

/// The curve of a blade or a stalk, which leans further over as it goes.
#[derive(Clone, Copy)]
struct Arch {
    root: Vec3,
    lean: Vec3,
    length: f32,
}

impl Arch {
    fn new(random: &mut Random, root: Vec3, length: f32, slack: f32) -> Self {
        let (sine, cosine) = random.between(0.0, TAU).sin_cos();
        let lean = Vec3(cosine, 0.0, sine) * (slack * random.between(0.15, 1.0));
        Self { root, lean, length: length * random.between(0.55, 1.1) }
    }

    fn at(self, share: f32) -> Vec3 {
        let rise = share - 0.8 * self.lean.dot(self.lean) * share.powi(3);
        self.root + (UP * rise + self.lean * (share * mix(0.3, 0.9, share))) * self.length
    }

    fn blade(self, stage: &mut Stage, width: f32, colour: Colour) {
        let side = (self.lean.cross(UP).unit() + Vec3(0.6, 0.0, 0.0)).unit() * width;
        stage.mesh((1, 4 + (self.length * 6.0) as usize), true, |across, along| {
            let point = self.at(along) + side * ((across - 0.5) * (1.0 - along.powi(3)));
            (point, colour * (mix(0.6, 1.15, along) * ground::wetness(point)))
        });
    }
}

pub fn grow(stage: &mut Stage) {
    let random = &mut Random(9000);
    for _ in 0..3600 {
        let z = 0.2 + 26.0 * random.between(0.0, 1.0).powf(2.6);
        let root = ground::at(random.between(-0.5, 0.5) * (z + 14.0), z);
        let length = 0.3 + 0.25 * noise(root.0 * 0.7, z * 0.5);
        tuft(stage, random, root, 16, (length, 0.008 + 0.0008 * z, 0.85), GRASS);
    }
    for x in [-6.2, -4.9, -3.2, -0.85, -0.3, 0.35, 2.55, 4.35, 6.2] {
        let (root, length) =
            (ground::at(x, random.between(-0.05, 0.25)), random.between(0.65, 0.95));
        tuft(stage, random, root, 330, (length, 0.009, 1.2), GRASS);
    }
    for (from, to, length) in [(-4.5, -3.5, 1.05), (2.8, 4.0, 1.15), (-0.2, 0.1, 0.75)] {
        for _ in 0..((to - from) * 16.0) as usize {
            let root = ground::at(random.between(from, to), random.between(-0.25, 0.3));
            tuft(stage, random, root, 9, (length, 0.028, 0.5), IRIS_LEAF);
            let stalk = Arch::new(random, root - Vec3(0.0, 0.0, 0.15), length, 0.25);
            if stalk.length > 0.8 * length {
                stalk.blade(stage, 0.01, IRIS_LEAF);
                for _ in 0..8 {
                    let petal = (random.offset(1.0) - UP * 0.2).unit() * 0.055;
                    stage.leaf(
                        stalk.at(1.0),
                        petal,
                        petal.cross(random.offset(1.0)).unit() * 0.02,
                        IRIS,
                    );
                }
            }
        }
    }
    for _ in 0..46 {
        let root = ground::at(random.between(-7.0, 7.0), random.between(0.5, 2.6));
        for _ in 0..if (root.0 - 0.8).abs() > 1.5 { 12 } else { 0 } {
            frond(stage, Arch::new(random, root, 1.15, 1.1), GRASS * random.between(0.6, 1.1));
        }
    }
    for (x, colour, spread) in [
        (-2.9, LOOSESTRIFE, 0.0),
        (4.6, LOOSESTRIFE, 0.0),
        (-1.0, MEADOWSWEET, 0.05),
        (2.3, MEADOWSWEET, 0.05),
        (-5.3, MEADOWSWEET, 0.05),
    ] {
        for _ in 0..20 {
            let root = ground::at(x + random.between(-0.45, 0.45), random.between(0.6, 1.3));
            let stalk = Arch::new(random, root, 0.95, 0.3);
            stalk.blade(stage, 0.007, GRASS * 0.7);
            for _ in 0..14 {
                let rib = random.offset(0.08);
                stage.leaf(
                    stalk.at(random.between(0.2, 0.75)),
                    rib,
                    rib.cross(UP) * 0.17,
                    GRASS * 0.8,
                );
            }
            for _ in 0..70 {
                let share = random.between(0.72 + 4.5 * spread, 1.0);
                let at = stalk.at(share)
                    + random.offset(spread + 0.06 * (1.0 - share)).tint(Vec3(1.0, 0.5, 1.0));
                stage.leaf(at, random.offset(0.014), random.offset(0.007), colour);
            }
        }
    }
}

/// Blades from one root, given their length, width and slack.
fn tuft(
    stage: &mut Stage,
    random: &mut Random,
    root: Vec3,
    count: usize,
    (length, width, slack): (f32, f32, f32),
    green: Colour,
) {
    let green = green * random.between(0.7, 1.25);
    for _ in 0..count {
        let colour = green.mix(STRAW, ease(0.75, 1.0, random.between(0.0, 1.0)) * slack.min(1.0));
        let root = root + random.offset(0.1).tint(Vec3(1.0, 0.0, 1.0));
        Arch::new(random, root, length, slack).blade(stage, width, colour);
    }
}

fn frond(stage: &mut Stage, arch: Arch, colour: Colour) {
    let side = arch.lean.cross(UP).unit();
    for pair in 5..30 {
        let share = pair as f32 / 30.0;
        let (at, onward) = (arch.at(share), arch.at(share + 0.014) - arch.at(share));
        let reach = 0.2 * arch.length * ease(-0.1, 0.4, share) * (1.02 - share).powf(0.8);
        for way in [side, side * -1.0] {
            stage.leaf(at, (way - UP * 0.25) * reach + onward * 2.0, onward, colour);
        }
    }
}
