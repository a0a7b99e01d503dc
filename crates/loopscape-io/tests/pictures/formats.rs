//! Each format and each layout of samples gives the colours that were written.

use std::path::Path;

use image::{Frame, ImageFormat, Rgba, RgbaImage, codecs::gif::GifEncoder};
use loopscape_engine::geometry::Size;
use loopscape_io::load::picture;
use png::ColorType;

use super::{
    files::{
        self, encoded,
        jpeg::Jpeg,
        png_row,
        tiff::{self, Tiff},
    },
    support::{assert_near, colors, load, noise, pixels},
};

const CLEAR: [u8; 4] = [0; 4];

fn greys(values: &[u8]) -> Vec<[u8; 4]> {
    values.iter().map(|&grey| [grey, grey, grey, 255]).collect()
}

#[test]
fn lossless_formats_come_back_exactly_and_premultiplied() {
    // Tall enough for several bands.
    let (opaque, cutout) = (files::rgb_noise(13, 301), files::rgba_noise(13, 301));
    let plain = Vec::from_iter(opaque.pixels().map(|rgb| [rgb[0], rgb[1], rgb[2], 255]));
    let premultiplied = Vec::from_iter(cutout.pixels().map(|&Rgba([red, green, blue, alpha])| {
        [red, green, blue, 255]
            .map(|value| (f64::from(value) * f64::from(alpha) / 255.0).round() as u8)
    }));
    for format in [ImageFormat::Png, ImageFormat::WebP, ImageFormat::Bmp, ImageFormat::Tiff] {
        assert!(colors(&encoded(opaque.clone(), format)) == plain, "{format:?}");
        assert!(colors(&encoded(cutout.clone(), format)) == premultiplied, "{format:?}");
    }
}

#[test]
fn content_decides_the_format() {
    let folder = tempfile::tempdir().unwrap();
    for (format, bytes) in files::one_of_each() {
        let path = folder.path().join("misnamed.jpg");
        std::fs::write(&path, &bytes).unwrap();
        assert_eq!(picture::open(&path).unwrap().size(), load(&bytes).size(), "{format}");
    }
}

#[test]
fn extensions_count_in_any_case_and_for_formats_that_cannot_be_read() {
    for name in
        ["a.jpg", "a.JPEG", "b/a.Png", "a.svgz", "a.HEIC", "a.avif", "a.jxl", "a.psd", "a.NEF"]
    {
        assert!(picture::has_picture_extension(Path::new(name)), "{name}");
    }
    for name in ["lake", "png", "scene.toml", "a.jpg.toml", "a.png/scene"] {
        assert!(!picture::has_picture_extension(Path::new(name)), "{name}");
    }
}

#[test]
fn a_gif_gives_its_first_frame() {
    let frames = [[255, 0, 0, 255], [0, 0, 255, 255]].map(|color| {
        Frame::new(RgbaImage::from_fn(2, 1, |x, _| Rgba(if x == 0 { color } else { CLEAR })))
    });
    let mut file = Vec::new();
    GifEncoder::new(&mut file).encode_frames(frames).unwrap();
    assert_eq!(colors(&file), [[255, 0, 0, 255], CLEAR]);
}

#[test]
fn png_depths_palettes_and_transparency() {
    let plain = |color, bits, row: &[u8]| colors(&png_row(color, bits, row, |_| {}));
    assert_eq!(plain(ColorType::Grayscale, 2, &[0b00_01_10_11]), greys(&[0, 85, 170, 255]));
    // 0x01ff is nearer to 2 than to its high byte.
    assert_eq!(plain(ColorType::Grayscale, 16, &[0x01, 0xff, 0xff, 0xff]), greys(&[2, 255]));
    assert_eq!(plain(ColorType::GrayscaleAlpha, 16, &[200, 200, 51, 51]), [[40, 40, 40, 51]]);

    let keyed = png_row(ColorType::Rgb, 8, &[1, 2, 3, 1, 2, 4], |info| {
        info.trns = Some(vec![0, 1, 0, 2, 0, 3].into());
    });
    assert_eq!(colors(&keyed), [CLEAR, [1, 2, 4, 255]]);
    let indexed = png_row(ColorType::Indexed, 4, &[0x10], |info| {
        info.palette = Some(vec![250, 100, 0, 7, 8, 9].into());
        info.trns = Some(vec![51].into());
    });
    assert_eq!(colors(&indexed), [[7, 8, 9, 255], [50, 20, 0, 51]]);
}

#[test]
fn tiff_layouts() {
    let fax = Tiff::new(3, 2, tiff::WHITE_IS_ZERO, &[1]).file(&[0b1010_0000, 0b0100_0000]);
    assert_eq!(colors(&fax), greys(&[0, 255, 0, 255, 0, 255]));
    assert_eq!(colors(&Tiff::new(1, 1, tiff::GREY, &[16]).file(&[0x01, 0xff])), greys(&[2]));
    let grey_alpha = Tiff::new(1, 1, tiff::GREY, &[8; 2]).with(tiff::EXTRA_SAMPLES, &[2]);
    assert_eq!(colors(&grey_alpha.file(&[200, 51])), [[40, 40, 40, 51]]);
    let associated = Tiff::new(1, 1, tiff::RGB, &[8; 4]).with(tiff::EXTRA_SAMPLES, &[1]);
    assert_eq!(colors(&associated.file(&[50, 21, 0, 77])), [[50, 21, 0, 77]]);

    let expected = [[1, 3, 5, 255], [2, 4, 6, 255]];
    let planar = Tiff::new(2, 1, tiff::RGB, &[8; 3]).with(tiff::PLANAR, &[2]);
    assert_eq!(colors(&planar.file_of_strips(&[1, 2, 3, 4, 5, 6], 3)), expected);
    let palette = [2, 1, 4, 3, 6, 5].map(|value| value * 257);
    let indexed = Tiff::new(2, 1, tiff::PALETTE, &[1]).with(tiff::COLOR_MAP, &palette);
    assert_eq!(colors(&indexed.file(&[0b1000_0000])), expected);

    let red = Tiff::new(1, 1, tiff::YCBCR, &[8; 3]).with(tiff::SUBSAMPLING, &[1, 1]);
    assert_near(colors(&red.file(&[76, 85, 255]))[0], [255, 0, 0, 255], 1);
    let float = image::Rgb32FImage::from_pixel(1, 1, image::Rgb([-1.0, 0.2, 7.0]));
    assert_eq!(colors(&encoded(float, ImageFormat::Tiff)), [[0, 51, 255, 255]]);
}

#[test]
fn jpeg_colour_follows_bt601_in_its_place_for_any_subsampling() {
    let value = |component: usize, column, row| 64 + noise(column, row)[component] / 2;
    for (sampling, across, down) in
        [(0x11, 1, 1), (0x21, 2, 1), (0x12, 1, 2), (0x22, 2, 2), (0x41, 4, 1)]
    {
        let jpeg = Jpeg::new(71, 151, &[sampling, 0x11, 0x11]);
        let picture = pixels(&jpeg.baseline(value));
        assert_eq!(picture.size(), Size::new(71, 151));
        assert!(picture == pixels(&jpeg.progressive(value)));
        for (x, y) in (0..151).flat_map(|y| (0..71).map(move |x| (x, y))) {
            // Subsampled colour is blended for half a sample on each side of a block's edge.
            let inside =
                |at: u32, step: u32| (step / 2..8 * step - step / 2).contains(&(at % (8 * step)));
            if inside(x, across) && inside(y, down) {
                let luma = f64::from(value(0, x / 8, y / 8));
                let [blue, red] =
                    [1, 2].map(|at| f64::from(value(at, x / 8 / across, y / 8 / down)) - 128.0);
                let expected =
                    [1.402 * red, -0.344_136 * blue - 0.714_136 * red, 1.772 * blue, 255.0];
                let expected = expected.map(|difference| (luma + difference).round() as u8);
                assert_near(picture.row(y as usize)[x as usize].0, expected, 1);
            }
        }
    }
}

#[test]
fn grey_and_rgb_jpegs() {
    assert_eq!(colors(&Jpeg::new(1, 1, &[0x11]).baseline(|_, _, _| 77)), greys(&[77]));
    let rgb = Jpeg::new(1, 1, &[0x11; 3]).adobe(0).baseline(|at, _, _| [200, 100, 7][at]);
    assert_eq!(colors(&rgb), [[200, 100, 7, 255]]);
}

#[test]
fn data_after_the_end_is_ignored() {
    let second_picture = encoded(files::rgb_noise(5, 5), ImageFormat::Jpeg);
    for (format, bytes) in files::one_of_each().iter().filter(|(format, _)| *format != "SVG") {
        let longer = [bytes, &second_picture[..], b"\0\0\0\x18ftypmp42\xff\xd8\xff"].concat();
        assert!(pixels(&longer) == pixels(bytes), "{format}");
    }
}
