//! ICC profiles and CMYK.

use image::{ExtendedColorType, ImageEncoder, codecs::webp::WebPEncoder};
use png::ColorType;

use super::{
    files::{
        icc,
        jpeg::Jpeg,
        png_row,
        tiff::{self, Tiff},
    },
    support::{assert_near, colors, srgb},
};

fn profiled_png(color: ColorType, bits: u8, row: &[u8], profile: Vec<u8>) -> Vec<[u8; 4]> {
    colors(&png_row(color, bits, row, |info| info.icc_profile = Some(profile.into())))
}

#[test]
fn an_rgb_profile_applies_in_each_format() {
    let profile = icc::rgb(icc::P3, 1.0);
    let source = [150, 60, 30];
    let [red, green, blue] = source.map(|value| f64::from(value) / 255.0);
    let expected = [
        1.2249 * red - 0.2249 * green,
        -0.0421 * red + 1.0421 * green,
        -0.0196 * red - 0.0786 * green + 1.0983 * blue,
        1.0,
    ]
    .map(srgb);

    let mut webp = Vec::new();
    let mut encoder = WebPEncoder::new_lossless(&mut webp);
    encoder.set_icc_profile(profile.clone()).unwrap();
    encoder.write_image(&source, 1, 1, ExtendedColorType::Rgb8).unwrap();
    let tiff = Tiff::new(1, 1, tiff::RGB, &[8; 3]).with_profile(&profile).file(&source);
    let jpeg = Jpeg::new(1, 1, &[0x11; 3]).with_profile(&profile);
    let jpeg = jpeg.baseline(|at, _, _| [83, 98, 175][at]);
    for file in [webp, tiff, jpeg] {
        assert_near(colors(&file)[0], expected, 2);
    }
    assert_near(profiled_png(ColorType::Rgb, 8, &source, profile)[0], expected, 1);
}

#[test]
fn a_profile_applies_before_premultiplying() {
    let pixel = profiled_png(ColorType::Rgba, 8, &[51, 255, 0, 85], icc::rgb(icc::SRGB, 1.0))[0];
    assert_near(pixel, [srgb(0.2) / 3, 85, 0, 85], 1);
}

#[test]
fn a_profile_applies_before_16_bits_are_cut_to_8() {
    // Cut first, this shadow would be black.
    let pixel = profiled_png(ColorType::Rgb, 16, &[0, 120].repeat(3), icc::rgb(icc::SRGB, 1.0))[0];
    let shadow = srgb(120.0 / 65_535.0);
    assert_near(pixel, [shadow, shadow, shadow, 255], 1);
}

#[test]
fn a_grey_profile_applies() {
    let pixel = profiled_png(ColorType::Grayscale, 8, &[51], icc::linear_grey())[0];
    assert_near(pixel, [0.2, 0.2, 0.2, 1.0].map(srgb), 1);
}

#[test]
fn srgb_broken_and_mismatched_profiles_change_nothing() {
    let row = Vec::from_iter((0..=255).flat_map(|value| [value, 255 - value, value / 9]));
    let plain = colors(&png_row(ColorType::Rgb, 8, &row, |_| {}));
    let cut = icc::rgb(icc::P3, 1.0)[..150].to_vec();
    for profile in [icc::srgb(), cut, vec![7; 300], icc::cmyk(), icc::linear_grey()] {
        assert!(profiled_png(ColorType::Rgb, 8, &row, profile) == plain);
    }
}

#[test]
fn png_gamma_and_chromaticities_are_ignored() {
    let file = png_row(ColorType::Rgb, 8, &[51, 102, 153], |info| {
        info.source_gamma = Some(png::ScaledFloat::new(1.0));
        let (white, red, green, blue) = ((0.35, 0.36), (0.15, 0.06), (0.64, 0.33), (0.3, 0.6));
        info.source_chromaticities = Some(png::SourceChromaticities::new(white, red, green, blue));
    });
    assert_eq!(colors(&file), [[51, 102, 153, 255]]);
}

/// The same inks as a TIFF, an inverted CMYK JPEG and a YCCK JPEG.
fn printed(inks: [u8; 4], profile: &[u8]) -> [[u8; 4]; 3] {
    let [cyan, magenta, yellow, black] = inks.map(f64::from);
    let luma = 0.299 * cyan + 0.587 * magenta + 0.114 * yellow;
    let ycck =
        [luma, 128.0 + (yellow - luma) / 1.772, 128.0 + (cyan - luma) / 1.402, 255.0 - black];
    let jpeg = |transform| Jpeg::new(1, 1, &[0x11; 4]).with_profile(profile).adobe(transform);
    [
        Tiff::new(1, 1, tiff::CMYK, &[8; 4]).with_profile(profile).file(&inks),
        jpeg(0).baseline(|at, _, _| 255 - inks[at]),
        jpeg(2).baseline(|at, _, _| ycck[at].round() as u8),
    ]
    .map(|file| colors(&file)[0])
}

#[test]
fn cmyk_without_a_usable_profile_is_ideal_ink() {
    for pixel in printed([255, 102, 0, 51], b"no profile") {
        assert_near(pixel, [0, 122, 204, 255], 1);
    }
}

#[test]
fn cmyk_follows_its_profile() {
    for (inks, lightness) in [([0; 4], 100.0), ([255, 0, 0, 0], 60.0), ([0, 255, 0, 255], 40.0)] {
        let grey = srgb(f64::powi((lightness + 16.0) / 116.0, 3));
        for pixel in printed(inks, &icc::cmyk()) {
            assert_near(pixel, [grey, grey, grey, 255], 3);
        }
    }
}
