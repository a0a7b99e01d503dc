//! PNG, WebP, GIF and BMP: grey or RGB, which the `image` crate hands over as they are.

use std::io::Cursor;

use image::{
    ImageDecoder, ImageError,
    codecs::{bmp::BmpDecoder, gif::GifDecoder, png::PngDecoder, webp::WebPDecoder},
};

use super::framing;
use crate::load::picture::{
    bitmap::{Alpha, Bitmap, Model, Samples},
    error::Problem,
    limit, orientation,
};

/// For profiles, text and other data that is not pixels, some of which is compressed.
const MAX_PNG_METADATA_BYTES: u64 = 256_000_000;

pub fn png(bytes: &[u8]) -> Result<Bitmap, Problem> {
    let exif = framing::png_exif(bytes)?;
    let mut limits = image::Limits::no_limits();
    limits.max_alloc = Some(MAX_PNG_METADATA_BYTES);
    read(PngDecoder::with_limits(Cursor::new(bytes), limits)?, exif)
}

pub fn webp(bytes: &[u8]) -> Result<Bitmap, Problem> {
    framing::check_webp(bytes)?;
    let mut decoder = WebPDecoder::new(Cursor::new(bytes))?;
    let exif = decoder.exif_metadata().ok().flatten();
    read(decoder, exif.as_deref())
}

pub fn gif(bytes: &[u8]) -> Result<Bitmap, Problem> {
    framing::check_gif(bytes)?;
    let mut decoder = GifDecoder::new(Cursor::new(bytes))?;
    // A frame has a size of its own, which the header does not bound.
    let mut limits = image::Limits::no_limits();
    limits.max_alloc = Some(limit::MAX_PIXELS as u64 * 4);
    decoder.set_limits(limits)?;
    read(decoder, None)
}

pub fn bmp(bytes: &[u8]) -> Result<Bitmap, Problem> {
    read(BmpDecoder::new(Cursor::new(bytes))?, None)
}

fn read(mut decoder: impl ImageDecoder, exif: Option<&[u8]>) -> Result<Bitmap, Problem> {
    let (width, height) = decoder.dimensions();
    let size = limit::checked_size(width as usize, height as usize)?;
    let color = decoder.color_type();
    let icc_profile = decoder.icc_profile().ok().flatten();
    let count = size.area() * usize::from(color.channel_count());
    let samples = if color.bytes_per_pixel() == color.channel_count() {
        let mut samples = vec![0; count];
        decoder.read_image(&mut samples)?;
        Samples::Narrow(samples)
    } else {
        let mut samples = vec![0; count];
        decoder.read_image(bytemuck::cast_slice_mut(&mut samples))?;
        Samples::Wide(samples)
    };
    Ok(Bitmap {
        size,
        model: if color.has_color() { Model::Rgb } else { Model::Grey },
        alpha: if color.has_alpha() { Alpha::Straight } else { Alpha::None },
        samples,
        icc_profile,
        orientation: orientation::from_exif(exif),
    })
}

impl From<ImageError> for Problem {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(error) => Self::while_decoding(error),
            ImageError::Unsupported(_) | ImageError::Limits(_) => Self::unsupported(error),
            _ => Self::damaged(error),
        }
    }
}
