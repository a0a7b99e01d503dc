//! The classic fire: 8-bit heat in square cells, 200 to the frame's height, through a palette.
//!
//! The original names no fuel and no cooling. The fuel here is random. The filter's division
//! truncates, which cools a little; a flat loss on top of that sets the height.

use fearless_simd::{Level, dispatch};

use super::{
    Fire,
    embers::Embers,
    fuel::Bed,
    heat::{Furnace, HIDDEN_ROWS, Heat, RISE_A_STEP},
};
use crate::{
    canvas::{Blend, Pixel},
    effect::{Effect, Moment, Painter, Stage},
    geometry::Rect,
    palette::Palette,
    particles::Dots,
};

const CELLS_PER_HEIGHT: f32 = 200.0;
const MOST_COLUMNS: f32 = 2048.0;
const STEPS_A_SECOND: f64 = 30.0;
const CYCLE_HERTZ: f64 = 0.1;
/// The share of fuel cells that burn, at 255, in a step; the others are cold.
const BURNING_SHARE: f32 = 0.7;
/// Fuel changes in patches of this many cells and steps. Finer noise is averaged away at once.
const PATCH_COLUMNS: usize = 8;
const PATCH_STEPS: usize = 4;
/// What truncation takes in a step, on average.
const TRUNCATION: f32 = 0.375;

pub(super) struct Classic {
    area: Rect,
    /// The frame row under the first visible row of cells, and a cell's side in pixels.
    floor: usize,
    cell: f32,
    furnace: Furnace,
    colors: Vec<Pixel>,
    embers: Embers,
    simd: Level,
}

impl Classic {
    pub fn new(
        fire: &Fire,
        palette: &Palette,
        bed: &Bed<'_>,
        height: f32,
        embers: Embers,
        stage: &mut Stage<'_>,
    ) -> Self {
        let (area, key) = (stage.area, stage.key.named("fuel"));
        let cell = (stage.pixels_per_height() / CELLS_PER_HEIGHT)
            .max(area.size().width as f32 / MOST_COLUMNS);
        let columns = Furnace::columns_for(area.size().width as f32 / cell);
        let rows = ((bed.bottom - area.top) as f32 / cell).ceil() as usize + HIDDEN_ROWS;

        let cycle = stage.period.oscillator(CYCLE_HERTZ);
        let steps = ((STEPS_A_SECOND * fire.speed / cycle.hertz()).round() as usize).max(1);
        stage.adjusted(
            "steps",
            STEPS_A_SECOND * fire.speed,
            steps as f64 * cycle.hertz(),
            " a second",
        );
        let patch = |at: usize| {
            (at / columns / PATCH_STEPS * columns + at % columns / PATCH_COLUMNS) as u32
        };
        let flicker = (0..steps * columns)
            .map(|at| if key.unit(patch(at)) < BURNING_SHARE { 255 } else { 0 });
        let loss = 255.0 * BURNING_SHARE * RISE_A_STEP * cell / height - TRUNCATION;
        let fuel = |column: usize, row: usize| {
            let corner = [
                area.left as f32 + column as f32 * cell,
                bed.bottom as f32 - (row as f32 - HIDDEN_ROWS as f32) * cell,
            ];
            bed.level(corner, [cell; 2], height / 4.0)
        };
        let furnace = Furnace::new(
            [columns, rows],
            cycle,
            fuel,
            flicker.collect(),
            vec![(loss + 0.5) as u16; columns],
        );
        Self {
            area,
            floor: bed.bottom,
            cell,
            furnace,
            colors: fire.colors(palette, 256),
            embers,
            simd: stage.simd,
        }
    }

    fn cell_of(&self, pixels: usize) -> usize {
        ((pixels as f32 + 0.5) / self.cell) as usize
    }
}

impl Effect for Classic {
    fn bounds(&self) -> Rect {
        self.area
    }

    fn painter<'a>(&'a self, moment: Moment<'a>) -> Painter<'a> {
        let (heat, sparks) = moment.scratch.get(<(Heat, Dots)>::default);
        dispatch!(self.simd, simd => self.furnace.burn(simd, moment.time, heat));
        self.embers.place(self.simd, moment.time, sparks);
        let columns: Vec<_> = (0..self.area.size().width).map(|x| self.cell_of(x)).collect();
        Box::new(move |band| {
            let (mut line, mut line_row) = (Vec::new(), None);
            for y in band.rect().within_rows(0..self.floor).rows() {
                let row = self.cell_of(self.floor - 1 - y) + HIDDEN_ROWS;
                if line_row.replace(row) != Some(row) {
                    let cells = &heat.before[Heat::start_of(row, heat.stride)..];
                    line.clear();
                    line.extend(
                        columns.iter().map(|&column| self.colors[usize::from(cells[column])]),
                    );
                }
                Blend::Normal.row(self.simd, &line, band.row(y));
            }
            sparks.paint(self.simd, band);
        })
    }
}
