//! How far each node of masked water may look before it would see something dry.

use super::warp::NODE_SPACING;
use crate::{canvas::Mask, geometry::Rect};

/// For each node of each row of `bounds`: the half-side in pixels of a square about it that is all water.
pub(super) fn measure(mask: &Mask, bounds: Rect, nodes: usize) -> Vec<f32> {
    let edge = mask.edge_level();
    let mut clearance = Vec::with_capacity(nodes * bounds.size().height);
    for y in bounds.rows() {
        let levels = &mask.row(y)[bounds.columns()];
        clearance.extend((0..nodes).map(|node| {
            // A node moves the pixels as far as the next node on either side, and they read one more.
            let first = (node * NODE_SPACING).saturating_sub(NODE_SPACING).min(levels.len());
            let moved = &levels[first..((node + 1) * NODE_SPACING + 1).min(levels.len())];
            if moved.iter().any(|&level| level <= edge) { 0.0 } else { f32::MAX }
        }));
    }
    // A chessboard distance needs one sweep from each end.
    for _ in 0..2 {
        sweep(&mut clearance, nodes);
        clearance.reverse();
    }
    clearance.iter().map(|distance| (distance - 1.0).clamp(0.0, UNBOUNDED)).collect()
}

/// More room than any wave needs.
const UNBOUNDED: f32 = 1e6;

fn sweep(clearance: &mut [f32], nodes: usize) {
    for at in 0..clearance.len() {
        let (row, node) = (at / nodes, at % nodes);
        let mut nearest = clearance[at];
        if node > 0 {
            nearest = nearest.min(clearance[at - 1] + NODE_SPACING as f32);
        }
        if row > 0 {
            nearest = nearest.min(clearance[at - nodes] + 1.0);
        }
        if row >= NODE_SPACING {
            let above = (row - NODE_SPACING) * nodes;
            for beside in [node.saturating_sub(1), (node + 1).min(nodes - 1)] {
                nearest = nearest.min(clearance[above + beside] + NODE_SPACING as f32);
            }
        }
        clearance[at] = nearest;
    }
}
