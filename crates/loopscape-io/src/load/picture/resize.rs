//! Crops and stretches a grid of 8-bit samples, whatever they mean.

use fast_image_resize::{
    FilterType, PixelTrait, ResizeAlg, ResizeOptions, Resizer,
    images::{TypedImage, TypedImageRef},
    pixels::{U8, U8x3, U8x4},
};
use loopscape_engine::geometry::{Region, Size};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Filter {
    /// Catmull-Rom rings little, whether it shrinks or enlarges, and keeps pixels that do not move.
    /// Unlike Lanczos it needs no sine, whose last bits differ between systems.
    Sharp,
    Linear,
    /// Reads about 3x3 samples for a pixel, however large the source is.
    Rough,
}

impl From<Filter> for ResizeAlg {
    fn from(filter: Filter) -> Self {
        match filter {
            Filter::Sharp => Self::Convolution(FilterType::CatmullRom),
            Filter::Linear => Self::Convolution(FilterType::Bilinear),
            Filter::Rough => Self::SuperSampling(FilterType::Bilinear, 3),
        }
    }
}

/// Rows of interleaved samples, with no padding.
pub(super) struct Grid {
    pub size: Size,
    /// 1, 3 or 4.
    pub channels: usize,
    pub samples: Vec<u8>,
}

impl Grid {
    /// The samples of the part `crop`, stretched to `size`.
    pub(super) fn resized(&self, crop: Region, size: Size, filter: Filter) -> Vec<u8> {
        match self.channels {
            1 => self.resized_as::<U8>(crop, size, filter),
            3 => self.resized_as::<U8x3>(crop, size, filter),
            _ => self.resized_as::<U8x4>(crop, size, filter),
        }
    }

    fn resized_as<P: PixelTrait>(&self, crop: Region, size: Size, filter: Filter) -> Vec<u8> {
        let (left, width) = span_in_pixels(crop.x, crop.width, self.size.width);
        let (top, height) = span_in_pixels(crop.y, crop.height, self.size.height);
        // A fourth sample is black ink, or an alpha that the colour is already multiplied by.
        let options = ResizeOptions::new()
            .resize_alg(filter.into())
            .crop(left, top, width, height)
            .use_alpha(false);
        let (columns, rows) = (self.size.width as u32, self.size.height as u32);
        let source = TypedImageRef::<P>::from_buffer(columns, rows, &self.samples)
            .expect("a grid has a sample for each place");
        let mut samples = vec![0; size.area() * self.channels];
        let mut target =
            TypedImage::<P>::from_buffer(size.width as u32, size.height as u32, &mut samples)
                .expect("the buffer was made for this size");
        Resizer::new()
            .resize_typed(&source, &mut target, &options)
            .expect("the crop lies inside the grid");
        samples
    }
}

/// The start and length in pixels of a span given in shares: inside the grid, and never empty.
fn span_in_pixels(start: f64, length: f64, pixels: usize) -> (f64, f64) {
    // Whole steps add up exactly, so rounding cannot push the far edge out of the grid.
    const STEPS_PER_PIXEL: f64 = 65_536.0;
    let steps = pixels as f64 * STEPS_PER_PIXEL;
    let first = ((start * steps).round() as u64).min(steps as u64 - 1);
    let end = (((start + length) * steps).round() as u64).clamp(first + 1, steps as u64);
    (first as f64 / STEPS_PER_PIXEL, (end - first) as f64 / STEPS_PER_PIXEL)
}
