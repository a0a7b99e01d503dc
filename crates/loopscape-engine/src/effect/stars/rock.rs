//! The built-in asteroid: a lumpy, cratered ball, shaded from its own relief.

use crate::{
    canvas::{Pixel, Pixmap},
    geometry::Size,
    hash::Key,
    math::smoothstep,
    noise,
};

const CRATERS: u32 = 34;
const STONE: [f32; 3] = [205.0, 190.0, 174.0];
/// Toward the light, mostly from the viewer, so that it suits the rock at any angle.
const LIGHT: [f32; 3] = [-0.42, -0.32, 0.85];

/// A square picture `side` pixels wide.
pub(super) fn draw(key: Key, side: usize) -> Pixmap {
    let [outline, relief, stain] = ["outline", "relief", "stain"].map(|purpose| key.named(purpose));
    let [crater_x, crater_y, crater_size] =
        ["x", "y", "size"].map(|purpose| key.named("crater").named(purpose));
    let step = 2.0 / side as f32;
    let place = |at: usize| [at % side, at / side].map(|index| (index as f32 + 0.5) * step - 1.0);
    // Under 1 inside the rock.
    let distance = |[x, y]: [f32; 2]| {
        (x * x + 1.6 * y * y).sqrt() / 0.8 + 0.2 * rough(outline, x * 1.1, y * 1.1, 4)
    };

    let height = |at: usize| {
        let ([x, y], distance) = (place(at), distance(place(at)).min(1.0));
        // The surface turns away toward the edge, which squeezes what lies on it.
        let bulge = (1.0 - distance * distance).max(0.0).sqrt();
        let [x, y] = [x, y].map(|at| at * (1.45 - 0.45 * bulge));
        let craters = (0..CRATERS).map(|crater| {
            let size = crater_size.unit(crater);
            let radius = 0.04 + 0.2 * size * size * size;
            let (across, down) =
                (x - crater_x.between(crater, -1.0, 1.0), y - crater_y.between(crater, -0.8, 0.8));
            let out = (across * across + down * down).sqrt() / radius;
            radius * (0.16 * smoothstep(1.6, 0.95, out) - 0.42 * smoothstep(1.05, 0.35, out))
        });
        0.55 * bulge + 0.07 * rough(relief, x * 2.6, y * 2.6, 5) + craters.sum::<f32>()
    };
    let heights: Vec<_> = (0..side * side).map(height).collect();

    let pixel = |at: usize| {
        let slope = |offset: usize| {
            (heights[at.saturating_sub(offset)] - heights[(at + offset).min(heights.len() - 1)])
                / (2.0 * step)
        };
        let ([x, y], across, down) = (place(at), slope(1), slope(side));
        let facing = (across * LIGHT[0] + down * LIGHT[1] + LIGHT[2])
            / (across * across + down * down + 1.0).sqrt();
        let light = (0.14 + 0.86 * facing.max(0.0) * facing.max(0.0).sqrt())
            * (0.86 + 0.2 * rough(stain, x * 3.0, y * 3.0, 4));
        let [red, green, blue] = STONE.map(|level| (level * light) as u8);
        Pixel::from_straight([
            red,
            green,
            blue,
            (255.0 * smoothstep(1.0, 1.0 - 2.5 * step, distance([x, y]))) as u8,
        ])
    };
    Pixmap::from_pixels(Size::new(side, side), (0..side * side).map(pixel).collect())
}

/// Octaves of noise, for `y` above -8.
fn rough(key: Key, x: f32, y: f32, octaves: u64) -> f32 {
    let octave = |octave: u64| {
        let scale = (1 << octave) as f32;
        noise::gradient(key.numbered(octave), x * scale + 0.37, (y + 8.21) * scale, i32::MAX)
            / scale
    };
    (0..octaves).map(octave).sum()
}
