//! Randomness without state: a value is a hash of a key and an index.

/// Names one stream of random values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(u64);

impl Key {
    /// The root of all of a scene's streams.
    pub const fn new(seed: u64) -> Self {
        Self(0).numbered(seed)
    }

    /// An unrelated stream for the layer or purpose `name`.
    pub fn named(self, name: &str) -> Self {
        name.bytes().fold(self.numbered(name.len() as u64), |key, byte| key.numbered(byte.into()))
    }

    /// An unrelated stream for item `number`.
    pub const fn numbered(self, number: u64) -> Self {
        let mut bits = (self.0.rotate_left(23) ^ number).wrapping_add(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ (bits >> 31))
    }

    /// The stream's 32 bits at `index`. Only 32-bit operations, so that loops over it vectorise.
    #[inline(always)]
    pub fn bits(self, index: u32) -> u32 {
        let mut bits = index.wrapping_mul(0x9e37_79b9).wrapping_add(self.0 as u32);
        bits = (bits ^ (bits >> 16)).wrapping_mul(0x21f0_aaad) ^ (self.0 >> 32) as u32;
        bits = (bits ^ (bits >> 15)).wrapping_mul(0x735a_2d97);
        bits ^ (bits >> 15)
    }

    /// Uniform from 0 up to 1.
    #[inline(always)]
    pub fn unit(self, index: u32) -> f32 {
        (self.bits(index) >> 8) as i32 as f32 / (1 << 24) as f32
    }

    /// Uniform from `low` up to `high`.
    #[inline(always)]
    pub fn between(self, index: u32, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit(index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Chi-square of pairs over a 16x16 grid: 255 give or take 23 when they are independent.
    fn chi_square(pair: impl Fn(u32) -> (f32, f32)) -> f64 {
        let mut cells = [0.0; 256];
        for index in 0..25_600 {
            let (x, y) = pair(index);
            cells[(x * 16.0) as usize * 16 + (y * 16.0) as usize] += 1.0;
        }
        cells.iter().map(|count: &f64| (count - 100.0) * (count - 100.0) / 100.0).sum()
    }

    #[test]
    fn neighbouring_indices_purposes_and_seeds_are_independent() {
        let (x, y, reseeded) =
            (Key::new(1).named("x"), Key::new(1).named("y"), Key::new(2).named("x"));
        for statistic in [
            chi_square(|index| (x.unit(index), x.unit(index + 1))),
            chi_square(|index| (x.unit(index), y.unit(index))),
            chi_square(|index| (x.unit(index), reseeded.unit(index))),
        ] {
            assert!((170.0..340.0).contains(&statistic), "{statistic}");
        }
    }
}
