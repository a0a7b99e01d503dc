//! The slope of a lake's surface, seen in perspective.
//!
//! The surface is a sum of plane waves of many lengths and directions, each moving at the speed that
//! deep water gives it. A point `v` frame heights below the horizon and `u` right of centre lies at
//! `(u / v, FOCAL_LENGTH / v)` camera heights, so along one row every wave is a plain sine. Each row
//! leaves out the waves that are too fine for it to show.

use fearless_simd::{i16x16, prelude::*};

use super::{Pool, Water, warp::NODE_SPACING};
use crate::{
    effect::Stage,
    math::{
        PARABOLIC_PEAK, cos_turns, mul_high, parabolic_sine, phase_steps, sin_turns, smoothstep,
    },
    time::{Oscillator, Ticks},
};

const WAVES: usize = 40;
/// In frame heights.
const FOCAL_LENGTH: f32 = 1.2;
/// How far the horizon is above the shore, in frame heights.
const HORIZON_GAP: f32 = 0.045;
/// The shortest and the longest wave, in camera heights.
const WAVELENGTHS: (f32, f32) = (0.065, 2.6);
/// The rate of a wave one camera height long. Others follow `1 / sqrt(length)`.
const HERTZ: f64 = 0.46;
/// How far waves head away from straight toward the viewer, in turns.
const HEADING_SPREAD: f32 = 0.15;
/// Slopes are integers; this is a typical one.
pub(super) const SLOPE_UNIT: f32 = 1024.0;

/// Nodes worked out at a time. Arrays of nodes are a multiple of this long.
pub(super) const NODE_BLOCK: usize = 64;

/// One wave as one row sees it.
#[derive(Clone, Copy)]
struct Term {
    wave: u8,
    /// At the first node, and the gain to the next, in 65,536ths of a turn.
    phase: i16,
    step: i16,
    amplitude: i16,
}

/// The waves of each row from the top of the pool's bounds: those that head left, then the others.
pub(super) struct Waves {
    clocks: Vec<Oscillator>,
    rows: Vec<[Vec<Term>; 2]>,
}

/// How much the waves at `distance` rows from the shore move the picture, from 0 to 1. Water at an
/// object's foot cannot displace its reflection.
pub(super) fn leverage(pool: &Pool, distance: f32) -> f32 {
    distance / (distance + 2.0 * HORIZON_GAP * pool.height)
}

/// How far below the horizon a row is, in frame heights; also how much sideways slope shows there.
pub(super) fn below_horizon(pool: &Pool, distance: f32) -> f32 {
    (distance + 0.5) / pool.height + HORIZON_GAP
}

impl Waves {
    pub fn new(water: &Water, pool: Pool, stage: &mut Stage<'_>) -> Self {
        let [length_key, heading_key, phase_key, patch_key] =
            ["length", "heading", "phase", "patch"].map(|purpose| stage.key.named(purpose));
        let node_width = NODE_SPACING as f32 / pool.height;
        // Rounding the step errs least if phases are exact at the frame's middle.
        let middle_node =
            (stage.frame.width as f32 / 2.0 - pool.bounds.left as f32) / NODE_SPACING as f32;
        let mut clocks = Vec::new();
        let mut rows = vec![[Vec::new(), Vec::new()]; pool.bounds.size().height];
        for wave in 0..WAVES as u32 {
            let octave = (wave as f32 + length_key.unit(wave)) / WAVES as f32;
            let length = WAVELENGTHS.0
                * libm::powf(WAVELENGTHS.1 / WAVELENGTHS.0, octave)
                * water.scale as f32;
            let hertz = HERTZ * water.speed / f64::from(length).sqrt();
            clocks.push(match wave as usize {
                0 => stage.oscillator("the quickest wave", hertz),
                last if last == WAVES - 1 => stage.oscillator("the slowest wave", hertz),
                _ => stage.period.oscillator(hertz),
            });
            // Golden-ratio steps spread the headings evenly among waves of like length.
            let fan = crate::math::wrap(heading_key.unit(0) + wave as f32 * 0.618_034) * 2.0 - 1.0;
            let (across, toward) =
                (sin_turns(fan * HEADING_SPREAD), cos_turns(fan * HEADING_SPREAD));
            let steepness = (0.55 + 0.75 * sin_turns(octave / 2.0)) * (2.0 / WAVES as f32).sqrt();

            for (y, terms) in pool.bounds.rows().zip(&mut rows) {
                let v = below_horizon(&pool, (y - pool.shore) as f32);
                let away = FOCAL_LENGTH / v;
                let turns_per_row = toward * away / (v * length * pool.height);
                let turns_per_node = across * node_width / (v * length);
                let visible = smoothstep(0.36, 0.1, turns_per_row)
                    * smoothstep(0.34, 0.16, turns_per_node.abs());
                // Breaths of wind: each wave is stronger at some distances than at others.
                let patch = 1.0
                    + 0.45
                        * sin_turns(
                            patch_key.unit(wave)
                                + away / (length * patch_key.between(!wave, 5.0, 11.0)),
                        );
                let amplitude =
                    steepness * visible * patch * SLOPE_UNIT * 65_536.0 / PARABOLIC_PEAK;
                if amplitude >= 32.0 {
                    let step = phase_steps(turns_per_node);
                    let at_middle =
                        phase_key.unit(wave) + crate::math::wrap(toward * away / length);
                    let phase = phase_steps(at_middle - f32::from(step) / 65_536.0 * middle_node);
                    let term = Term {
                        wave: wave as u8,
                        phase,
                        step,
                        amplitude: (amplitude * toward) as i16,
                    };
                    terms[usize::from(across > 0.0)].push(term);
                }
            }
        }
        Self { clocks, rows }
    }

    /// Each wave's phase at `time`.
    pub fn phases(&self, time: Ticks) -> Vec<i16> {
        self.clocks.iter().map(|clock| phase_steps(clock.turns(time))).collect()
    }

    /// The slope at each node of row `index`, in `SLOPE_UNIT`s: that of the waves heading left, and
    /// that of the others. Their sum tilts the water toward the viewer, and their difference sideways.
    #[inline(always)]
    pub fn slopes<S: Simd>(
        &self,
        simd: S,
        phases: &[i16],
        index: usize,
        slopes: &mut [Vec<i16>; 2],
    ) {
        for (terms, slopes) in self.rows[index].iter().zip(slopes) {
            let mut nodes =
                i16x16::from_slice(simd, &std::array::from_fn::<_, 16, _>(|lane| lane as i16));
            for block in slopes.as_chunks_mut::<NODE_BLOCK>().0 {
                let mut sums = [i16x16::splat(simd, 0); NODE_BLOCK / 16];
                for term in terms {
                    let step = i16x16::splat(simd, term.step);
                    let mut phase = nodes * step + term.phase + phases[usize::from(term.wave)];
                    for sum in &mut sums {
                        *sum +=
                            mul_high(parabolic_sine(phase), i16x16::splat(simd, term.amplitude));
                        phase += step << 4;
                    }
                }
                for (sum, slopes) in sums.iter().zip(block.chunks_mut(16)) {
                    sum.store_slice(slopes);
                }
                nodes += NODE_BLOCK as i16;
            }
        }
    }
}
