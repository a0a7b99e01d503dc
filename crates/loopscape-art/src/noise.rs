//! Repeatable randomness: a number stream and smooth fields.

use crate::math::{Vec3, mix};

/// The golden ratio in 32 bits: its multiples are spread as evenly as any can be.
const GOLDEN: u32 = 0x9E37_79B9;
/// Not a whole number, so that the lattices of octaves never line up.
const OCTAVE_STEP: f32 = 2.07;

/// Two unrelated numbers from -1 to 1 for a lattice point.
pub fn scatter(x: i32, y: i32) -> (f32, f32) {
    let stir = |bits: u32| (bits ^ (bits >> 15)).wrapping_mul(GOLDEN);
    let bits = stir(stir((x as u32).wrapping_mul(0x6C8E_9CF5) ^ (y as u32).wrapping_mul(GOLDEN)));
    let signed = |half: u32| f32::from(half as i16) / 32768.0;
    (signed(bits >> 16), signed(bits ^ (bits >> 13)))
}

/// A stream of random numbers that starts from a seed.
pub struct Random(pub i32);

impl Random {
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_add(1);
        mix(low, high, scatter(self.0, 1).0 * 0.5 + 0.5)
    }

    /// A vector with each part within `reach` of zero.
    pub fn offset(&mut self, reach: f32) -> Vec3 {
        let [x, y, z] = [(); 3].map(|()| self.between(-reach, reach));
        Vec3(x, y, z)
    }
}

/// Gradient noise with features one unit across, roughly from -1 to 1.
pub fn noise(x: f32, y: f32) -> f32 {
    // Casts, because `floor` is a library call on baseline x86-64.
    let (column, row) = (x as i32 - i32::from(x < 0.0), y as i32 - i32::from(y < 0.0));
    let (x, y) = (x - column as f32, y - row as f32);
    let corner = |right: i32, up: i32| {
        let slope = scatter(column + right, row + up);
        slope.0 * (x - right as f32) + slope.1 * (y - up as f32)
    };
    let fade = |share: f32| share * share * (3.0 - 2.0 * share);
    let edge = |up| mix(corner(0, up), corner(1, up), fade(x));
    1.7 * mix(edge(0), edge(1), fade(y))
}

/// Octaves of noise, each `roughness` times as strong as the last and turned against it.
pub fn fractal(mut x: f32, mut y: f32, octaves: u32, roughness: f32) -> f32 {
    let (mut sum, mut strength) = (0.0, 1.0);
    for _ in 0..octaves {
        sum += strength * noise(x, y);
        (x, y) = ((0.8 * x - 0.6 * y) * OCTAVE_STEP + 5.3, (0.6 * x + 0.8 * y) * OCTAVE_STEP + 1.7);
        strength *= roughness;
    }
    sum
}

/// Fractal noise for a rock face. It is laid on a steep plane so that cliffs do not stretch it.
pub fn on_cliff(point: Vec3, across: f32, up: f32, octaves: u32) -> f32 {
    fractal(point.0 * across, (point.1 + 0.45 * point.2) * up, octaves, 0.62)
}

/// Fractal noise that fills space, from three planes that lie askew.
pub fn solid(Vec3(x, y, z): Vec3, octaves: u32) -> f32 {
    let plane = |across, up| fractal(across, up, octaves, 0.6);
    0.6 * (plane(x + 0.3 * z, y) + plane(y + 0.3 * x + 17.0, z) + plane(z + 0.3 * y + 41.0, x))
}

/// One of the uneven blocks, a unit each way, that lie in rows as bricks do.
pub struct Block {
    /// How far the point is from the block's nearer end, and from its nearer side.
    pub inset: (f32, f32),
    /// Two numbers from -1 to 1 that are the block's own.
    pub character: (f32, f32),
}

impl Block {
    /// `disorder`, from 0 to 0.5, is how far a joint may stray.
    pub fn at(x: f32, y: f32, disorder: f32) -> Self {
        let row = y.floor() as i32;
        let x = x + 0.5 * row as f32 + 2.0 * disorder * scatter(row, 77).0;
        let joint = |column: i32| column as f32 + disorder * scatter(column, row).1;
        let column = x.round() as i32 - i32::from(x < joint(x.round() as i32));
        let inset = ((x - joint(column)).min(joint(column + 1) - x), (y - y.round()).abs());
        Self { inset, character: scatter(column + 500, row) }
    }
}
