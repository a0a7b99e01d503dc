//! Smooth random fields.

use crate::{
    hash::Key,
    math::{lerp, round, round_to_int},
};

/// Gradient noise from about -1 to 1, with features one unit wide. It repeats every `rows` units of
/// `y`, which must lie from 0 up to `rows`.
#[inline(always)]
pub fn gradient(key: Key, x: f32, y: f32, rows: i32) -> f32 {
    let (across, down) = (x - round(x - 0.5), y - round(y - 0.5));
    let (column, row) = (round_to_int(x - 0.5), round_to_int(y - 0.5));
    let upper = if row < 0 {
        rows - 1
    } else if row >= rows {
        0
    } else {
        row
    };
    let lower = if upper + 1 >= rows { 0 } else { upper + 1 };
    let top = lerp(
        slope(key, column, upper, across, down),
        slope(key, column + 1, upper, across - 1.0, down),
        ease(across),
    );
    let bottom = lerp(
        slope(key, column, lower, across, down - 1.0),
        slope(key, column + 1, lower, across - 1.0, down - 1.0),
        ease(across),
    );
    lerp(top, bottom, ease(down))
}

/// The height, at an offset from a lattice point, of that point's random plane.
#[inline(always)]
fn slope(key: Key, column: i32, row: i32, across: f32, down: f32) -> f32 {
    let bits = key.bits(column.wrapping_add(row.wrapping_mul(65_599)) as u32) as i32;
    ((bits >> 16) as f32 * across + (bits << 16 >> 16) as f32 * down) / 18_000.0
}

/// An S-curve whose curvature is also 0 at its ends, so that light does not show the cells.
#[inline(always)]
pub fn ease(t: f32) -> f32 {
    t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_smooth_everywhere_and_across_its_wrap() {
        let at = |x: f32, step: i32| gradient(Key::new(1), x, (step % 300) as f32 / 100.0, 3);
        let mut greatest = 0.0_f32;
        for (x, step) in
            [-2.3, 0.0, 7.9].into_iter().flat_map(|x| (0..300).map(move |step| (x, step)))
        {
            assert!(
                (at(x, step) - at(x, step + 1)).abs() < 0.04
                    && (at(x, step) - at(x + 0.01, step)).abs() < 0.04
            );
            greatest = greatest.max(at(x, step).abs());
        }
        assert!((0.3..1.5).contains(&greatest), "{greatest}");
    }
}
