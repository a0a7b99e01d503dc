//! The eight EXIF orientations.

use image::{
    ExtendedColorType, GrayImage, ImageEncoder, ImageFormat, Luma, codecs::webp::WebPEncoder,
};
use loopscape_engine::{
    canvas::Pixmap,
    geometry::{Region, Size},
};

use super::{
    files::{
        self,
        jpeg::Jpeg,
        tiff::{self, Tiff},
    },
    support::{load, pixels},
};

/// How the stored blocks `abc/def` are shown for orientations 1 to 8.
const SHOWN: [&str; 8] =
    ["abc/def", "cba/fed", "fed/cba", "def/abc", "ad/be/cf", "da/eb/fc", "fc/eb/da", "cf/be/ad"];

fn letter(column: u32, row: u32) -> u8 {
    b'a' + (row * 3 + column) as u8
}

fn stored_with(orientation: u8) -> [(&'static str, Vec<u8>); 5] {
    let stored = GrayImage::from_fn(24, 16, |x, y| Luma([letter(x / 8, y / 8)]));
    let exif = files::exif(orientation);
    let jpeg = Jpeg::new(24, 16, &[0x11; 3]).with(0xe1, &[b"Exif\0\0", &exif]);
    let jpeg = jpeg.baseline(|component, x, y| if component == 0 { letter(x, y) } else { 128 });
    let tiff = Tiff::new(24, 16, tiff::GREY, &[8]).with(tiff::ORIENTATION, &[orientation.into()]);
    let png = files::encoded(stored.clone(), ImageFormat::Png);
    let png_with_exif_at =
        |at| [&png[..at], &files::png_chunk(b"eXIf", &exif), &png[at..]].concat();
    let mut webp = Vec::new();
    let mut encoder = WebPEncoder::new_lossless(&mut webp);
    encoder.set_exif_metadata(exif.clone()).unwrap();
    encoder.write_image(&stored, 24, 16, ExtendedColorType::L8).unwrap();
    [
        ("JPEG", jpeg),
        ("TIFF", tiff.file(&stored)),
        ("PNG, EXIF first", png_with_exif_at(33)),
        ("PNG, EXIF last", png_with_exif_at(png.len() - 12)),
        ("WebP", webp),
    ]
}

fn letters(picture: &Pixmap) -> String {
    let row =
        |y| String::from_iter(picture.row(y).iter().step_by(8).map(|pixel| char::from(pixel.0[0])));
    Vec::from_iter((0..picture.size().height).step_by(8).map(row)).join("/")
}

#[test]
fn each_orientation_comes_out_upright() {
    for (orientation, shown) in (1..).zip(SHOWN).chain([(0, SHOWN[0]), (9, SHOWN[0])]) {
        for (format, file) in stored_with(orientation) {
            assert_eq!(letters(&pixels(&file)), shown, "{format}, orientation {orientation}");
        }
    }
}

#[test]
fn a_crop_refers_to_the_upright_picture() {
    for orientation in 1..=8 {
        let [(_, file), ..] = stored_with(orientation);
        let whole = pixels(&file);
        let (width, height) = (whole.size().width as f64, whole.size().height as f64);
        let crop =
            Region { x: 1.0 / width, y: 5.0 / height, width: 12.0 / width, height: 9.0 / height };
        let part = load(&file).resample(crop, Size::new(12, 9));
        for y in 0..9 {
            assert_eq!(part.row(y), &whole.row(y + 5)[1..13], "orientation {orientation}");
        }
    }
}
