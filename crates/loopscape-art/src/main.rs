//! Draws the built-in pictures from noise and geometry alone.
//!
//! `cargo run --release -p loopscape-art` rewrites every picture that `loopscape-io` embeds.
//! Add `-- lake` to draw one, or `-- lake preview.jpg 1280` to write it elsewhere, at another width.

mod bank;
mod film;
mod hearth;
mod lake;
mod mallard;
mod math;
mod noise;
mod photo;

use std::error::Error;
use std::{env, fs};

use image::ImageResult;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../loopscape-io/assets");

/// Makes a picture's file at a width.
type Draw = fn(usize) -> ImageResult<Vec<u8>>;

/// Each picture's name, extension and full width.
const PICTURES: [(&str, &str, usize, Draw); 6] = [
    ("lake", "jpg", lake::FULL_WIDTH, lake::draw),
    ("hearth", "jpg", hearth::FULL_WIDTH, hearth::draw_firebox),
    ("logs", "webp", hearth::FULL_WIDTH, hearth::draw_logs),
    ("bank", "jpg", bank::FULL_WIDTH, bank::draw),
    ("drake", "png", mallard::FULL_WIDTH, |width| mallard::Bird::Drake.draw(width)),
    ("duck", "png", mallard::FULL_WIDTH, |width| mallard::Bird::Hen.draw(width)),
];

fn main() -> Result<(), Box<dyn Error>> {
    let [wanted, path, width] = [1, 2, 3].map(|place| env::args().nth(place));
    let width = width.map(|text| text.parse()).transpose()?;
    let names = PICTURES.map(|picture| picture.0);
    if let Some(unknown) = wanted.as_deref().filter(|name| !names.contains(name)) {
        return Err(format!("there is no `{unknown}`; choose from {}", names.join(", ")).into());
    }
    for (name, extension, full_width, draw) in PICTURES {
        if wanted.as_deref().is_none_or(|wanted| wanted == name) {
            let path = path.clone().unwrap_or_else(|| format!("{ASSETS}/{name}.{extension}"));
            fs::write(path, draw(width.unwrap_or(full_width))?)?;
        }
    }
    Ok(())
}
