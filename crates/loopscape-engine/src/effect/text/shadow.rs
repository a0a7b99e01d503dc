//! A soft shadow: three box blurs each way, which come close to a Gaussian.

use crate::geometry::Size;

const PASSES: usize = 3;

/// How far a blur of `deviation` pixels spreads.
pub(super) fn reach(deviation: f32) -> f32 {
    PASSES as f32 * (deviation + 1.0)
}

/// `coverage` blurred by `deviation` pixels and moved down by `offset`.
pub(super) fn cast(coverage: &[f32], size: Size, deviation: f32, offset: f32) -> Vec<f32> {
    let mut shadow = coverage.to_vec();
    let mut line = Vec::new();
    for row in shadow.chunks_mut(size.width) {
        blur(row, deviation, 0.0);
    }
    for x in 0..size.width {
        line.clear();
        line.extend(shadow[x..].iter().step_by(size.width));
        blur(&mut line, deviation, offset);
        shadow[x..]
            .iter_mut()
            .step_by(size.width)
            .zip(&line)
            .for_each(|(level, blurred)| *level = *blurred);
    }
    shadow
}

/// Boxes of any width and offset, from running totals, so that a shadow scales smoothly with the frame.
fn blur(line: &mut [f32], deviation: f32, offset: f32) {
    let half = deviation.max(0.5);
    let mut totals = vec![0.0; line.len() + 2];
    for shift in [offset, 0.0, 0.0] {
        for (at, level) in line.iter().chain(&[0.0]).enumerate() {
            totals[at + 1] = totals[at] + level;
        }
        let end = line.len() as f32;
        let total = |at: f32| {
            let (at, whole) = (at.clamp(0.0, end), at.clamp(0.0, end) as usize);
            crate::math::lerp(totals[whole], totals[whole + 1], at - whole as f32)
        };
        for (at, level) in line.iter_mut().enumerate() {
            let centre = at as f32 + 0.5 - shift;
            *level = (total(centre + half) - total(centre - half)) / (2.0 * half);
        }
    }
}
