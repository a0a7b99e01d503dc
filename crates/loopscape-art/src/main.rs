//! Draws the built-in landscape from noise and geometry alone.
//!
//! `cargo run --release -p loopscape-art` rewrites the picture that `loopscape-io` embeds.
//! Add `-- preview.jpg 1280` to write somewhere else, at another width.

mod cabin;
mod canvas;
mod forest;
mod math;
mod mountains;
mod noise;
mod sky;
mod terrain;
mod trees;

use std::error::Error;
use std::{env, fs};

use image::codecs::jpeg::JpegEncoder;

use crate::canvas::{Canvas, FULL_WIDTH};

const ASSET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../loopscape-io/assets/lake.jpg");
/// About the highest that keeps the file under a megabyte.
const JPEG_QUALITY: u8 = 78;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1);
    let path = arguments.next().unwrap_or_else(|| ASSET.into());
    let width = arguments.next().map_or(Ok(FULL_WIDTH), |text| text.parse())?;

    let mut canvas = Canvas::new(width);
    sky::paint(&mut canvas);
    mountains::paint(&mut canvas);
    forest::paint(&mut canvas);

    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY).encode_image(&canvas.develop())?;
    Ok(fs::write(path, jpeg)?)
}
