//! From a surface to each pixel's place on the wheel, in 65,536ths of a turn.
//!
//! Heights and light are worked out at nodes a few pixels apart. Places are interpolated between
//! them, not colours, so the palette's edges stay sharp.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::{
    effect::Stage,
    geometry::Rect,
    math::{lerp, round_to_int},
};

/// The fewest nodes across the frame's shorter side.
const FEWEST_NODES: f32 = 180.0;
/// Rows of nodes are a multiple of this long, so that vector loops leave no remainder.
const NODE_BLOCK: usize = 16;
/// The way that a slope rises when it faces the light, which is above and a little to the left.
const LIGHT: [f32; 2] = [0.4, 0.8];
/// The slope that shines most, as a share of a typical one.
const SHINING_SLOPE: f32 = 0.6;
/// The higher, the narrower the highlights.
const GLOSS: f32 = 6.0;
/// How much more slowly a highlight fades toward steeper slopes, which gives its other side an edge.
const SKEW: f32 = 0.9;
/// How much of the palette the height crosses under full sheen.
const HEIGHT_SHARE: f32 = 0.7;
/// And a highlight, in the lowest and the highest place, where it just reaches the last colour.
const SHINE_SHARES: [f32; 2] = [0.53, 0.29];

/// Fills in the heights, from -1 to 1, at some columns of a row. Both count pixels from the area's corner.
pub(super) type Surface<'a> = &'a dyn Fn(&[f32], f32, &mut [f32]);

/// What the grid must know of a surface.
pub(super) struct Shape {
    /// In heights a pixel.
    pub typical_slope: f32,
    /// The pixels over which it can be taken as flat.
    pub smooth_over: f32,
}

/// How heights become places.
#[derive(Clone, Copy)]
pub(super) struct Shading {
    /// From 0 for the height alone to 1 for satin.
    pub sheen: f32,
    /// Turns of the wheel from the lowest place to the highest.
    pub turns: f32,
}

/// A row of the area's pixels, between two rows of nodes.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    upper: &'a [u16],
    lower: &'a [u16],
    share: i16,
}

impl Row<'_> {
    /// Its places, from the area's column `left`.
    #[inline(always)]
    pub fn places(self, left: usize) -> impl Iterator<Item = u16> {
        let pairs = self.upper[left..].iter().zip(&self.lower[left..]);
        pairs.map(
            #[inline(always)]
            move |(&upper, &lower)| mix(upper, lower, self.share),
        )
    }
}

pub(super) struct Grid {
    area: Rect,
    /// Pixels from node to node: 1, 2, 4 or 8.
    spacing: usize,
    /// The columns of the nodes, and one more for the slope of the last.
    columns: Vec<f32>,
    /// `LIGHT`, scaled for differences between neighbouring nodes.
    light: [f32; 2],
    sheen: f32,
    /// Steps of the wheel from the lowest place to the highest.
    span: f32,
    simd: Level,
}

impl Grid {
    pub fn new(shape: Shape, Shading { sheen, turns }: Shading, stage: &Stage<'_>) -> Self {
        // More turns need closer nodes, since `mix` cannot span a quarter of one.
        let widest =
            (shape.smooth_over / turns.max(1.0)).min(stage.pixels_per_side() / FEWEST_NODES);
        let spacing = 1 << (widest as usize).clamp(1, 8).ilog2();
        let nodes = (stage.area.size().width.div_ceil(spacing) + 2).next_multiple_of(NODE_BLOCK);
        Self {
            area: stage.area,
            spacing,
            columns: (0..nodes).map(|node| (node * spacing) as f32).collect(),
            light: LIGHT.map(|part| part / (shape.typical_slope * spacing as f32)),
            sheen,
            span: turns * 65_536.0,
            simd: stage.simd,
        }
    }

    /// Gives `take` each of the frame's `rows`, with the places of the area's pixels in it.
    pub fn visit(
        &self,
        rows: Range<usize>,
        surface: Surface<'_>,
        take: &mut dyn FnMut(usize, Row<'_>),
    ) {
        let (nodes, width, spacing) = (self.columns.len(), self.area.size().width, self.spacing);
        let [mut heights, mut heights_below] = [(); 2].map(|()| vec![0.0; nodes + 1]);
        let mut node_places = vec![0; nodes];
        let [mut upper, mut lower] = [(); 2].map(|()| vec![0; nodes * spacing]);

        let (start, end) = (rows.start - self.area.top, rows.end - self.area.top);
        let first = start / spacing * spacing;
        surface(&self.columns, first as f32, &mut heights_below[..nodes]);
        for node_y in (first..end + spacing).step_by(spacing) {
            std::mem::swap(&mut heights, &mut heights_below);
            std::mem::swap(&mut upper, &mut lower);
            surface(&self.columns, (node_y + spacing) as f32, &mut heights_below[..nodes]);
            dispatch!(self.simd, _simd => {
                self.shade(&heights, &heights_below, &mut node_places);
                match spacing {
                    1 => lower.copy_from_slice(&node_places),
                    2 => widen::<2>(&node_places, &mut lower),
                    4 => widen::<4>(&node_places, &mut lower),
                    _ => widen::<8>(&node_places, &mut lower),
                }
            });
            for y in node_y.saturating_sub(spacing).max(start)..node_y.min(end) {
                let share = fraction(y % spacing, spacing);
                take(
                    self.area.top + y,
                    Row { upper: &upper[..width], lower: &lower[..width], share },
                );
            }
        }
    }

    #[inline(always)]
    fn shade(&self, heights: &[f32], heights_below: &[f32], places: &mut [u16]) {
        let Self { light, sheen, span, .. } = *self;
        let neighbours = heights[1..].iter().zip(heights_below);
        for ((place, height), (right, below)) in places.iter_mut().zip(heights).zip(neighbours) {
            let level = 0.5 + 0.5 * height;
            let miss = (right - height) * light[0] + (below - height) * light[1] - SHINING_SLOPE;
            let shine = (1.0 + SKEW * miss) / (1.0 + GLOSS * miss * miss);
            let lit = level * HEIGHT_SHARE + shine * lerp(SHINE_SHARES[0], SHINE_SHARES[1], level);
            *place = round_to_int(lerp(level, lit, sheen) * span) as u16;
        }
    }
}

/// Fills in the `SPACING` places from each node toward the next.
#[inline(always)]
fn widen<const SPACING: usize>(nodes: &[u16], places: &mut [u16]) {
    let spans = places.as_chunks_mut::<SPACING>().0.iter_mut();
    for ((span, &from), &to) in spans.zip(nodes).zip(&nodes[1..]) {
        for (offset, place) in span.iter_mut().enumerate() {
            *place = mix(from, to, fraction(offset, SPACING));
        }
    }
}

/// `part / whole` in 32,768ths.
#[inline(always)]
fn fraction(part: usize, whole: usize) -> i16 {
    (part * 32_768 / whole) as i16
}

/// From one place toward another that is less than a quarter turn away.
#[inline(always)]
fn mix(from: u16, to: u16, share: i16) -> u16 {
    let doubled = (to.wrapping_sub(from) << 1) as i16;
    from.wrapping_add(((i32::from(doubled) * i32::from(share)) >> 16) as u16)
}
