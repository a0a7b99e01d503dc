//! Colours as people write them.

use std::{fmt, str::FromStr};

use crate::canvas::Pixel;

/// Red, green, blue and alpha in sRGB, with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// No colour at all.
    pub const TRANSPARENT: Self = Self([0; 4]);
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xffffff);

    /// The opaque colour `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, u8::MAX])
    }

    /// The premultiplied pixel.
    pub fn pixel(self) -> Pixel {
        Pixel::from_straight(self.0)
    }

    /// The pixel of this colour at full opacity.
    pub fn solid(self) -> Pixel {
        let [red, green, blue, _] = self.0;
        Pixel([red, green, blue, u8::MAX])
    }

    /// Its alpha, 0 to 1.
    pub fn opacity(self) -> f32 {
        f32::from(self.0[3]) / 255.0
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue, alpha] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")?;
        if alpha == u8::MAX { Ok(()) } else { write!(f, "{alpha:02x}") }
    }
}

impl FromStr for Color {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        csscolorparser::parse(text).map(|color| Self(color.to_rgba8())).map_err(|_| {
            "write a CSS colour, such as white, #1e90ff, rgb(30 144 255 / 50%) or transparent"
                .into()
        })
    }
}
