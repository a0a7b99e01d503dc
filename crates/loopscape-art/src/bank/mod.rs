//! The wooded bank of a stream on a summer morning, down to its waterline.
//!
//! Every leaf is modelled, and lit from behind through mist. Lengths are in metres, from the
//! middle of the waterline.

mod ground;
mod light;
mod plants;
mod stage;
mod trees;

use image::ImageResult;

use crate::film;
use crate::photo::Photo;
use light::Daylight;
use stage::Stage;

pub const FULL_WIDTH: usize = 3200;
const FULL_HEIGHT: usize = 990;
/// About the highest that keeps the file under 800 KB.
const JPEG_QUALITY: u8 = 73;
/// In 8-bit levels: enough to hide the steps in the mist.
const GRAIN: f32 = 1.0;
/// In picture heights.
const SOFTNESS: f32 = 0.000_4;

pub fn draw(width: usize) -> ImageResult<Vec<u8>> {
    let height = width * FULL_HEIGHT / FULL_WIDTH;
    let mut stage = Stage::new(2 * width, 2 * height);
    ground::build(&mut stage);
    plants::grow(&mut stage);
    trees::grow(&mut stage);
    let daylight = Daylight::new(&stage);
    let offsets = [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)];
    let photo = Photo::take((width as u32, height as u32), &offsets, SOFTNESS, |x, y| {
        Some((daylight.at(2.0 * x, 2.0 * y), 1.0))
    });
    film::jpeg(&photo.develop(GRAIN), JPEG_QUALITY)
}
