//! A fixed fractal surface, from -1 to 1: octaves of gradient noise, on a plane that was stirred.
//!
//! The classic field comes from midpoint displacement, which leaves creases along its grid and
//! changes with the frame's size. Noise has neither fault.

use fearless_simd::{Level, dispatch};

use super::{Plasma, grid::Shape, quick_sine::QuickSine};
use crate::{
    effect::Stage,
    hash::Key,
    math::{cos_turns, lerp, round, round_to_int, sin_turns, smoothstep},
    noise::ease,
};

/// The cell of the broadest octave, in shorter sides.
const BROADEST_CELL: f32 = 0.85;
const OCTAVES: u32 = 9;
/// How much finer each octave is than the one before. It is not 2, or their grids would line up.
const LACUNARITY: f32 = 2.07;
/// And how much weaker, at `roughness = 0.5`.
const GAIN: f32 = 0.37;
/// Spreads the sum of the octaves over the whole range.
const CONTRAST: f32 = 3.0;
/// An octave with less weight than this moves no colour by a level.
const FAINTEST: f32 = 0.004;
const STIRS: u32 = 8;
/// How much finer each stir is than the one before.
const STIR_RATIO: f32 = 1.33;
/// How far a stir moves the plane at `swirl = 1`, in its own wavelengths.
const STIR_REACH: f32 = 0.5;
/// Each stir and octave is turned from the last by the golden angle, so that none are parallel.
const TWIST: f32 = 0.381_966;
/// Points that go through all the steps together.
const BLOCK: usize = 256;

/// Slides the plane sideways by a sine of the distance along `heading`, like a comb through marbling ink.
struct Stir {
    /// In turns for each broadest cell.
    heading: [f32; 2],
    phase: f32,
    slide: [f32; 2],
}

struct Octave {
    /// Its x axis, in its own cells for each broadest cell.
    axis: [f32; 2],
    offset: [f32; 2],
    weight: f32,
    key: Key,
}

pub(super) struct Fractal {
    /// The broadest cell, in pixels.
    cell: f32,
    typical_slope: f32,
    stirs: Vec<Stir>,
    octaves: Vec<Octave>,
    simd: Level,
}

impl Fractal {
    pub fn new(plasma: &Plasma, stage: &Stage<'_>) -> Self {
        let cell = BROADEST_CELL * plasma.scale as f32 * stage.pixels_per_side();
        let [stir_key, octave_key] = ["stir", "octave"].map(|purpose| stage.key.named(purpose));
        let vector = |key: Key, index: u32, length: f32| {
            let angle = key.unit(u32::MAX) + TWIST * index as f32;
            [cos_turns(angle) * length, sin_turns(angle) * length]
        };
        let stir = |index| {
            let frequency = 0.45 * libm::powf(STIR_RATIO, index as f32);
            let reach =
                STIR_REACH * plasma.swirl as f32 / frequency * libm::powf(0.88, index as f32);
            let [right, down] = vector(stir_key, index, reach);
            let heading = vector(stir_key, index, frequency);
            Stir { heading, phase: stir_key.unit(index), slide: [-down, right] }
        };

        let fineness = |index| libm::powf(LACUNARITY, index as f32);
        let strength = |index| libm::powf(GAIN, index as f32) * plasma.emphasis(fineness(index));
        let spread = (0..OCTAVES).map(strength).map(|each| each * each).sum::<f32>().sqrt();
        let octave = |index| Octave {
            axis: vector(octave_key, index, fineness(index)),
            offset: [index, !index].map(|index| octave_key.unit(index)),
            // Octaves that the pixels cannot show would only add sparkle.
            weight: CONTRAST * strength(index) / spread
                * smoothstep(2.0, 5.0, cell / fineness(index)),
            key: octave_key.numbered(index.into()),
        };
        let octaves: Vec<_> =
            (0..OCTAVES).map(octave).filter(|each| each.weight > FAINTEST).collect();
        let slopes = (0..OCTAVES).map(|index| strength(index) * fineness(index) / spread / cell);
        Self {
            cell,
            typical_slope: 2.0 * slopes.map(|slope| slope * slope).sum::<f32>().sqrt(),
            stirs: (0..STIRS).map(stir).collect(),
            octaves,
            simd: stage.simd,
        }
    }

    pub fn shape(&self) -> Shape {
        Shape { typical_slope: self.typical_slope, smooth_over: 0.0 }
    }

    pub fn heights(&self, xs: &[f32], y: f32, heights: &mut [f32]) {
        dispatch!(self.simd, _simd => for (xs, heights) in xs.chunks(BLOCK).zip(heights.chunks_mut(BLOCK)) {
            self.block(xs, y, heights);
        });
    }

    #[inline(always)]
    fn block(&self, columns: &[f32], row: f32, heights: &mut [f32]) {
        let (mut xs, mut ys) = ([0.0; BLOCK], [row / self.cell; BLOCK]);
        for (x, column) in xs.iter_mut().zip(columns) {
            *x = column / self.cell;
        }
        for &Stir { heading, phase, slide } in &self.stirs {
            for (x, y) in xs[..columns.len()].iter_mut().zip(&mut ys) {
                let amount = QuickSine::new(1.0).at(phase + *x * heading[0] + *y * heading[1]);
                (*x, *y) = (*x + amount * slide[0], *y + amount * slide[1]);
            }
        }
        heights.fill(0.0);
        for &Octave { axis: [cos, sin], offset, weight, key } in &self.octaves {
            for ((height, x), y) in heights.iter_mut().zip(&xs).zip(&ys) {
                *height += weight
                    * noise(key, offset[0] + x * cos + y * sin, offset[1] + y * cos - x * sin);
            }
        }
        for height in heights {
            *height /= (1.0 + *height * *height).sqrt();
        }
    }
}

/// Gradient noise with cells of 1.
#[inline(always)]
fn noise(key: Key, x: f32, y: f32) -> f32 {
    let (left, top) = (round(x - 0.5), round(y - 0.5));
    let cell = (round_to_int(left) as u32).wrapping_add((round_to_int(top) as u32) << 16);
    let (x, y) = (x - left, y - top);
    let upper = lerp(ramp(key, cell, x, y), ramp(key, cell.wrapping_add(1), x - 1.0, y), ease(x));
    let (cell, below) = (cell.wrapping_add(1 << 16), y - 1.0);
    let lower =
        lerp(ramp(key, cell, x, below), ramp(key, cell.wrapping_add(1), x - 1.0, below), ease(x));
    lerp(upper, lower, ease(y)) / (1_u32 << 31) as f32
}

/// The height of a corner's random ramp, `x` and `y` away from that corner, times 2^31.
#[inline(always)]
fn ramp(key: Key, corner: u32, x: f32, y: f32) -> f32 {
    let bits = key.bits(corner) as i32;
    bits as f32 * x + (bits << 16) as f32 * y
}
