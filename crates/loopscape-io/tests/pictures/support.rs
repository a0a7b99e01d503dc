//! Short ways to load a picture and to judge its pixels.

use std::sync::Arc;

use loopscape_engine::{assets::Picture, canvas::Pixmap, geometry::Region};
use loopscape_io::load::picture;

#[track_caller]
pub fn load(bytes: &[u8]) -> Arc<dyn Picture> {
    picture::decode(bytes, "test").unwrap()
}

/// The whole picture at its own size.
#[track_caller]
pub fn pixels(bytes: &[u8]) -> Pixmap {
    let picture = load(bytes);
    picture.resample(Region::WHOLE, picture.size())
}

#[track_caller]
pub fn colors(bytes: &[u8]) -> Vec<[u8; 4]> {
    pixels(bytes).pixels().iter().map(|pixel| pixel.0).collect()
}

/// The message for a file that must not load.
#[track_caller]
pub fn refusal(bytes: &[u8]) -> String {
    picture::decode(bytes, "test").err().expect("it must not load").to_string()
}

#[track_caller]
pub fn assert_refused(bytes: &[u8], cause: &str) {
    let message = refusal(bytes);
    assert!(message.contains(cause), "{message}");
}

#[track_caller]
pub fn assert_near(actual: [u8; 4], expected: [u8; 4], tolerance: u8) {
    let near = actual.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= tolerance);
    assert!(near, "{actual:?} is not within {tolerance} of {expected:?}");
}

/// The sRGB value for a share of full light.
pub fn srgb(light: f64) -> u8 {
    let encoded =
        if light <= 0.003_130_8 { 12.92 * light } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    (encoded * 255.0).round() as u8
}

/// A colour for each place, with no order to it.
pub fn noise(x: u32, y: u32) -> [u8; 4] {
    let mixed = (x + 1).wrapping_mul(0x9e37_79b1) ^ (y + 1).wrapping_mul(0x85eb_ca6b);
    (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d).to_be_bytes()
}
