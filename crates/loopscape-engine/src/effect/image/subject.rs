//! Sliding a crop so that it keeps what stands out in a picture.
//!
//! A cell of a coarse grid stands out by how far its colour lies from that of its surroundings.
//! Skylines and figures score; grass and gravel, which average out in a cell, do not.

use crate::{
    assets::Picture,
    canvas::Pixmap,
    geometry::{Region, Size},
    math::smoothstep,
};

/// Cells along each side.
const CELLS: usize = 48;
/// How far a cell's surroundings reach, in cells.
const SURROUND: usize = 7;
/// The interest of a featureless cell, so that a plain picture is cropped about its middle.
const PLAIN_INTEREST: f32 = 1.0;
/// The share of the crop, at each end, in which a subject counts as crowding the edge.
const MARGIN: f32 = 0.18;
/// How much more the top counts than the bottom: better to lose feet than a head.
const TOP_BIAS: f32 = 0.8;
/// Positions tried.
const STEPS: usize = 40;

/// `crop`, moved along the side on which it has room.
pub(super) fn keep_in_view(picture: &dyn Picture, crop: Region) -> Region {
    let glance = picture.glance(Size::new(CELLS, CELLS));
    let (mut by_column, mut by_row) = ([0.0; CELLS], [0.0; CELLS]);
    for (x, y) in (0..CELLS).flat_map(|y| (0..CELLS).map(move |x| (x, y))) {
        let (across, down) = (centre(x), centre(y));
        let centrality = (1.0 - 2.0 * (across - 0.5) * (across - 0.5))
            * (1.0 - 2.0 * (down - 0.5) * (down - 0.5));
        let interest = (PLAIN_INTEREST + contrast(&glance, x, y))
            * centrality
            * (1.0 + TOP_BIAS * (0.5 - down));
        by_column[x] += interest;
        by_row[y] += interest;
    }
    Region { x: best_start(&by_column, crop.width), y: best_start(&by_row, crop.height), ..crop }
}

fn centre(cell: usize) -> f32 {
    (cell as f32 + 0.5) / CELLS as f32
}

/// The squared distance of a cell's colour from the mean around it.
fn contrast(glance: &Pixmap, x: usize, y: usize) -> f32 {
    let around = |cell: usize| cell.saturating_sub(SURROUND)..(cell + SURROUND + 1).min(CELLS);
    let mut sums = [0_u32; 4];
    for pixel in around(y).flat_map(|y| &glance.row(y)[around(x)]) {
        sums = std::array::from_fn(|channel| sums[channel] + u32::from(pixel.0[channel]));
    }
    let cells = (around(x).len() * around(y).len()) as f32;
    let differences =
        sums.iter().zip(glance.row(y)[x].0).map(|(&sum, own)| sum as f32 / cells - f32::from(own));
    differences.map(|difference| difference * difference).sum()
}

/// Where a window of `length` holds the most interest, clear of its ends.
fn best_start(interest: &[f32; CELLS], length: f64) -> f64 {
    let score = |start: f64| -> f32 {
        let held = |(cell, interest): (usize, &f32)| {
            let share = (centre(cell) - start as f32) / length as f32;
            // Never quite flat, so that a small subject is drawn toward the middle.
            interest
                * smoothstep(-MARGIN / 2.0, MARGIN, share.min(1.0 - share))
                * (1.0 - 0.2 * (share - 0.5).abs())
        };
        interest.iter().enumerate().map(held).sum()
    };
    let starts = (0..=STEPS).map(|step| (1.0 - length) * step as f64 / STEPS as f64);
    starts.max_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap_or(0.0)
}
