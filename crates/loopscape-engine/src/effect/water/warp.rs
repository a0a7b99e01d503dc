//! Sampling a picture along a wavy line: the inner loop of natural water.

use fearless_simd::{i8x32, i16x16, prelude::*, u16x16, u32x8, u64x4};

use crate::{
    canvas::{
        Pixel,
        lanes::{self, LANES, Packed, Wide},
    },
    math::{min, round_to_int},
};

/// Pixels between the points at which the waves are worked out. Perspective stretches waves
/// sideways, so that straight lines between these points do not show.
pub(super) const NODE_SPACING: usize = LANES;

/// Spans that go through the sampling loops together: few enough to stay in the first-level cache.
const BLOCK: usize = 32;

/// The upper left, lower left, upper right and lower right pixel around a point.
type Quad = [[Pixel; 2]; 2];

/// A picture in which each pixel is stored with the one below it, so that the four around any
/// point are one load.
pub(super) struct Stacked {
    pub stride: usize,
    pub pixels: Vec<[Pixel; 2]>,
}

/// Where one row of water looks, at each node.
pub(super) struct Nodes {
    /// The source column. It must leave a column to its right.
    pub x: Vec<f32>,
    /// The source row.
    pub y: Vec<f32>,
    /// Levels to add to each colour, from -127 to 127.
    pub light: Vec<f32>,
    // For the span from each node to the next. Positions and light are in 256ths.
    /// The whole part of its first position, as an offset in the source.
    origins: Vec<u32>,
    /// The rest of that position, and its gain from pixel to pixel: x in the low half, y in the high.
    starts: Vec<u32>,
    steps: Vec<u32>,
    /// Its first light in the low half, and that light's gain in the high.
    lights: Vec<u32>,
    /// For each pixel of a block: the offset of its quad, and the quad, beside that of the pixel four on.
    offsets: [[u32; LANES]; BLOCK],
    quads: [[[Quad; 2]; 4]; BLOCK],
}

impl Nodes {
    pub fn new(count: usize) -> Self {
        let ([x, y, light], [origins, starts, steps, lights]) =
            ([(); 3].map(|()| vec![0.0; count]), [(); 4].map(|()| vec![0; count]));
        Self {
            x,
            y,
            light,
            origins,
            starts,
            steps,
            lights,
            offsets: [[0; LANES]; BLOCK],
            quads: bytemuck::Zeroable::zeroed(),
        }
    }

    /// Fills `out` from `source`. As one loop it waits on its own loads, and takes a third longer.
    #[inline(always)]
    pub fn sample<S: Simd>(&mut self, simd: S, source: &Stacked, out: &mut [Pixel]) {
        self.make_spans(out.len().div_ceil(LANES), source.stride as u32);
        let pixels = source.pixels.as_slice();
        let strides: i16x16<S> = u32x8::splat(simd, 1 | (source.stride as u32) << 16).bitcast();
        for (block, out) in out.chunks_mut(BLOCK * LANES).enumerate() {
            let [origins, starts, steps, lights]: [&[u32; BLOCK]; 4] = [
                &self.origins.as_chunks().0[block],
                &self.starts.as_chunks().0[block],
                &self.steps.as_chunks().0[block],
                &self.lights.as_chunks().0[block],
            ];
            let spans = out.len().div_ceil(LANES).min(BLOCK);
            for span in 0..spans {
                let wholes = along(simd, starts[span], steps[span]) >> 8;
                (wholes.pairwise_dot_product(strides).cast_unsigned() + origins[span])
                    .store_slice(&mut self.offsets[span]);
            }
            for (quads, offsets) in self.quads[..spans].iter_mut().zip(&self.offsets) {
                for (lane, &offset) in offsets.iter().enumerate() {
                    quads[lane % 4][lane / 4]
                        .copy_from_slice(&pixels[offset as usize..offset as usize + 2]);
                }
            }
            lanes::update(
                simd,
                out,
                #[inline(always)]
                |at, _| {
                    let span = at / LANES % BLOCK;
                    let fractions = (along(simd, starts[span], steps[span]) & 0xff).bitcast();
                    lit(bilinear(corners(simd, &self.quads[span]), fractions), lights[span])
                },
            );
        }
    }

    #[inline(always)]
    fn make_spans(&mut self, spans: usize, stride: u32) {
        let (xs, ys, light) =
            (&self.x[..spans + 1], &self.y[..spans + 1], &self.light[..spans + 1]);
        let (origins, starts) = (&mut self.origins[..spans], &mut self.starts[..spans]);
        let (steps, lights) = (&mut self.steps[..spans], &mut self.lights[..spans]);
        for span in 0..spans {
            let ((x, x_step), (y, y_step)) =
                (line(xs[span], xs[span + 1]), line(ys[span], ys[span + 1]));
            let (light, light_step) = line(light[span], light[span + 1]);
            origins[span] = (y >> 8).wrapping_mul(stride).wrapping_add(x >> 8);
            starts[span] = (x & 0xff) | (y & 0xff) << 16;
            steps[span] = (x_step & 0xffff) | y_step << 16;
            lights[span] = (light.wrapping_add(128) & 0xffff) | light_step << 16;
        }
    }
}

/// The start and the step, in 256ths, of a span's line. It never passes `to`, and it moves less
/// than 16 bits can hold.
#[inline(always)]
fn line(from: f32, to: f32) -> (u32, u32) {
    let [from, to] = [fixed(from), fixed(to)];
    (from as u32, ((to - from).clamp(-32_000, 32_000) / LANES as i32) as u32)
}

#[inline(always)]
fn fixed(value: f32) -> i32 {
    round_to_int(min(value * 256.0, 4_194_303.0))
}

/// `start + step * lane` for both halves of each lane.
#[inline(always)]
fn along<S: Simd>(simd: S, start: u32, step: u32) -> i16x16<S> {
    let lanes = i16x16::from_slice(simd, &[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7]);
    u32x8::splat(simd, step).bitcast::<i16x16<S>>() * lanes
        + u32x8::splat(simd, start).bitcast::<i16x16<S>>()
}

/// Each corner of eight quads, as a vector.
#[inline(always)]
fn corners<S: Simd>(simd: S, quads: &[[Quad; 2]; 4]) -> [Packed<S>; 4] {
    let quads: &[[Pixel; LANES]; 4] = bytemuck::cast_ref(quads);
    let (a, b) = deinterleave_halves(lanes::load(simd, &quads[0]), lanes::load(simd, &quads[1]));
    let (c, d) = deinterleave_halves(lanes::load(simd, &quads[2]), lanes::load(simd, &quads[3]));
    let ((first, third), (second, fourth)) = (deinterleave_halves(a, c), deinterleave_halves(b, d));
    [first, second, third, fourth]
}

/// Deinterleaves each half of two vectors on its own. The second shuffle undoes the part of the
/// first that crosses halves, and the compiler drops both.
#[inline(always)]
fn deinterleave_halves<S: Simd>(a: u32x8<S>, b: u32x8<S>) -> (u32x8<S>, u32x8<S>) {
    let (even, odd) = a.deinterleave(b);
    (swap_middle_quarters(even), swap_middle_quarters(odd))
}

#[inline(always)]
fn swap_middle_quarters<S: Simd>(vector: u32x8<S>) -> u32x8<S> {
    let quarters: u64x4<S> = vector.bitcast();
    u64x4::from_slice(vector.simd, &[quarters[0], quarters[2], quarters[1], quarters[3]]).bitcast()
}

#[inline(always)]
fn bilinear<S: Simd>(corners: [Packed<S>; 4], fractions: u32x8<S>) -> Packed<S> {
    let (right, down) = (lanes::factors(fractions & 0xffff), lanes::factors(fractions >> 16));
    let both = (right * down) >> 8;
    let neither = u16x16::splat(fractions.simd, 256) + both - right - down;
    let [upper_left, lower_left, upper_right, lower_right] = corners;
    Wide::splat(fractions.simd, 128)
        .plus(Wide::new(upper_left), neither)
        .plus(Wide::new(upper_right), right - both)
        .plus(Wide::new(lower_left), down - both)
        .plus(Wide::new(lower_right), both)
        .pack_high()
}

/// Adds a span's light to each colour. Adding, unlike scaling, also shows the waves in dark water.
#[inline(always)]
fn lit<S: Simd>(pixels: Packed<S>, light: u32) -> Packed<S> {
    let simd = pixels.simd;
    let factors: i16x16<S> =
        u32x8::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7].map(|lane| 1 | lane << 16)).bitcast();
    let light = u32x8::splat(simd, light)
        .bitcast::<i16x16<S>>()
        .pairwise_dot_product(factors)
        .cast_unsigned()
        & 0xff00;
    let light: i8x32<S> = (light | (light >> 8) | (light << 8)).bitcast();
    // Flipping the top bit lets a signed addition saturate at 0 and 255.
    let signed: i8x32<S> = (pixels ^ 0x8080_8080).bitcast();
    lanes::limit_to_alpha(signed.saturating_add(light).bitcast::<Packed<S>>() ^ 0x8080_8080)
}
