//! Sampling a picture along a wavy line: the inner loop of natural water.

use fearless_simd::{f32x8, i16x16, i32x8, prelude::*, u32x8, u64x4};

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
    /// The change of brightness, from -127 to 127 256ths.
    pub light: Vec<f32>,
}

impl Nodes {
    pub fn new(count: usize) -> Self {
        Self { x: vec![0.0; count], y: vec![0.0; count], light: vec![0.0; count] }
    }

    /// Fills `out` from `source`.
    #[inline(always)]
    pub fn sample<S: Simd>(&self, simd: S, source: &Pixmap, out: &mut [Pixel]) {
        let stride = source.size().width;
        let lower_rows = &source.pixels()[stride..];
        let upper_rows = &source.pixels()[..lower_rows.len()];
        let nodes =
            self.x.array_windows().zip(self.y.array_windows()).zip(self.light.array_windows());
        for (out, ((x, y), light)) in out.chunks_mut(LANES).zip(nodes) {
            let (x, y) = (between(simd, x), between(simd, y));
            let offsets = ((y >> 8) * stride as u32 + (x >> 8)).to_array();
            let (upper_left, upper_right) = pairs(simd, upper_rows, &offsets);
            let (lower_left, lower_right) = pairs(simd, lower_rows, &offsets);
            let (right, down) = (lanes::factors(x & 0xff), lanes::factors(y & 0xff));
            let upper = Wide::new(upper_left).mix(Wide::new(upper_right), right);
            let lower = Wide::new(lower_left).mix(Wide::new(lower_right), right);
            lanes::store_first(lit(upper.mix(lower, down), between(simd, light) & 0xffff), out);
        }
    }
}

/// The values at the pixels from one node up to the next.
#[inline(always)]
fn between<S: Simd>(simd: S, &[from, to]: &[f32; 2]) -> u32x8<S> {
    let shares = f32x8::from_slice(simd, &LANE_OFFSETS) / LANES as f32;
    (shares * (f32x8::splat(simd, to) - from) + from).to_int::<i32x8<S>>().cast_unsigned()
}

/// The pixels at `offsets`, and those to their right. Each pair is one load.
#[inline(always)]
fn pairs<S: Simd>(simd: S, pixels: &[Pixel], offsets: &[u32; LANES]) -> (Packed<S>, Packed<S>) {
    let mut loaded = [0_u64; LANES];
    for (pair, &offset) in loaded.iter_mut().zip(offsets) {
        let offset = offset as usize;
        *pair = bytemuck::pod_read_unaligned(bytemuck::cast_slice(&pixels[offset..offset + 2]));
    }
    let first: Packed<S> = u64x4::from_slice(simd, &loaded[..4]).bitcast();
    first.deinterleave(u64x4::from_slice(simd, &loaded[4..]).bitcast::<Packed<S>>())
}

/// Brightens or darkens the colour of each pixel by `light` 256ths, a 16-bit signed number.
#[inline(always)]
fn lit<S: Simd>(pixels: Wide<S>, light: u32x8<S>) -> Packed<S> {
    let gains = Wide { red_blue: lanes::factors(light), green_alpha: light.bitcast() };
    let lit = pixels.zip(
        gains,
        #[inline(always)]
        |channel, gain| {
            let channel: i16x16<S> = channel.cast_signed();
            (channel + ((channel * gain.cast_signed() + 128) >> 8)).min(255).cast_unsigned()
        },
    );
    lanes::limit_to_alpha(lit.pack())
}
