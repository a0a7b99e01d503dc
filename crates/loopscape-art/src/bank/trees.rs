//! Birches, alders and bushes, grown bough by bough and leaf by leaf.

use std::f32::consts::TAU;

use super::ground::{self, MOSS};
use super::stage::{Stage, on_frame};
use crate::math::{Colour, Vec3, bell, ease, mix};
use crate::noise::{Random, noise, scatter, solid};

const UP: Vec3 = Vec3(0.0, 1.0, 0.0);
const TWIG: Colour = Vec3(0.03, 0.022, 0.015);
/// The trees by the water: x, z, radius, lean, the height of the lowest bough, and if a birch.
const NEAR_TREES: [(f32, f32, f32, f32, f32, bool); 14] = [
    (-5.5, 1.0, 0.25, -0.06, 2.2, false),
    (-4.95, 1.1, 0.17, 0.2, 2.4, false),
    (-3.3, 2.6, 0.11, -0.05, 3.0, true),
    (-1.95, 1.5, 0.125, 0.09, 3.3, true),
    (-2.3, 1.7, 0.08, -0.06, 3.2, true),
    (-0.8, 8.0, 0.14, 0.03, 3.6, false),
    (0.9, 15.0, 0.13, -0.05, 4.6, false),
    (5.2, 19.0, 0.17, 0.04, 4.4, false),
    (2.2, 25.0, 0.14, 0.06, 5.5, true),
    (3.7, 6.0, 0.11, -0.04, 3.6, true),
    (3.75, 1.9, 0.1, 0.06, 3.4, true),
    (5.6, 1.0, 0.23, -0.15, 2.6, false),
    (6.3, 1.5, 0.15, 0.04, 2.0, false),
    (-6.6, 5.0, 0.2, 0.04, 1.5, false),
];

struct Tree<'a> {
    stage: &'a mut Stage,
    random: Random,
    is_birch: bool,
    green: Colour,
    /// Far trees have fewer and larger leaves.
    coarseness: f32,
}

pub fn grow(stage: &mut Stage) {
    for (x, z, radius, lean, lowest, is_birch) in NEAR_TREES {
        Tree::new(stage, x, z, is_birch).trunk(ground::at(x, z), radius, lean, lowest);
    }
    let random = &mut Random(70_000);
    for index in 0..190 {
        let z = 3.0 + 62.0 * random.between(0.0, 1.0).powf(1.4);
        let foot = ground::at(random.between(-0.52, 0.52) * (z + 14.0), z);
        // Two glades run away from the water, and let in the light.
        let is_near = |middle: f32, reach: f32| (on_frame(foot).0 - middle).abs() < reach;
        let is_in_glade =
            is_near(0.36, mix(0.62, 0.04, ease(0.0, 48.0, z))) || is_near(-0.7, 0.3 - 0.011 * z);
        let mut tree = Tree::new(stage, foot.0, z, index % 3 == 0);
        if is_in_glade {
            continue;
        } else if index % 2 == 0 && z > 7.0 {
            tree.trunk(
                foot,
                random.between(0.07, 0.22),
                random.between(-0.09, 0.09),
                random.between(2.2, 4.5),
            );
        } else {
            tree.bush(foot, random.between(1.0, 1.9) + 0.03 * z);
        }
    }
    for (x, z, height) in [(-6.4, 1.6, 1.7), (-4.2, 2.4, 1.6), (5.0, 2.6, 1.5), (6.6, 0.9, 1.4)] {
        Tree::new(stage, x, z, false).bush(ground::at(x, z), height);
    }
}

impl<'a> Tree<'a> {
    fn new(stage: &'a mut Stage, x: f32, z: f32, is_birch: bool) -> Self {
        let mut random = Random((x * 91_700.0 + z * 530_000.0) as i32);
        let youth = random.between(0.0, 0.6) + if is_birch { 0.4 } else { 0.0 };
        let green = Vec3(0.032, 0.08, 0.028).mix(Vec3(0.115, 0.175, 0.03), youth);
        Self { stage, random, is_birch, green, coarseness: 1.0 + 0.035 * z }
    }

    fn trunk(&mut self, foot: Vec3, radius: f32, lean: f32, lowest: f32) {
        let (height, is_birch) = (4.6 + 0.2 * foot.2, self.is_birch);
        let axis =
            |up: f32| foot + Vec3(lean * up + 0.13 * noise(up * 0.45, foot.0 * 7.0), up - 0.2, 0.0);
        let detail = if foot.2 < 7.0 { (110, 700) } else { (14, 90) };
        self.stage.mesh(detail, false, |round, share| {
            let ((sine, cosine), up) = ((round * TAU).sin_cos(), share * height);
            let way = Vec3(cosine, 0.0, sine);
            let flare =
                1.0 - 0.3 * share + (0.7 + 0.5 * solid(way * 1.5 + foot, 1)) * (-2.6 * up).exp();
            let point = axis(up) + way * (radius * flare);
            let (colour, relief) = bark(point, up, is_birch);
            (point + way * relief, colour)
        });
        for _ in 0..((height - lowest) * 7.0 / self.coarseness) as usize {
            let (sine, cosine) = self.random.between(0.0, TAU).sin_cos();
            let (root, length) =
                (axis(self.random.between(lowest, height)), self.random.between(1.2, 2.4));
            self.bough(root, Vec3(cosine, 0.45, sine), length * self.coarseness.sqrt(), 2);
        }
    }

    fn bush(&mut self, foot: Vec3, height: f32) {
        for _ in 0..9 {
            let way = self.random.offset(0.8) + UP;
            self.bough(foot, way, height, 2);
        }
    }

    /// `forks` is how many more times it divides before it bears leaves.
    fn bough(&mut self, mut at: Vec3, mut way: Vec3, length: f32, forks: u8) {
        let spacing = [0.042, 0.1, 0.16][forks as usize] * self.coarseness;
        let steps = (length / spacing) as usize + 2;
        let droop =
            if self.is_birch { [0.5, 0.25, 0.08] } else { [0.08, 0.07, 0.07] }[forks as usize];
        let green = self.green * self.random.between(0.75, 1.25);
        for step in 0..steps {
            let share = step as f32 / steps as f32;
            way = (way.unit() + self.random.offset(0.2) - UP * droop).unit();
            let next = at + way * spacing;
            let side = way.cross(Vec3(0.0, 0.0, 1.0)).unit()
                * (0.0015 + 0.0035 * length * length * (1.0 - share));
            self.stage.triangle([at - side, at + side, next + side], TWIG, false);
            self.stage.triangle([at - side, next + side, next - side], TWIG, false);
            at = next;
            let out = way.cross(UP + self.random.offset(0.6)).unit()
                * if step % 2 == 0 { 1.0 } else { -1.0 };
            if forks == 0 {
                let size = self.coarseness
                    * self.random.between(0.7, 1.15)
                    * if self.is_birch { 0.06 } else { 0.085 };
                let rib = (out + way * 0.6 - UP * self.random.between(0.1, 1.1)).unit() * size;
                let half = rib.cross(UP + self.random.offset(0.9)).unit() * (0.36 * size);
                let colour = green.tint(Vec3(self.random.between(0.75, 1.3), 1.0, 1.0));
                self.stage.leaf(at, rib, half, colour * (1.0 + 0.35 * scatter(self.random.0, 2).0));
            } else if share > 0.1 * f32::from(forks) {
                let length = length * mix(0.52, 0.26, share) * self.random.between(0.7, 1.2);
                self.bough(at, out + way * 0.9, length, forks - 1);
            }
        }
    }
}

/// Its colour and relief, `up` from the ground.
fn bark(point: Vec3, up: f32, is_birch: bool) -> (Colour, f32) {
    let grain = |across: f32, along: f32| solid(point.tint(Vec3(across, along, across)), 3);
    let furrows = grain(17.0, 2.6).abs();
    let rough = Vec3(0.105, 0.08, 0.045)
        * (0.15 + ease(0.0, 0.3, furrows))
        * (1.0 + 0.7 * grain(60.0, 35.0));
    let rough =
        rough.mix(MOSS * (0.4 + 1.6 * furrows), ease(0.0, 0.5, grain(4.0, 2.0) + 0.5 - 0.3 * up));
    let scars =
        ease(0.33, 0.6, grain(4.0, 6.0) + 0.35 * grain(30.0, 40.0) + 0.8 * bell(0.0, 0.9, up))
            .max(0.7 * ease(0.3, 0.6, grain(9.0, 70.0)));
    let paper = Vec3(0.74, 0.66, 0.52) * (0.9 + 0.3 * grain(3.0, 9.0));
    if is_birch {
        (paper.mix(rough * 0.5, scars), 0.003 * scars)
    } else {
        (rough, 0.035 * furrows.min(0.4))
    }
}
