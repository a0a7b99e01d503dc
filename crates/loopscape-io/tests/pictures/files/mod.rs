//! Writes the test files, by hand where an encoder would not write them.

pub mod icc;
pub mod jpeg;
pub mod tiff;

use std::io::{Cursor, Write};

use flate2::{Compression, write::GzEncoder};
use image::{DynamicImage, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};

use self::{jpeg::Jpeg, tiff::Tiff};
use super::support::noise;

pub fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub fn rgb_noise(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| Rgb(*noise(x, y).first_chunk().unwrap()))
}

pub fn rgba_noise(width: u32, height: u32) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| Rgba(noise(x, y)))
}

/// A PNG of one row. `describe` adds to its header.
pub fn png_row(
    color: png::ColorType,
    bits: u8,
    row: &[u8],
    describe: impl FnOnce(&mut png::Info),
) -> Vec<u8> {
    let width = row.len() * 8 / usize::from(bits) / color.samples();
    let mut info = png::Info::with_size(width as u32, 1);
    (info.color_type, info.bit_depth) = (color, png::BitDepth::from_u8(bits).unwrap());
    describe(&mut info);
    let mut file = Vec::new();
    let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    writer.write_image_data(row).unwrap();
    writer.finish().unwrap();
    file
}

pub fn png_chunk(kind: &[u8; 4], body: &[u8]) -> Vec<u8> {
    let mut checksum = flate2::Crc::new();
    checksum.update(&[kind, body].concat());
    [&(body.len() as u32).to_be_bytes(), kind, body, &checksum.sum().to_be_bytes()].concat()
}

/// A big-endian EXIF block whose only entry is the orientation.
pub fn exif(orientation: u8) -> Vec<u8> {
    [&b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..], &[orientation], &[0; 6]].concat()
}

pub fn svg(attributes: &str, body: &str) -> Vec<u8> {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {attributes}>{body}</svg>"#).into_bytes()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A small file for each way through the decoders.
pub fn one_of_each() -> Vec<(&'static str, Vec<u8>)> {
    let drawing = svg(r#"width="9" height="7""#, r#"<circle r="6" fill="teal"/>"#);
    let blocks = |component: usize, x, y| noise(x, y)[component];
    let photo = || Jpeg::new(27, 21, &[0x22, 0x11, 0x11]).with_profile(&icc::rgb(icc::P3, 1.0));
    let inks = Tiff::new(2, 1, tiff::CMYK, &[8; 4]).with_profile(&icc::cmyk());
    vec![
        ("JPEG", encoded(rgb_noise(19, 11), ImageFormat::Jpeg)),
        ("subsampled JPEG", photo().baseline(blocks)),
        ("progressive JPEG", photo().progressive(blocks)),
        ("CMYK JPEG", Jpeg::new(9, 9, &[0x11; 4]).adobe(0).baseline(blocks)),
        ("PNG", encoded(rgba_noise(9, 7), ImageFormat::Png)),
        ("grey PNG", png_row(png::ColorType::Grayscale, 8, &[0, 90, 255], |_| {})),
        ("WebP", encoded(rgba_noise(9, 7), ImageFormat::WebP)),
        ("GIF", encoded(rgb_noise(9, 7), ImageFormat::Gif)),
        ("BMP", encoded(rgb_noise(9, 7), ImageFormat::Bmp)),
        ("TIFF", encoded(rgb_noise(9, 7), ImageFormat::Tiff)),
        ("CMYK TIFF", inks.file(&[9, 8, 7, 6, 5, 4, 3, 2])),
        ("SVGZ", gzip(&drawing)),
        ("SVG", drawing),
    ]
}
