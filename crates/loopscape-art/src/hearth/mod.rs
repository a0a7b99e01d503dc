//! A fireplace without its flames, as two pictures for them to burn between.
//!
//! Both are views of one ray-marched scene, so the logs in front cast their shadows on the firebox.
//! Lengths are in metres, from the floor under the middle of the grate.

mod camera;
mod coals;
mod grate;
mod light;
mod logs;
mod masonry;
mod surface;
mod wood;

use image::codecs::webp::WebPEncoder;
use image::{ImageResult, RgbaImage};

use crate::film;
use camera::Subject;

pub const FULL_WIDTH: usize = 2560;
const JPEG_QUALITY: u8 = 78;
/// In 8-bit levels: enough to hide the steps in the shadows.
const GRAIN: f32 = 1.5;
/// The cut-out is stored without loss, so its levels are rounded to multiples of this to shrink it.
const LEVEL_STEP: u8 = 5;

pub fn draw_firebox(width: usize) -> ImageResult<Vec<u8>> {
    film::jpeg(&Subject::Firebox.photograph(width as u32).develop(GRAIN), JPEG_QUALITY)
}

pub fn draw_logs(width: usize) -> ImageResult<Vec<u8>> {
    let photo = Subject::Logs.photograph(width as u32);
    let picture = RgbaImage::from_fn(photo.width(), photo.height(), |x, y| {
        let (light, cover) = photo.at(x, y);
        let round = |level: u8| level.saturating_add(LEVEL_STEP / 2) / LEVEL_STEP * LEVEL_STEP;
        let [red, green, blue] = film::expose(light, 0.0).map(round);
        let alpha = round((cover * 255.0) as u8);
        if alpha == 0 { [0; 4] } else { [red, green, blue, alpha] }.into()
    });
    let mut file = Vec::new();
    picture.write_with_encoder(WebPEncoder::new_lossless(&mut file))?;
    Ok(file)
}
