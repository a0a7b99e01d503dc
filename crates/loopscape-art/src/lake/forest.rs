//! The wooded hills and shores, painted from far to near with mist between them.

use std::ops::Range;

use super::canvas::{Canvas, HALF_WIDTH, Point};
use super::trees::Tree;
use super::{cabin, sky};
use crate::math::{Colour, Vec3, bell, ease, mix};
use crate::noise::{Random, fractal, noise};

const FOREST_FLOOR: Colour = Vec3(0.004, 0.008, 0.011);
const BANK_SNOW: Colour = Vec3(0.15, 0.21, 0.37);
const BANK_ROCK: Colour = Vec3(0.008, 0.010, 0.016);
/// Larches keep to the middle distance: nearer they steal the eye, farther they are mere specks.
const LARCH_HAZE: Range<f32> = 0.01..0.2;
const DRY_GRASS: Colour = Vec3(0.04, 0.027, 0.018);
/// Boulders and tufts along a bank, times its height: a farther bank has more and smaller ones.
const BANK_CLUTTER: f32 = 26.0;

/// One band of wooded land. Heights are in picture heights.
struct Hill {
    /// The height of the ground at the left edge, in the valley, and at the right edge.
    crest: [f32; 3],
    valley_x: f32,
    tree_height: f32,
    /// The share of the hill hidden by the air, which stands for its distance.
    haze: f32,
    mist: f32,
    /// The height of the snowy bank at the waterline.
    bank: f32,
}

#[rustfmt::skip]
const HILLS: [Hill; 6] = [
    Hill { crest: [0.33, 0.125, 0.26], valley_x: 0.35, tree_height: 0.008,
           haze: 0.40, mist: 1.0, bank: 0.0 },
    Hill { crest: [0.23, 0.085, 0.22], valley_x: -0.25, tree_height: 0.014,
           haze: 0.22, mist: 0.9, bank: 0.0 },
    Hill { crest: [0.2, 0.04, 0.12], valley_x: 0.25, tree_height: 0.026,
           haze: 0.13, mist: 0.55, bank: 0.0 },
    Hill { crest: [0.09, 0.016, 0.08], valley_x: -0.05, tree_height: 0.058,
           haze: 0.05, mist: 0.03, bank: 0.007 },
    Hill { crest: [0.10, -0.035, 0.07], valley_x: 0.05, tree_height: 0.15,
           haze: 0.018, mist: 0.012, bank: 0.013 },
    Hill { crest: [0.06, -0.10, 0.06], valley_x: 0.03, tree_height: 0.40,
           haze: 0.0, mist: 0.0, bank: 0.028 },
];

impl Hill {
    fn ground(&self, x: f32) -> f32 {
        let [left, valley, right] = self.crest;
        let (edge_x, edge) =
            if x < self.valley_x { (-HALF_WIDTH, left) } else { (HALF_WIDTH, right) };
        let outward = (x - self.valley_x) / (edge_x - self.valley_x);
        let height = mix(valley, edge, mix(outward, ease(0.0, 1.0, outward), 0.6));
        height * (1.0 + 0.22 * fractal(x * 2.8, self.haze * 77.0 + 0.4, 5, 0.48))
    }

    fn trees(&self, random: &mut Random) -> Vec<Tree> {
        let (mut trees, mut x) = (Vec::new(), -HALF_WIDTH - 0.05);
        while x < HALF_WIDTH + 0.05 {
            let ground = self.ground(x);
            let mut y =
                ground - random.between(0.0, (0.3 * self.tree_height).min(ground.abs() * 0.8));
            while y > 0.002 {
                let stand = noise(x * 0.3 / self.tree_height, y * 0.6 / self.tree_height + 9.5);
                // Trees shrink towards the tip of a headland.
                let shelter = mix(0.35, 1.0, ease(0.0, 0.16 * self.tree_height, ground));
                let vigour = random.between(0.5, 1.2) + 0.35 * stand;
                trees.push(Tree {
                    foot: (x + random.between(-0.1, 0.1) * self.tree_height, y),
                    height: self.tree_height * vigour * shelter,
                    is_larch: LARCH_HAZE.contains(&self.haze)
                        && random.between(0.0, 1.0) < 0.1 - 0.9 * stand,
                    haze: (
                        sky::haze(x),
                        self.haze
                            * (random.between(0.9, 1.1)
                                + 0.25 * fractal(x * 9.0 + y * 12.0, y * 14.0, 3, 0.5)),
                    ),
                });
                y -= self.tree_height * random.between(0.12, 0.6);
            }
            if ground > 0.0 {
                // Saplings close the forest's edge.
                let height = (self.tree_height * random.between(0.12, 0.4)).min(3.0 * ground);
                let haze = (sky::haze(x), self.haze);
                trees.push(Tree { foot: (x, 0.7 * self.bank), height, is_larch: false, haze });
            }
            x += self.tree_height * random.between(0.02, 0.19);
        }
        trees.sort_by(|a, b| b.foot.1.total_cmp(&a.foot.1));
        trees
    }

    fn paint(&self, canvas: &mut Canvas, random: &mut Random) {
        let scale = canvas.height as f32;
        let crest: Vec<_> =
            (0..canvas.width).map(|i| self.ground(i as f32 / scale - HALF_WIDTH)).collect();
        let crest_at = |x: f32| crest[((x + HALF_WIDTH) * scale) as usize];
        let top = crest.iter().fold(0.0, |top: f32, &y| top.max(y));
        canvas.shade(top, |(x, y), behind| {
            let cover = ((crest_at(x) - y) * scale).clamp(0.0, 1.0);
            behind.mix(FOREST_FLOOR.mix(sky::haze(x), self.haze), cover)
        });
        for tree in self.trees(random) {
            tree.paint(canvas, random);
        }
        if self.bank > 0.0 {
            self.paint_bank(canvas, random);
        }
        // Mist pools below the crest, so that the next hill stands out against it.
        canvas.shade(top + 0.12, |(x, y), behind| {
            let level = crest_at(x).max(0.03);
            let thickness =
                self.mist * bell(0.0, 0.62 * level + 0.01, y) * ease(top + 0.12, top, y);
            sky::mist((x, y), self.haze * 10.0, thickness, behind)
        });
    }

    fn paint_boulder(&self, canvas: &mut Canvas, foot: Point, radius: f32) {
        let pixel = (canvas.height as f32).recip();
        let (across, up) = ((2.0 * radius / pixel) as i32, (1.5 * radius / pixel) as i32);
        for (column, row) in (-across..=across).flat_map(|i| (0..=up).map(move |j| (i, j))) {
            let (right, rise) = (column as f32 * pixel, row as f32 * pixel);
            let at = (foot.0 + right, foot.1 + rise);
            let facets = fractal(at.0 / radius, 1.5 * at.1 / radius, 3, 0.6);
            let top = radius * (1.0 - 0.35 * (right / radius).powi(2) + 0.35 * facets);
            if rise < top {
                let snow = ease(0.55, 0.85, rise / radius - 0.4 * facets);
                let colour = (BANK_ROCK * (1.5 + 1.5 * facets)).mix(BANK_SNOW * 0.8, snow);
                canvas.stroke(at, at, 0.5 * pixel, colour.mix(sky::haze(at.0), self.haze));
            }
        }
    }

    /// Drifts along the water, then boulders and dry grass standing in them.
    fn paint_bank(&self, canvas: &mut Canvas, random: &mut Random) {
        let (scale, size) = (canvas.height as f32, self.bank);
        let hazed = |colour: Colour, x| colour.mix(sky::haze(x), self.haze);
        let top_at = |x: f32| {
            size * (0.9 + 0.45 * fractal(x * 0.15 / size, 0.5, 4, 0.5))
                * ease(-0.015, 0.02, self.ground(x))
        };
        canvas.shade(2.0 * size, |(x, y), behind| {
            let (top, drifts) = (top_at(x), fractal(x * 0.35 / size, y * 2.2 / size, 5, 0.55));
            let light = (0.6 + 0.4 * drifts)
                * ease(1.2 * top, 0.25 * top, y + 0.3 * top * drifts)
                * ease(0.04, 0.16, y / size);
            behind
                .mix(hazed(BANK_ROCK.mix(BANK_SNOW, light), x), ((top - y) * scale).clamp(0.0, 1.0))
        });
        for _ in 0..(BANK_CLUTTER / size) as usize {
            let x = random.between(-HALF_WIDTH, HALF_WIDTH);
            let (top, up) = (top_at(x), random.between(0.0, 1.0).powi(2));
            let (y, radius) = (top * up, top * (0.04 + 0.24 * random.between(0.0, 1.0).powi(4)));
            if up < 0.3 {
                self.paint_boulder(canvas, (x, y * 0.7), radius * 1.2);
            } else if noise(x * 0.3 / size, 3.5) > -0.1 {
                for _ in 0..12 {
                    let tip =
                        (x + top * random.between(-0.25, 0.25), y + top * random.between(0.1, 0.5));
                    let blade = hazed(DRY_GRASS * random.between(0.1, 1.0), x);
                    canvas.stroke((mix(x, tip.0, 0.5), y), tip, top * 0.012, blade);
                }
            }
        }
    }
}

pub fn paint(canvas: &mut Canvas) {
    for (index, hill) in (1..).zip(&HILLS) {
        hill.paint(canvas, &mut Random(index << 26));
    }
    cabin::paint(canvas);
}
