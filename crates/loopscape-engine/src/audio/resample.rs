//! Band-limited resampling: a Kaiser-windowed sinc, 80 dB down by the lower of the two Nyquist rates.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};

/// Positions in a source are in this many parts of a sample.
pub(super) const ONE: u64 = 1 << 32;
/// Taps when the rate is not lowered.
const TAPS: f64 = 48.0;
/// The middle of the transition band, as a share of the lower rate.
const CUTOFF: f64 = 0.448;
const KAISER_BETA: f64 = 7.9;
const LANES: usize = 8;

/// The filter for steps of up to some number of source samples.
pub(super) struct Kernel {
    taps: usize,
    phase_bits: u32,
    /// For each phase and vector of taps: the weights, and their gain to the next phase.
    weights: Vec<[[f32; LANES]; 2]>,
    simd: Level,
}

impl Kernel {
    pub fn new(longest_step: f64, simd: Level) -> Self {
        let stretch = longest_step.max(1.0);
        let taps = ((TAPS * stretch).ceil() as usize).next_multiple_of(LANES);
        // A stretched filter is smoother, and needs fewer phases.
        let phase_bits = 7 - (stretch as u32).ilog2().min(5);
        let row = |phase: usize| -> Vec<f64> {
            let offset = |tap: usize| {
                tap as f64 + 1.0 - taps as f64 / 2.0 - phase as f64 / f64::from(1 << phase_bits)
            };
            let weights: Vec<_> = (0..taps).map(|tap| weight(offset(tap) / stretch)).collect();
            let total: f64 = weights.iter().sum();
            weights.iter().map(|weight| weight / total).collect()
        };
        let rows: Vec<_> = (0..=1 << phase_bits).map(row).collect();
        let vectors = rows.array_windows().flat_map(|[here, next]| {
            let pairs = here.as_chunks::<LANES>().0.iter().zip(next.as_chunks::<LANES>().0);
            pairs.map(|(here, next)| {
                [
                    here.map(|weight| weight as f32),
                    std::array::from_fn(|at| (next[at] - here[at]) as f32),
                ]
            })
        });
        Self { taps, phase_bits, weights: vectors.collect(), simd }
    }

    /// `count` samples of each of a source's `channels`, from `position` on, `step` apart.
    /// `read(channel, first, out)` fills `out` with the source's samples from `first`.
    pub fn resample(
        &self,
        channels: usize,
        (position, step): (u64, u64),
        count: usize,
        read: impl Fn(usize, i64, &mut [f32]),
    ) -> Vec<Vec<f32>> {
        let is_copy = step == ONE && position % ONE == 0;
        let (lead, length) = if is_copy {
            (0, count)
        } else {
            (self.taps / 2 - 1, (count as u64 * step / ONE) as usize + self.taps + 1)
        };
        let mut sources = vec![vec![0.0; length]; channels];
        for (channel, source) in sources.iter_mut().enumerate() {
            read(channel, (position / ONE) as i64 - lead as i64, source);
        }
        if is_copy {
            return sources;
        }
        let start = position % ONE;
        dispatch!(self.simd, simd => match &sources[..] {
            [left, right] => self.filter(simd, [left, right], start, step, count).into(),
            _ => self.filter(simd, [&sources[0]], start, step, count).into(),
        })
    }

    #[inline(always)]
    fn filter<S: Simd, const N: usize>(
        &self,
        simd: S,
        sources: [&[f32]; N],
        start: u64,
        step: u64,
        count: usize,
    ) -> [Vec<f32>; N] {
        let (vectors, mut out) = (self.taps / LANES, [(); N].map(|()| vec![0.0; count]));
        for index in 0..count {
            let position = start + index as u64 * step;
            let (first, fraction) = ((position / ONE) as usize, position as u32);
            let between = ((fraction << self.phase_bits) >> 8) as i32 as f32 / (1 << 24) as f32;
            let weights =
                &self.weights[(fraction >> (32 - self.phase_bits)) as usize * vectors..][..vectors];
            let mut sums = [f32x8::splat(simd, 0.0); N];
            let mut windows: [&[[f32; LANES]]; N] = [&[]; N];
            for (window, source) in windows.iter_mut().zip(sources) {
                *window = &source[first..].as_chunks().0[..vectors];
            }
            for (vector, [weight, gain]) in weights.iter().enumerate() {
                let weight =
                    f32x8::from_slice(simd, gain) * between + f32x8::from_slice(simd, weight);
                for (sum, window) in sums.iter_mut().zip(windows) {
                    *sum += f32x8::from_slice(simd, &window[vector]) * weight;
                }
            }
            for (out, sum) in out.iter_mut().zip(sums) {
                out[index] = total(sum);
            }
        }
        out
    }
}

/// The sum of the lanes, in an order that no SIMD level changes.
#[inline(always)]
fn total<S: Simd>(lanes: f32x8<S>) -> f32 {
    let (low, high) = lanes.split();
    let [a, b, c, d] = (low + high).to_array();
    (a + c) + (b + d)
}

/// The filter at `offset` samples of the lower rate.
fn weight(offset: f64) -> f64 {
    let inside = 1.0 - (2.0 * offset / TAPS) * (2.0 * offset / TAPS);
    let angle = std::f64::consts::TAU * CUTOFF * offset;
    let sinc = if angle == 0.0 { 1.0 } else { libm::sin(angle) / angle };
    if inside > 0.0 { sinc * (bessel_i0(KAISER_BETA * inside.sqrt()) - 1.0) } else { 0.0 }
}

fn bessel_i0(x: f64) -> f64 {
    let terms = (1..24).scan(1.0, |term, order| {
        *term *= x / 2.0 / f64::from(order);
        Some(*term * *term)
    });
    1.0 + terms.sum::<f64>()
}
