//! Crops and stretches a grid of samples, whatever they mean.

use bytemuck::Pod;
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

impl Filter {
    /// How far [`Self::Sharp`] reads, in pixels of the coarser grid.
    pub(super) const SHARP_RADIUS: f64 = 2.0;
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
        let resize = match self.channels {
            1 => resize::<U8, u8>,
            3 => resize::<U8x3, u8>,
            _ => resize::<U8x4, u8>,
        };
        resize(&self.samples, self.size, crop, size, filter)
    }
}

/// The part `crop` of `samples`, which are pixels `P` in a grid of size `from`, stretched to `to`.
pub(super) fn resize<P: PixelTrait, T: Pod>(
    samples: &[T],
    from: Size,
    crop: Region,
    to: Size,
    filter: Filter,
) -> Vec<T> {
    let (left, width) = span_in_pixels(crop.x, crop.width, from.width);
    let (top, height) = span_in_pixels(crop.y, crop.height, from.height);
    let options = ResizeOptions::new().resize_alg(filter.into()).crop(left, top, width, height);
    // A fourth sample is black ink, or an alpha that the colour is already multiplied by.
    let options = options.use_alpha(false);
    let bytes = bytemuck::cast_slice(samples);
    let source = TypedImageRef::<P>::from_buffer(from.width as u32, from.height as u32, bytes)
        .expect("a grid has a sample for each place");
    let mut resized = bytemuck::zeroed_vec(to.area() * size_of::<P>() / size_of::<T>());
    let bytes = bytemuck::cast_slice_mut(&mut resized);
    let mut target = TypedImage::<P>::from_buffer(to.width as u32, to.height as u32, bytes)
        .expect("the buffer was made for this size");
    Resizer::new()
        .resize_typed(&source, &mut target, &options)
        .expect("the crop lies inside the grid");
    resized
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
