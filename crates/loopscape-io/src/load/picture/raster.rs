//! A picture made of pixels.
//!
//! Photos are far larger than frames, so they stay as they were decoded: colour conversion,
//! expansion to RGBA and orientation happen after resizing, on the fewer pixels.

use loopscape_engine::{
    assets::Picture,
    canvas::{Pixel, Pixmap},
    geometry::{Region, Size},
};
use rayon::prelude::*;

use super::{
    bitmap::{Alpha, Bitmap, Samples},
    color::{Sample, ToSrgb},
    cutout,
    orientation::Turn,
    premultiply::fill_pixels,
    resize::{Filter, Grid},
    ycbcr::Planes,
};

/// Bands are drawn in parallel, and cut the same way for any thread count. The resizer's own
/// threading compiles every kernel several times over, which takes minutes.
const BAND_ROWS: usize = 128;
/// Bands are lower where they would cover more rows of the source, to bound their working memory.
const BAND_SOURCE_ROWS: f64 = 512.0;

pub(super) struct Raster {
    size: Size,
    store: Store,
    turn: Turn,
}

enum Store {
    /// 8-bit samples without alpha, in the file's own colours.
    Native { grid: Grid, to_srgb: ToSrgb<u8> },
    /// The same, as a colour JPEG holds them.
    Planar { planes: Box<Planes>, to_srgb: ToSrgb<u8> },
    /// Premultiplied sRGB. Colours cannot be converted once they are premultiplied, nor without
    /// banding once they are cut to 8 bits, so pictures with alpha or 16 bits are converted first.
    Converted { grid: Grid, opaque: bool },
}

impl Raster {
    pub(super) fn new(bitmap: Bitmap) -> Self {
        let Bitmap { size, model, alpha, samples, icc_profile, orientation } = bitmap;
        let profile = icc_profile.as_deref();
        let store = match samples {
            Samples::YCbCr(planes) => {
                Store::Planar { planes, to_srgb: ToSrgb::new(model, profile) }
            }
            Samples::Narrow(samples) if alpha == Alpha::None => Store::Native {
                grid: Grid { size, channels: model.channels(), samples },
                to_srgb: ToSrgb::new(model, profile),
            },
            Samples::Narrow(samples) => {
                Store::converted(&samples, size, alpha, &ToSrgb::new(model, profile))
            }
            Samples::Wide(samples) => {
                Store::converted(&samples, size, alpha, &ToSrgb::new(model, profile))
            }
        };
        let turn = Turn::from(orientation);
        Self { size: turn.size(size), store, turn }
    }

    fn draw(&self, crop: Region, size: Size, filter: Filter) -> Pixmap {
        if size.area() == 0 {
            return Pixmap::new(size);
        }
        let (crop, size) = (self.turn.stored_region(crop), self.turn.size(size));
        let row_share = crop.height / size.height as f64;
        let source_rows_per_row = row_share * self.turn.size(self.size).height as f64;
        let band_rows = ((BAND_SOURCE_ROWS / source_rows_per_row) as usize).clamp(1, BAND_ROWS);
        let mut stored = Pixmap::new(size);
        let bands = stored.pixels_mut().par_chunks_mut(size.width * band_rows);
        bands.enumerate().for_each(|(index, band)| {
            let rows = band.len() / size.width;
            let y = crop.y + (index * band_rows) as f64 * row_share;
            let crop = Region { y, height: rows as f64 * row_share, ..crop };
            self.store.draw(crop, Size::new(size.width, rows), filter, band);
        });
        self.turn.upright(stored)
    }
}

impl Picture for Raster {
    fn size(&self) -> Size {
        self.size
    }

    fn resample(&self, crop: Region, size: Size) -> Pixmap {
        self.draw(crop, size, Filter::Sharp)
    }

    fn glance(&self, size: Size) -> Pixmap {
        self.draw(Region::WHOLE, size, Filter::Rough)
    }
}

impl Store {
    fn converted<T: Sample>(samples: &[T], size: Size, alpha: Alpha, to_srgb: &ToSrgb<T>) -> Self {
        let mut pixels: Vec<Pixel> = bytemuck::zeroed_vec(size.area());
        let rows = samples.par_chunks(samples.len() / size.height);
        rows.zip(pixels.par_chunks_mut(size.width))
            .for_each(|(samples, row)| fill_pixels(samples, alpha, to_srgb, row));
        let opaque = pixels.iter().all(|pixel| pixel.alpha() == u8::MAX);
        let samples = bytemuck::cast_vec(pixels);
        Self::Converted { grid: Grid { size, channels: 4, samples }, opaque }
    }

    fn draw(&self, crop: Region, size: Size, filter: Filter, pixels: &mut [Pixel]) {
        match self {
            Self::Native { grid, to_srgb } => {
                fill_pixels(&grid.resized(crop, size, filter), Alpha::None, to_srgb, pixels);
            }
            Self::Planar { planes, to_srgb } => {
                fill_pixels(&planes.resized(crop, size, filter), Alpha::None, to_srgb, pixels);
            }
            Self::Converted { grid, opaque: false } if filter == Filter::Sharp => {
                cutout::draw(grid, crop, size, pixels);
            }
            Self::Converted { grid, opaque } => {
                pixels.copy_from_slice(bytemuck::cast_slice(&grid.resized(crop, size, filter)));
                if *opaque {
                    // The rounded weights of a very wide filter need not add up to one.
                    pixels.iter_mut().for_each(|Pixel([.., alpha])| *alpha = u8::MAX);
                }
            }
        }
    }
}
