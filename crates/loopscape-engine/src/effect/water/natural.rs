//! Water that is sampled pixel by pixel: turns the surface's slope into where each pixel looks.

use fearless_simd::{Level, Simd, dispatch};

use super::{
    Mode, Pool, Style, Water,
    classic::Sine,
    clearance::{self, UNBOUNDED},
    source::Source,
    warp::{NODE_SPACING, Nodes},
    waves::{self, NODE_BLOCK, SLOPE_UNIT, Waves},
};
use crate::{
    canvas::{Band, Pixmap},
    effect::{Effect, Fill, Moment, Motion, Painter, Stage},
    geometry::Rect,
    math::{clamp, max, min},
    time::Ticks,
};

/// How far a typical slope moves a reflection up or down, in frame heights.
const MIRROR_REACH: f32 = 0.0125;
/// The same for a photo's own water, whose texture should sway and not fold.
const RIPPLE_REACH: f32 = 0.0036;
/// Sideways movement as a multiple of vertical, one frame height below the horizon.
const SIDEWAYS: f32 = 1.6;
/// The levels by which a typical slope lightens or darkens the water.
const SHADING: f32 = 5.0;
/// The steepest slopes that matter, as a multiple of a typical one.
const STEEPEST: f32 = 2.5;

enum Surface {
    Waves(Waves),
    Sine(Sine),
}

pub(super) struct Natural {
    pool: Pool,
    surface: Surface,
    source: Source,
    /// The source's rows, when the backdrop never changes.
    still_rows: Option<Pixmap>,
    /// For each node of each row, or for one row that serves for all.
    clearance: Vec<f32>,
    nodes: usize,
    /// Pixels moved, and levels gained, by a typical slope.
    reach: f32,
    shading: f32,
    simd: Level,
}

impl Natural {
    pub fn new(water: &Water, pool: Pool, stage: &mut Stage<'_>) -> Self {
        let reach = if water.mode == Mode::Mirror { MIRROR_REACH } else { RIPPLE_REACH };
        let reach = reach * water.strength as f32 * pool.height;
        let source = Source::new(water, pool, STEEPEST * reach);
        let still_rows = stage.still_backdrop.map(|backdrop| {
            let mut rows = source.blank();
            source.fill(stage.simd, backdrop, &mut rows);
            rows
        });
        let nodes =
            (pool.bounds.size().width.div_ceil(NODE_SPACING) + 1).next_multiple_of(NODE_BLOCK);
        let clearance = match (water.mode, stage.mask) {
            (Mode::Ripple, Some(mask)) => clearance::measure(mask, pool.bounds, nodes),
            _ => vec![UNBOUNDED; nodes],
        };
        let surface = match water.style {
            Style::Natural => Surface::Waves(Waves::new(water, pool, stage)),
            Style::Classic => Surface::Sine(Sine::new(water, stage)),
        };
        let shading = SHADING * (water.shading * water.strength) as f32;
        Self {
            pool,
            surface,
            source,
            still_rows,
            clearance,
            nodes,
            reach,
            shading,
            simd: stage.simd,
        }
    }

    #[inline(always)]
    fn paint<S: Simd>(
        &self,
        simd: S,
        rows: &Pixmap,
        time: Ticks,
        phases: &[i16],
        band: &mut Band<'_>,
    ) {
        let (mut toward, mut across) = (vec![0; self.nodes], vec![0; self.nodes]);
        let mut nodes = Nodes::new(self.nodes);
        for y in band.rect().rows() {
            let (index, distance) = (y - self.pool.bounds.top, (y - self.pool.shore) as f32);
            let mut shift = 0.0;
            match &self.surface {
                Surface::Waves(waves) => {
                    waves.slopes(simd, phases, index, &mut toward, &mut across)
                }
                Surface::Sine(sine) => shift = sine.shift(sine.turns(time), distance).0,
            }
            let clearance = &self.clearance[index * self.nodes % self.clearance.len()..];
            self.aim(distance, shift, [&toward, &across], clearance, &mut nodes);
            nodes.sample(simd, rows, band.row(y));
        }
    }

    /// Works out where the nodes of the row `distance` from the shore look.
    #[inline(always)]
    fn aim(
        &self,
        distance: f32,
        shift: f32,
        slopes: [&[i16]; 2],
        clearance: &[f32],
        nodes: &mut Nodes,
    ) {
        let leverage = waves::leverage(&self.pool, distance) / SLOPE_UNIT;
        let vertical = self.reach * leverage;
        let sideways = vertical * SIDEWAYS * waves::below_horizon(&self.pool, distance);
        let shading = self.shading * (leverage / SLOPE_UNIT).sqrt();
        let last_column = self.pool.bounds.size().width.next_multiple_of(NODE_SPACING) as f32;
        let source = self.source;

        let count = self.nodes;
        let (toward, across, clearance) =
            (&slopes[0][..count], &slopes[1][..count], &clearance[..count]);
        let (xs, ys, lights) =
            (&mut nodes.x[..count], &mut nodes.y[..count], &mut nodes.light[..count]);
        for node in 0..count {
            let slope = f32::from(toward[node]);
            let down = eased_within(shift + slope * vertical, clearance[node]);
            let aside = eased_within(
                f32::from(across[node]) * sideways,
                max(clearance[node] - NODE_SPACING as f32, 0.0),
            );
            xs[node] =
                256.0 * clamp((node as i32 * NODE_SPACING as i32) as f32 + aside, 0.0, last_column);
            // A ray that would dip under the shore bounces off the next wave and comes back up.
            ys[node] = 256.0 * source.row_at(min((distance + down).abs(), source.farthest));
            lights[node] = clamp(-slope * shading, -127.0, 127.0);
        }
    }
}

/// Nearly `shift` when that is small, and never as much as `room`.
#[inline(always)]
fn eased_within(shift: f32, room: f32) -> f32 {
    shift * (room / (room + shift.abs() + 1e-3))
}

impl Effect for Natural {
    fn bounds(&self) -> Rect {
        self.pool.bounds
    }

    fn painter<'a>(&'a self, moment: Moment<'a>) -> Painter<'a> {
        let (time, backdrop) = (moment.time, moment.backdrop());
        let rows = self.still_rows.as_ref().unwrap_or_else(|| {
            let rows = moment.scratch.get(|| self.source.blank());
            self.source.fill(self.simd, backdrop, rows);
            rows
        });
        let phases = match &self.surface {
            Surface::Waves(waves) => waves.phases(time),
            Surface::Sine(_) => Vec::new(),
        };
        Box::new(
            move |band| dispatch!(self.simd, simd => self.paint(simd, rows, time, &phases, band)),
        )
    }

    fn motion(&self) -> Motion {
        Motion::ReadsBackdrop
    }

    fn fill(&self) -> Fill {
        Fill::Replace
    }
}
