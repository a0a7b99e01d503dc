//! Sampling a picture along a wavy line: the inner loop of natural water.

use fearless_simd::{f32x8, i8x32, i32x8, prelude::*, u16x16, u32x8, u64x4};

use crate::canvas::{
    Pixel, Pixmap,
    lanes::{self, LANE_OFFSETS, LANES, Packed, Wide},
};

/// Pixels between the points at which the waves are worked out. Perspective stretches waves
/// sideways, so that straight lines between these points do not show.
pub(super) const NODE_SPACING: usize = LANES;

/// Where one row of water looks, at each node.
pub(super) struct Nodes {
    /// The source column, in 256ths. It must leave a column to its right.
    pub x: Vec<f32>,
    /// The source row, in 256ths. It must leave a row below.
    pub y: Vec<f32>,
    /// Levels to add to each colour, from -127 to 127.
    pub light: Vec<f32>,
    spans: Vec<Span>,
}

/// Where the pixels from one node up to the next look.
#[derive(Clone, Copy, Default)]
struct Span {
    /// The upper left of the four source pixels around each.
    offsets: [u32; LANES],
    /// Its bytes, from the lowest: the 256ths to the right, the 256ths down, and the light.
    fractions: [u32; LANES],
}

impl Nodes {
    pub fn new(count: usize) -> Self {
        let zeros = vec![0.0; count];
        Self {
            x: zeros.clone(),
            y: zeros.clone(),
            light: zeros,
            spans: vec![Span::default(); count],
        }
    }

    /// Fills `out` from `source`.
    #[inline(always)]
    pub fn sample<S: Simd>(&mut self, simd: S, source: &Pixmap, out: &mut [Pixel]) {
        let stride = source.size().width;
        let spans = &mut self.spans[..out.len().div_ceil(LANES)];
        // A loop of its own, so that the offsets come from memory: taking them out of a vector is slower.
        let nodes =
            self.x.array_windows().zip(self.y.array_windows()).zip(self.light.array_windows());
        for (span, ((x, y), light)) in spans.iter_mut().zip(nodes) {
            let (x, y, light) = (between(simd, x), between(simd, y), between(simd, light));
            ((y >> 8) * stride as u32 + (x >> 8)).store_slice(&mut span.offsets);
            ((x & 0xff) | ((y & 0xff) << 8) | (light << 16)).store_slice(&mut span.fractions);
        }

        // Four views of one length, so that one bounds check serves for all.
        let (pixels, length) = (source.pixels(), source.pixels().len() - stride - 1);
        let upper = [&pixels[..length], &pixels[1..][..length]];
        let lower = [&pixels[stride..][..length], &pixels[stride + 1..][..length]];
        lanes::update(
            simd,
            out,
            #[inline(always)]
            |at, _| {
                let span = &spans[at / LANES];
                let fractions = u32x8::from_slice(simd, &span.fractions);
                let corners =
                    [pairs(simd, upper, &span.offsets), pairs(simd, lower, &span.offsets)];
                lit(bilinear(corners, fractions), fractions)
            },
        );
    }
}

/// The values at the pixels from one node up to the next.
#[inline(always)]
fn between<S: Simd>(simd: S, &[from, to]: &[f32; 2]) -> u32x8<S> {
    let shares = f32x8::from_slice(simd, &LANE_OFFSETS) / LANES as f32;
    (shares * (f32x8::splat(simd, to) - from) + from).to_int::<i32x8<S>>().cast_unsigned()
}

/// The pixels at `offsets` in two views that lie one pixel apart. Each pair is one load.
#[inline(always)]
fn pairs<S: Simd>(simd: S, [left, right]: [&[Pixel]; 2], offsets: &[u32; LANES]) -> [Wide<S>; 2] {
    let mut loaded = [0_u64; LANES];
    for (pair, &offset) in loaded.iter_mut().zip(offsets) {
        let [left, right] = [left[offset as usize], right[offset as usize]];
        *pair =
            u64::from(u32::from_le_bytes(left.0)) | u64::from(u32::from_le_bytes(right.0)) << 32;
    }
    let first: Packed<S> = u64x4::from_slice(simd, &loaded[..4]).bitcast();
    let (left, right) =
        first.deinterleave(u64x4::from_slice(simd, &loaded[4..]).bitcast::<Packed<S>>());
    [Wide::new(left), Wide::new(right)]
}

#[inline(always)]
fn bilinear<S: Simd>(corners: [[Wide<S>; 2]; 2], fractions: u32x8<S>) -> Packed<S> {
    let (right, down) = (lanes::factors(fractions & 0xff), lanes::factors((fractions >> 8) & 0xff));
    let both = (right * down) >> 8;
    let neither = u16x16::splat(fractions.simd, 256) + both - right - down;
    let [[upper_left, upper_right], [lower_left, lower_right]] = corners;
    Wide::splat(fractions.simd, 128)
        .plus(upper_left, neither)
        .plus(upper_right, right - both)
        .plus(lower_left, down - both)
        .plus(lower_right, both)
        .pack_high()
}

/// Adds the light to each colour. Adding, unlike scaling, also shows the waves in dark water.
#[inline(always)]
fn lit<S: Simd>(pixels: Packed<S>, fractions: u32x8<S>) -> Packed<S> {
    let light = fractions & 0xff_0000;
    let light: i8x32<S> = (light | (light >> 8) | (light >> 16)).bitcast();
    // Flipping the top bit lets a signed addition saturate at 0 and 255.
    let signed: i8x32<S> = (pixels ^ 0x8080_8080).bitcast();
    lanes::limit_to_alpha(signed.saturating_add(light).bitcast::<Packed<S>>() ^ 0x8080_8080)
}
