//! Mountains and forest at dawn, down to a lake's waterline.

mod cabin;
mod canvas;
mod forest;
mod mountains;
mod sky;
mod terrain;
mod trees;

use image::ImageResult;

use crate::film;
use canvas::Canvas;
pub use canvas::FULL_WIDTH;

/// About the highest that keeps the file under a megabyte.
const JPEG_QUALITY: u8 = 78;

pub fn draw(width: usize) -> ImageResult<Vec<u8>> {
    let mut canvas = Canvas::new(width);
    sky::paint(&mut canvas);
    mountains::paint(&mut canvas);
    forest::paint(&mut canvas);
    film::jpeg(&canvas.develop(), JPEG_QUALITY)
}
