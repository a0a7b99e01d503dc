//! How things that fall past a camera are spread in depth.

/// Turns a particle's rank into its nearness, `1/z`, to which its size and speed are proportional.
/// Far particles outnumber near ones, as they do in a camera's view.
#[derive(Clone, Copy, Debug)]
pub struct Depth {
    ratio: f32,
    /// Makes the mean nearness 1.
    scale: f32,
}

impl Depth {
    /// The farthest particle is `ratio` times as far as the nearest.
    pub fn new(ratio: f32) -> Self {
        const SAMPLES: u16 = 256;
        let unscaled = Self { ratio, scale: 1.0 };
        let total: f32 = (0..SAMPLES)
            .map(|at| unscaled.nearness((f32::from(at) + 0.5) / f32::from(SAMPLES)))
            .sum();
        Self { ratio, scale: f32::from(SAMPLES) / total }
    }

    /// From the farthest particle at rank 0 to the nearest at 1.
    #[inline(always)]
    pub fn nearness(self, rank: f32) -> f32 {
        let root = (1.0 - rank).sqrt();
        self.scale / (1.0 + (self.ratio * self.ratio - 1.0) * root * root.sqrt()).sqrt()
    }
}
