//! One conifer, drawn bough by bough.

use super::canvas::{Canvas, Point};
use crate::math::{Colour, Vec3, ease, mix};
use crate::noise::Random;

const SPRUCE: [Colour; 2] = [Vec3(0.002, 0.005, 0.007), Vec3(0.018, 0.038, 0.04)];
const LARCH: [Colour; 2] = [Vec3(0.014, 0.009, 0.007), Vec3(0.18, 0.08, 0.025)];
const FROST: Colour = Vec3(0.10, 0.15, 0.25);
/// In picture heights: about a pixel and a half at full size.
const TWIG_SPACING: f32 = 0.0011;
const MAX_CONE_RADIUS: f32 = 0.006;

pub struct Tree {
    pub foot: Point,
    pub height: f32,
    pub is_larch: bool,
    /// The colour of the air in front of the tree, and how much of the tree it hides.
    pub haze: (Colour, f32),
}

impl Tree {
    pub fn paint(&self, canvas: &mut Canvas, random: &mut Random) {
        let Self { foot, height, is_larch, haze } = *self;
        let [shade, light] = if is_larch { LARCH } else { SPRUCE };
        let light = light * random.between(0.45, 1.3);
        let frost = if is_larch { 0.0 } else { random.between(0.1, 0.9) };
        let (lean, spread) = (random.between(-0.03, 0.03), random.between(0.17, 0.26));
        let trunk = |share: f32| (foot.0 + lean * height * share, foot.1 + height * share);
        let bark = SPRUCE[0].mix(haze.0, haze.1);
        let body = shade.mix(light, 0.25).mix(haze.0, haze.1);
        // A solid cone fills in a distant tree, which has too few boughs to hide the sky.
        for tier in 1..8 {
            let share = tier as f32 / 8.0;
            let radius = (0.6 * spread * height).min(MAX_CONE_RADIUS) * (1.0 - share);
            canvas.stroke(trunk(share), trunk(share + 0.08), radius, body);
        }
        for (top, radius) in [(0.5, 0.009), (0.8, 0.005), (0.985, 0.0013)] {
            canvas.stroke(foot, trunk(top), height * radius, bark);
        }

        let boughs = (height * 1500.0).min(210.0) as usize;
        let thickness = TWIG_SPACING.min(0.025 * height);
        let droop = random.between(0.35, 0.7);
        for bough in 0..boughs {
            // Boughs grow in whorls, which gives the outline its tiers.
            let share = mix(0.06, 0.96, (bough / 5 * 5 + 2) as f32 / boughs as f32).min(0.97)
                + random.between(-2.0, 2.0) / boughs.max(30) as f32;
            let length =
                height * spread * (1.0 - share).max(0.02).powf(0.9) * random.between(0.55, 1.2);
            let (sideways, facing) = random.between(-1.9, 1.9).sin_cos();
            let sag = mix(droop, -0.5, share.powi(3)) + random.between(-0.15, 0.15);
            let root = trunk(share);
            let twigs = (length / TWIG_SPACING) as usize + 1;
            let mut previous = root;
            for twig in 1..=twigs {
                let out = twig as f32 / twigs as f32;
                let drop = length * (sag * out * 1.3 - 0.4 * out.powi(3));
                let at = (root.0 + sideways * length * out, root.1 - drop);
                let exposure = out * (0.6 + 0.4 * sideways) * mix(0.55, 1.15, share);
                let needles = shade.mix(light, exposure * random.between(0.5, 1.5));
                let hang = (0.3 * length).min(0.032 * height)
                    * (1.15 - out * out)
                    * random.between(0.3, 1.3);
                let tip = (at.0 + hang * (0.4 * sideways + random.between(-0.7, 0.7)), at.1 - hang);
                canvas.stroke(at, tip, thickness * 0.5, needles.mix(haze.0, haze.1));
                let dusting = frost * ease(0.0, 0.8, facing) * exposure * random.between(0.0, 1.8);
                canvas.stroke(
                    previous,
                    at,
                    thickness * mix(0.9, 0.45, out),
                    needles.mix(haze.0, haze.1),
                );
                let clump = (mix(at.0, tip.0, 0.5), mix(at.1, tip.1, random.between(0.0, 0.6)));
                canvas.stroke(
                    at,
                    clump,
                    thickness * 0.6,
                    needles.mix(FROST, dusting).mix(haze.0, haze.1),
                );
                previous = at;
            }
        }
    }
}
