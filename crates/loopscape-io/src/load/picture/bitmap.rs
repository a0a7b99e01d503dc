//! What a codec hands over: samples as the file has them, and how to read them.

use image::metadata::Orientation;
use loopscape_engine::geometry::Size;

use super::ycbcr::Planes;

pub(super) struct Bitmap {
    /// As stored, before `orientation`.
    pub size: Size,
    pub model: Model,
    pub alpha: Alpha,
    pub samples: Samples,
    pub icc_profile: Option<Vec<u8>>,
    pub orientation: Orientation,
}

/// What a pixel's colour samples mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Model {
    Grey,
    Rgb,
    /// Zero is no ink.
    Cmyk,
}

impl Model {
    pub(super) fn channels(self) -> usize {
        match self {
            Self::Grey => 1,
            Self::Rgb => 3,
            Self::Cmyk => 4,
        }
    }
}

/// Whether one more sample follows a pixel's colour, and how the colour relates to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Alpha {
    None,
    Straight,
    Premultiplied,
}

pub(super) enum Samples {
    /// Interleaved rows, top first, with no padding.
    Narrow(Vec<u8>),
    /// The same in 16 bits.
    Wide(Vec<u16>),
    /// Stands for 8-bit RGB without alpha.
    YCbCr(Box<Planes>),
}
