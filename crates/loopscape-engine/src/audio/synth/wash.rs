//! Turbulence, and events too many to tell apart: noise in bands that move and swell.
//!
//! Each band has two filters in a row for each ear: with one, the skirts of the low bands bury all fine
//! detail in hiss. The bands run side by side in one vector. The noise is a function of the place in
//! the track, so filters that first run over its end carry on into its start.

use fearless_simd::{dispatch, f32x16, prelude::*};

use super::RATE;
use super::resonator::Tuning;
use super::track::Track;
use crate::hash::Key;

/// Bands in a wash.
pub const BANDS: usize = 8;
const LANES: usize = 2 * BANDS;
/// Samples between looks at the bands: 5 ms.
const BLOCK: usize = 240;
/// Half a second, in which the sharpest band forgets its start.
const WARM_UP_BLOCKS: usize = 100;

/// Each block reads from a random place in this much noise, which is far cheaper than making its own.
const NOISE: usize = 1 << 17;

/// One band at one moment.
#[derive(Clone, Copy)]
pub struct Band {
    pub hertz: f32,
    /// The pitch over each filter's bandwidth.
    pub quality: f32,
    /// The root mean square in the left and the right ear.
    pub gains: [f32; 2],
}

impl Band {
    /// A band as loud in both ears.
    pub fn even(hertz: f32, quality: f32, gain: f32) -> Self {
        Self { hertz, quality, gains: [gain; 2] }
    }
}

/// Adds the bands that `bands_at` gives for each time. `likeness` is the ears' correlation, from 0 to 1.
pub fn add(track: &mut Track, key: Key, likeness: f32, bands_at: impl Fn(f32) -> [Band; BANDS]) {
    let blocks = track.channels[0].len() / BLOCK;
    let (sum, difference) = (((1.0 + likeness) / 2.0).sqrt(), ((1.0 - likeness) / 2.0).sqrt());
    let (own, other) = ((sum + difference) / 2f32.sqrt(), (sum - difference) / 2f32.sqrt());
    let noise: Vec<f32> = (0..NOISE as u32).map(|index| key.unit(index) - 0.5).collect();
    let mut filters = Filters::default();
    let mut output = [[0.0; 4]; BLOCK];
    for step in blocks - WARM_UP_BLOCKS..2 * blocks {
        let start = step % blocks * BLOCK;
        let bands = bands_at(start as f32 / RATE);
        let noise =
            &noise[(key.named("offsets").bits(start as u32) as usize) % (NOISE - LANES * BLOCK)..];
        dispatch!(track.level, simd => filters.run(simd, noise, &bands, &mut output));
        if step >= blocks {
            let [left, right] =
                track.channels.each_mut().map(|channel| &mut channel[start..start + BLOCK]);
            for ((left, right), lanes) in left.iter_mut().zip(right).zip(&output) {
                let ears = [lanes[0] + lanes[2], lanes[1] + lanes[3]];
                *left += own * ears[0] + other * ears[1];
                *right += own * ears[1] + other * ears[0];
            }
        }
    }
}

/// Two [`Resonator`](super::resonator::Resonator)s in each lane: even lanes for the left ear.
#[derive(Default)]
struct Filters {
    band: [[f32; LANES]; 2],
    low: [[f32; LANES]; 2],
    gain: [f32; LANES],
}

impl Filters {
    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        noise: &[f32],
        bands: &[Band; BANDS],
        output: &mut [[f32; 4]; BLOCK],
    ) {
        let [mut keep, mut feed, mut step, mut target] = [[0.0; LANES]; 4];
        for (index, band) in bands.iter().enumerate() {
            let tuning = Tuning::new(band.hertz, band.quality);
            // Undoes the filters' gain for noise, and the noise's own variance of a twelfth.
            let norm = (24.0 / (tuning.feed * band.quality)).sqrt() / band.quality;
            for (lane, gain) in (2 * index..).zip(band.gains) {
                (keep[lane], feed[lane], step[lane]) =
                    (tuning.keep, tuning.feed, 2.0 * tuning.step);
                target[lane] = gain * norm;
            }
        }

        let keep = f32x16::from_slice(simd, &keep);
        let feed = f32x16::from_slice(simd, &feed);
        let step = f32x16::from_slice(simd, &step);
        let mut band =
            [f32x16::from_slice(simd, &self.band[0]), f32x16::from_slice(simd, &self.band[1])];
        let mut low =
            [f32x16::from_slice(simd, &self.low[0]), f32x16::from_slice(simd, &self.low[1])];
        let mut gain = f32x16::from_slice(simd, &self.gain);
        let ramp = (f32x16::from_slice(simd, &target) - gain) * (1.0 / BLOCK as f32);
        for (output, noise) in output.iter_mut().zip(noise.as_chunks::<LANES>().0) {
            let mut passed = f32x16::from_slice(simd, noise);
            for (band, low) in band.iter_mut().zip(&mut low) {
                passed = keep * *band + feed * (passed - *low);
                *band = passed + passed - *band;
                *low += step * passed;
            }
            gain += ramp;
            let (lower, upper) = (passed * gain).split();
            let (lower, upper) = (lower + upper).split();
            *output = (lower + upper).into();
        }
        *self = Self { band: band.map(Into::into), low: low.map(Into::into), gain: target };
    }
}
