//! Sun, sky and mist.

use rayon::prelude::*;

use super::stage::{EYE, Facet, SUN, Stage, on_frame};
use crate::math::{Colour, Vec3, bell, ease, mix};
use crate::noise::{fractal, noise, scatter};

const SUNLIGHT: Colour = Vec3(5.0, 3.9, 2.4);
const SKYLIGHT: Colour = Vec3(0.27, 0.33, 0.39);
/// What the wood itself sheds into its shadows.
const GREEN_SHADE: Colour = Vec3(0.025, 0.045, 0.05);
/// Light turns yellower on its way through a leaf.
const THROUGH_LEAF: Colour = Vec3(1.45, 1.3, 0.65);
/// The mist is summed on a grid: columns, rows and slices.
const MIST_GRID: (usize, usize, usize) = (640, 200, 72);
/// Where the mist begins and ends, from the eye.
const MIST_DEPTHS: (f32, f32) = (12.0, 110.0);

pub struct Daylight<'a> {
    stage: &'a Stage,
    /// Along each ray: the sunlit mist so far, and the share of light that gets through.
    mist: Vec<[(f32, f32); MIST_GRID.2]>,
}

impl<'a> Daylight<'a> {
    pub fn new(stage: &'a Stage) -> Self {
        let ((width, height), (columns, rows, slices)) = (stage.size(), MIST_GRID);
        let depth = |slice: f32| {
            MIST_DEPTHS.0 * (MIST_DEPTHS.1 / MIST_DEPTHS.0).powf(slice / slices as f32)
        };
        let march = |index: usize| {
            let (column, row) = ((index % columns) as f32, (index / columns) as f32);
            let ray = stage.ray(column * width / columns as f32, row * height / rows as f32);
            let (mut lit, mut clear) = (0.0, 1.0);
            std::array::from_fn(|slice| {
                let (before, slice) = ((lit, clear), slice as f32);
                let at =
                    EYE + ray * depth(slice + 0.5 + 0.5 * scatter(index as i32, slice as i32).0);
                let density =
                    mix(0.003, 0.022, ease(0.0, 9.0, at.2)) * (1.0 + 0.7 * bell(0.5, 1.2, at.1));
                let stopped = clear * (density * (depth(slice + 1.0) - depth(slice))).min(1.0);
                let near = mix(5.5, 0.75, ease(0.0, 13.0, at.2));
                (lit, clear) = (lit + stopped * near * sunshine(stage, at), clear - stopped);
                before
            })
        };
        Self { stage, mist: (0..columns * rows).into_par_iter().map(march).collect() }
    }

    /// The light that reaches a place in the view.
    pub fn at(&self, column: f32, row: f32) -> Colour {
        let (ray, dice) = (self.stage.ray(column, row), scatter(column as i32, row as i32));
        let glow = bell(0.13, 0.27, ray.0) * mix(0.7, 1.0, ease(-0.03, 0.12, ray.1));
        let sky = Vec3(0.6, 0.85, 0.95).mix(Vec3(2.2, 2.1, 1.7), glow);
        let (depth, light) =
            self.stage.look(column, row).map_or((MIST_DEPTHS.1, sky), |(depth, facet)| {
                (depth, self.shade(facet, EYE + ray * depth, ray.unit(), dice))
            });
        let ((width, height), (columns, rows, slices)) = (self.stage.size(), MIST_GRID);
        let cell = |share: f32, size: usize, dice: f32| {
            ((share * size as f32 + 1.5 * dice) as usize).min(size - 1)
        };
        let along = &self.mist
            [cell(row / height, rows, dice.1) * columns + cell(column / width, columns, dice.0)];
        let slice = (depth / MIST_DEPTHS.0).log(MIST_DEPTHS.1 / MIST_DEPTHS.0) * slices as f32;
        let [near, far] = [slice, slice + 1.0].map(|slice| along[(slice as usize).min(slices - 1)]);
        let (lit, clear) = (mix(near.0, far.0, slice.fract()), mix(near.1, far.1, slice.fract()));
        let shaded_mist =
            Vec3(0.045, 0.115, 0.125).mix(Vec3(0.22, 0.36, 0.24), glow * ease(1.0, 0.2, clear));
        light * clear
            + shaded_mist * (1.0 - clear)
            + Vec3(1.35, 1.15, 0.56) * (lit * mix(0.4, 1.2, glow))
    }

    fn shade(&self, facet: Facet, at: Vec3, ray: Vec3, dice: (f32, f32)) -> Colour {
        let Facet { normal, colour, is_thin } = facet;
        let wobble = Vec3(dice.0, dice.1, dice.0 * dice.1);
        let caught = |towards: Vec3| match normal.dot(towards) {
            facing if facing > 0.0 => Vec3(facing, facing, facing),
            facing => THROUGH_LEAF * if is_thin { 0.25 - 0.75 * facing } else { 0.0 },
        };
        let sky = self.stage.sky.iter().fold(GREEN_SHADE, |sum, lamp| {
            let buried = lamp.buried(at + normal * 0.03 + wobble * 0.04);
            let open = 0.8 * ease(0.12, 0.03, buried) + 0.2 / (1.0 + buried);
            sum + caught(lamp.axes[2]).tint(SKYLIGHT) * open
        });
        let sun = SUNLIGHT * sunshine(self.stage, at + SUN * 0.05 + wobble * 0.012);
        let gloss =
            if is_thin { 0.12 * normal.dot((SUN - ray).unit()).max(0.0).powi(24) } else { 0.0 };
        // A leaf that is seen at a glancing angle mirrors the sky.
        let sheen = if is_thin { 0.07 * ease(0.3, 1.0, normal.1) } else { 0.0 };
        colour.tint(sky + sun.tint(caught(SUN))) + sun * gloss + sky * sheen
    }
}

/// How much sun gets to a point, through gaps in the crowns above the frame and past what is in it.
fn sunshine(stage: &Stage, at: Vec3) -> f32 {
    let [x, y, _] = stage.sun.axes.map(|axis| axis.dot(at));
    // Gaps that are long in the line of sight add up to distinct beams.
    let slant = at.0 * SUN.1 - at.1 * SUN.0 - 0.1 * at.2;
    let gaps = fractal(slant * 1.3 + 3.0, y * 0.22, 2, 0.6) + 0.36 * noise(x * 2.5, y * 2.5);
    // The crowns close over both ends of the bank, which frames the glade.
    let opening = 0.3 * ease(1.5, 0.0, at.2) - 0.38 * ease(0.6, 1.5, (on_frame(at).0 - 0.1).abs());
    let buried = stage.sun.buried(at);
    ease(-0.15, 0.2, gaps + opening) * (0.92 * ease(0.08, 0.02, buried) + 0.08 / (1.0 + buried))
}
