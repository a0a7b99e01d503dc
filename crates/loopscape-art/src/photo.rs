//! Samples a scene, and adds what a lens would.

use std::ops::Add;

use image::{RgbImage, Rgba, Rgba32FImage, imageops};
use rayon::prelude::*;

use crate::film;
use crate::math::{Colour, Vec3};
use crate::noise::scatter;

/// The halo round bright things: its radius in picture heights, and its strength.
const BLOOM: [(f32, f32); 2] = [(0.004, 0.16), (0.022, 0.14)];
/// `image` clips what it blurs at 1, so light is stored divided by this.
const HEADROOM: f32 = 16.0;

/// Premultiplied linear light, and its halos.
pub struct Photo {
    sharp: Rgba32FImage,
    halos: [(Rgba32FImage, f32); 2],
}

impl Photo {
    /// `look` gives the light and opacity at a position in pixels, and is asked at each of the
    /// `offsets` within a pixel. `softness` is in picture heights.
    pub fn take(
        (width, height): (u32, u32),
        offsets: &[(f32, f32)],
        softness: f32,
        look: impl Fn(f32, f32) -> Option<(Colour, f32)> + Sync,
    ) -> Self {
        let mut raw = Rgba32FImage::new(width, height);
        raw.par_chunks_mut(4).enumerate().for_each(|(index, pixel)| {
            let (column, row) = ((index as u32 % width) as f32, (index as u32 / width) as f32);
            let (mut sum, mut cover) = (Colour::default(), 0.0);
            for (right, down) in offsets {
                if let Some((light, opacity)) = look(column + right, row + down) {
                    (sum, cover) = (sum + light * (opacity / HEADROOM), cover + opacity);
                }
            }
            pixel.copy_from_slice(&[sum.0, sum.1, sum.2, cover].map(|v| v / offsets.len() as f32));
        });
        let halo = |(radius, strength)| (imageops::blur(&raw, radius * height as f32), strength);
        Self { sharp: imageops::blur(&raw, softness * height as f32), halos: BLOOM.map(halo) }
    }

    pub fn width(&self) -> u32 {
        self.sharp.width()
    }

    pub fn height(&self) -> u32 {
        self.sharp.height()
    }

    /// The light at a pixel, and how much of the pixel the subject covers.
    pub fn at(&self, x: u32, y: u32) -> (Colour, f32) {
        let light = |Rgba([red, green, blue, _]): Rgba<f32>| Vec3(red, green, blue) * HEADROOM;
        let cover = self.sharp[(x, y)][3];
        let own = light(self.sharp[(x, y)]) * cover.max(1e-6).recip();
        let halos = self.halos.iter().map(|(halo, share)| light(halo[(x, y)]) * *share);
        (halos.fold(own, Colour::add), cover)
    }

    /// Turns it into opaque 8-bit sRGB. `grain` is in levels.
    pub fn develop(&self, grain: f32) -> RgbImage {
        RgbImage::from_fn(self.width(), self.height(), |x, y| {
            film::expose(self.at(x, y).0, grain * scatter(x as i32, y as i32).0).into()
        })
    }
}
