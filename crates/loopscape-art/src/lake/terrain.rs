//! The shape of the mountains, in kilometres: placed summits, branching spurs, then gullies.

use std::f32::consts::TAU;

use rayon::prelude::*;

use super::canvas::FOCAL_LENGTH;
use crate::math::{Vec3, ease, mix};
use crate::noise::{Random, fractal, noise, scatter};

pub const NEAR: f32 = 4.4;
pub const FAR: f32 = 13.0;
const HALF_SPAN: f32 = 7.2;
const SEED: i32 = 4100;
const SKELETON_CELL: f32 = 0.02;
const GULLY_SPACINGS: [f32; 5] = [0.46, 0.23, 0.115, 0.055, 0.027];
/// As a share of the spacing.
const GULLY_DEPTH: f32 = 0.08;

/// Chains of summits and saddles: x and y in the picture, then distance.
#[rustfmt::skip]
const CRESTS: [&[(f32, f32, f32)]; 8] = [
    &[(-0.60, 0.42, 8.2), (-0.46, 0.53, 7.9), (-0.40, 0.585, 7.8), (-0.33, 0.57, 8.0),
      (-0.25, 0.69, 7.9), (-0.20, 0.715, 7.9), (-0.155, 0.70, 8.05), (-0.075, 0.80, 8.0),
      (-0.03, 0.85, 8.0), (0.02, 0.815, 8.2), (0.08, 0.71, 8.5), (0.18, 0.63, 8.8),
      (0.25, 0.635, 8.9), (0.31, 0.665, 8.8), (0.37, 0.56, 9.0), (0.48, 0.46, 9.2),
      (0.6, 0.36, 9.4)],
    &[(-0.03, 0.85, 8.0), (-0.045, 0.76, 7.55), (0.005, 0.67, 7.15), (-0.03, 0.575, 6.7),
      (-0.085, 0.52, 6.25), (-0.06, 0.42, 5.9), (-0.13, 0.31, 5.5), (-0.22, 0.17, 5.1)],
    &[(0.31, 0.665, 8.8), (0.30, 0.55, 8.1), (0.37, 0.47, 7.5), (0.36, 0.37, 7.0),
      (0.5, 0.22, 6.5)],
    &[(-0.40, 0.585, 7.8), (-0.44, 0.48, 7.3), (-0.50, 0.43, 6.8), (-0.48, 0.33, 6.3),
      (-0.6, 0.2, 5.9)],
    &[(-1.45, 0.50, 9.4), (-1.2, 0.56, 9.6), (-1.04, 0.49, 9.8), (-0.92, 0.60, 9.7),
      (-0.86, 0.585, 9.7), (-0.78, 0.645, 9.6), (-0.68, 0.54, 9.9), (-0.56, 0.51, 10.3)],
    &[(-0.78, 0.645, 9.6), (-0.83, 0.5, 9.0), (-0.8, 0.42, 8.5), (-0.9, 0.3, 7.9)],
    &[(0.5, 0.40, 10.6), (0.61, 0.49, 10.5), (0.65, 0.48, 10.5), (0.71, 0.525, 10.3),
      (0.80, 0.41, 10.8), (0.9, 0.37, 11.0)],
    &[(0.85, 0.30, 12.4), (1.02, 0.385, 12.4), (1.2, 0.29, 12.5), (1.4, 0.33, 12.4)],
];

/// A value for every point of the ground.
pub struct Field {
    values: Vec<f32>,
    columns: usize,
    pub cell: f32,
}

impl Field {
    fn new(cell: f32, value: impl Fn(f32, f32) -> f32 + Sync) -> Self {
        let (columns, rows) = ((2.0 * HALF_SPAN / cell) as usize, ((FAR - NEAR) / cell) as usize);
        let at =
            |i| value((i % columns) as f32 * cell - HALF_SPAN, (i / columns) as f32 * cell + NEAR);
        Self { values: (0..columns * rows).into_par_iter().map(at).collect(), columns, cell }
    }

    pub fn at(&self, x: f32, z: f32) -> f32 {
        let rows = self.values.len() / self.columns;
        let x = ((x + HALF_SPAN) / self.cell).clamp(0.0, self.columns as f32 - 1.01);
        let z = ((z - NEAR) / self.cell).clamp(0.0, rows as f32 - 1.01);
        let (column, row) = (x as usize, z as usize);
        let corner = row * self.columns + column;
        let edge = |i: usize| mix(self.values[i], self.values[i + 1], x - column as f32);
        mix(edge(corner), edge(corner + self.columns), z - row as f32)
    }

    /// The rise along x and along z, averaged over `reach` either way.
    pub fn slope(&self, x: f32, z: f32, reach: f32) -> (f32, f32) {
        let rise = |dx, dz| (self.at(x + dx, z + dz) - self.at(x - dx, z - dz)) / (2.0 * reach);
        (rise(reach, 0.0), rise(0.0, reach))
    }

    /// Positive in a hollow about `reach` wide, negative on a rib.
    pub fn hollowness(&self, x: f32, z: f32, reach: f32) -> f32 {
        let pair = |dx, dz| self.at(x + dx, z + dz) + self.at(x - dx, z - dz);
        ((pair(reach, 0.0) + pair(0.0, reach)) / 4.0 - self.at(x, z)) / reach
    }

    /// The altitude below which each point is in shadow, swept in from a sun on the right.
    pub fn shadow_line(&self, sun: Vec3) -> Self {
        let mut line = Self { values: self.values.clone(), ..*self };
        let step = sun * (self.cell / sun.0);
        for column in (0..self.columns - 1).rev() {
            let x = column as f32 * self.cell - HALF_SPAN;
            for row in 0..self.values.len() / self.columns {
                let cast = line.at(x + step.0, row as f32 * self.cell + NEAR + step.2) - step.1;
                let value = &mut line.values[row * self.columns + column];
                *value = value.max(cast);
            }
        }
        line
    }
}

type Ridge = (Vec3, Vec3);

/// Walks a spur downhill from `start`; `heading` is the angle from straight at the viewer.
fn grow_spur(
    ridges: &mut Vec<Ridge>,
    random: &mut Random,
    mut start: Vec3,
    heading: f32,
    steps: u32,
) {
    for remaining in (0..steps).rev() {
        let (sin, cos) = (heading + random.between(-0.5, 0.5)).sin_cos();
        let descent = random.between(0.4, 0.95) + 0.36 * start.1;
        let end = start + Vec3(sin, -descent, -cos) * random.between(0.2, 0.36);
        ridges.push((start, end));
        if remaining > 1 && random.between(0.0, 1.0) < 0.5 {
            let turn = 0.95_f32.copysign(random.between(-1.0, 1.0));
            grow_spur(ridges, random, end, heading + turn, remaining / 2);
        }
        start = end;
    }
}

fn ridges() -> Vec<Ridge> {
    let (mut ridges, mut random) = (Vec::new(), Random(SEED));
    for crest in CRESTS {
        let place = |&(x, y, z): &(f32, f32, f32)| Vec3(x, y, FOCAL_LENGTH) * (z / FOCAL_LENGTH);
        let points: Vec<_> = crest.iter().map(place).collect();
        ridges.extend(points.windows(2).map(|pair| (pair[0], pair[1])));
        for pair in points.windows(2) {
            // Spurs leave a crest that faces the viewer forwards, and any other to either side.
            let run = (pair[1] - pair[0]).unit();
            let aside =
                if run.2 < -0.5 { 1.35_f32.copysign(random.between(-1.0, 1.0)) } else { 0.0 };
            grow_spur(&mut ridges, &mut random, pair[1], aside, 5);
        }
    }
    ridges
}

/// The height of a ridge's flank: a cliff at the top that eases out, as glaciers leave it.
fn flank(&(from, to): &Ridge, x: f32, z: f32) -> f32 {
    let run = Vec3(to.0 - from.0, 0.0, to.2 - from.2);
    let along = Vec3(x - from.0, 0.0, z - from.2).dot(run) / run.dot(run);
    let crest = from.mix(to, along.clamp(0.0, 1.0));
    let distance = ((x - crest.0).powi(2) + (z - crest.2).powi(2)).sqrt();
    crest.1 - 0.66 * distance - 0.95 * distance / (distance + 1.1)
}

/// A wave from -1 to 1 whose ribs run downhill: patches of stripes, blended by phase.
fn gullies(x: f32, z: f32, across: (f32, f32)) -> f32 {
    let (mut cosine, mut sine) = (0.0, 0.0);
    for neighbour in 0..9 {
        let (column, row) =
            (x.round() as i32 + neighbour % 3 - 1, z.round() as i32 + neighbour / 3 - 1);
        let jitter = scatter(column, row);
        let (dx, dz) = (x - column as f32 - 0.4 * jitter.0, z - row as f32 - 0.4 * jitter.1);
        let weight = (1.2 - dx * dx - dz * dz).max(0.0).powi(2);
        if weight > 0.0 {
            let (sin, cos) = (TAU * (dx * across.0 + dz * across.1)).sin_cos();
            (cosine, sine) = (cosine + weight * cos, sine + weight * sin);
        }
    }
    // Sharp ribs and rounded beds, fading out where the patches disagree.
    let strength = cosine.hypot(sine).max(1e-6);
    (1.3 - 2.3 * (0.5 - 0.5 * cosine / strength).max(0.0).sqrt()) * ease(0.0, 0.7, strength)
}

/// The height of the ground, sampled every `cell` kilometres.
pub fn heights(cell: f32) -> Field {
    let ridges = ridges();
    let skeleton = Field::new(SKELETON_CELL, |x, z| {
        ridges.iter().map(|ridge| flank(ridge, x, z)).fold(0.0, f32::max)
    });
    let mut ground = Field::new(cell, |x, z| {
        let bend = |offset: f32| 0.05 * fractal(x * 1.9 + offset, z * 1.9, 5, 0.55);
        let height = skeleton.at(x + bend(3.0), z + bend(40.0));
        // Hard and soft beds make cliffs and ledges.
        let beds = fractal((height + 0.3 * x) * 4.5, x * 0.8 + z, 3, 0.5);
        height
            + (0.016 * beds + 0.025 * fractal(x * 3.0, z * 3.0, 5, 0.42)) * ease(0.0, 0.5, height)
    });
    // Each pass follows the slopes left by the one before, so small gullies branch off large ones.
    for spacing in GULLY_SPACINGS {
        ground = Field::new(cell, |x, z| {
            let height = ground.at(x, z);
            if height < 0.05 {
                return height;
            }
            let (east, north) = ground.slope(x, z, spacing * 0.3);
            let steepness = east.hypot(north).max(0.3);
            let wave = gullies(x / spacing, z / spacing, (north / steepness, -east / steepness));
            let patch = noise(x * 0.4 / spacing, z * 0.4 / spacing) + noise(x * 1.5, z * 1.5);
            let hardness = (1.05 + 0.7 * patch).max(0.35);
            height + wave * spacing * GULLY_DEPTH * hardness * ease(0.3, 1.3, steepness)
        });
    }
    ground
}
