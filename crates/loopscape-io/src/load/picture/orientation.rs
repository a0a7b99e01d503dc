//! The eight EXIF orientations, applied to the request and the result rather than to the source.

use image::metadata::Orientation;
use loopscape_engine::{
    canvas::Pixmap,
    geometry::{Region, Size},
};
use rayon::prelude::*;

/// The orientation that an EXIF block states, or upright.
pub(super) fn from_exif(exif: Option<&[u8]>) -> Orientation {
    // The prefix belongs to JPEG, but some writers copy it into PNG and WebP.
    exif.map(|exif| exif.strip_prefix(b"Exif\0\0").unwrap_or(exif))
        .and_then(Orientation::from_exif_chunk)
        .unwrap_or(Orientation::NoTransforms)
}

/// The way from an upright place to the stored one: swap the axes, then mirror the stored axes.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    swap: bool,
    mirror_x: bool,
    mirror_y: bool,
}

impl From<Orientation> for Turn {
    fn from(orientation: Orientation) -> Self {
        let code = orientation.to_exif();
        Self {
            swap: code >= 5,
            mirror_x: matches!(code, 2 | 3 | 7 | 8),
            mirror_y: matches!(code, 3 | 4 | 6 | 7),
        }
    }
}

impl Turn {
    /// The stored size of an upright one, and the other way round.
    pub(super) fn size(self, size: Size) -> Size {
        if self.swap { Size::new(size.height, size.width) } else { size }
    }

    pub(super) fn stored_region(self, upright: Region) -> Region {
        let Region { x, y, width, height } = upright;
        let (x, y, width, height) =
            if self.swap { (y, x, height, width) } else { (x, y, width, height) };
        Region {
            x: if self.mirror_x { 1.0 - x - width } else { x },
            y: if self.mirror_y { 1.0 - y - height } else { y },
            width,
            height,
        }
    }

    pub(super) fn upright(self, stored: Pixmap) -> Pixmap {
        if !(self.swap || self.mirror_x || self.mirror_y) {
            return stored;
        }
        let Size { width, height } = stored.size();
        let size = self.size(stored.size());
        let mut upright = Pixmap::new(size);
        upright.pixels_mut().par_chunks_mut(size.width).enumerate().for_each(|(y, row)| {
            for (x, pixel) in row.iter_mut().enumerate() {
                let (x, y) = if self.swap { (y, x) } else { (x, y) };
                let x = if self.mirror_x { width - 1 - x } else { x };
                let y = if self.mirror_y { height - 1 - y } else { y };
                *pixel = stored.pixels()[y * width + x];
            }
        });
        upright
    }
}
