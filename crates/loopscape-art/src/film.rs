//! From linear light to the bytes of a file.

use image::codecs::jpeg::JpegEncoder;
use image::{ImageResult, RgbImage};

use crate::math::{Colour, Vec3};

/// Light above this is compressed, so that sunlit snow and embers keep their detail.
const SHOULDER: f32 = 0.55;

/// Turns linear light into 8-bit sRGB. `grain` is in levels.
pub fn expose(Vec3(red, green, blue): Colour, grain: f32) -> [u8; 3] {
    [red, green, blue].map(|light| (encode(light) * 255.0 + grain).round() as u8)
}

fn encode(light: f32) -> f32 {
    let excess = (light - SHOULDER).max(0.0);
    let light = light.min(SHOULDER) + excess / (1.0 + excess / (1.1 - SHOULDER));
    if light < 0.003_130_8 { 12.92 * light } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
}

pub fn jpeg(picture: &RgbImage, quality: u8) -> ImageResult<Vec<u8>> {
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, quality).encode_image(picture)?;
    Ok(file)
}
