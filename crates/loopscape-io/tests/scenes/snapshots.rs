//! A small picture of each preset, so that no change of look goes unseen.
//!
//! A failure leaves the new picture and a difference beside the build. After looking at them,
//! accept the change with `UPDATE_SNAPSHOTS=1`.

use std::path::Path;

use ::image::RgbaImage;
use loopscape_engine::{
    geometry::Size,
    render::{Alpha, Frame},
    time::Ticks,
};
use loopscape_io::load::PRESETS;

use crate::support::*;

const SIZE: Size = Size::new(256, 144);

fn picture_of(name: &str) -> RgbaImage {
    let mut frame = Frame::new(SIZE, Alpha::Straight);
    renderer(&changed(&preset(name), SIZE, &[])).render(Ticks::from_seconds(2.5), &mut frame);
    RgbaImage::from_raw(SIZE.width as u32, SIZE.height as u32, frame.bytes().to_vec()).unwrap()
}

/// Black where the pictures agree, and each channel's difference times eight elsewhere.
fn difference_picture(a: &RgbaImage, b: &RgbaImage) -> RgbaImage {
    RgbaImage::from_fn(a.width(), a.height(), |x, y| {
        let gap =
            |channel: usize| a[(x, y)][channel].abs_diff(b[(x, y)][channel]).saturating_mul(8);
        [gap(0).max(gap(3)), gap(1).max(gap(3)), gap(2).max(gap(3)), 255].into()
    })
}

#[test]
fn presets_look_as_they_did() {
    let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots");
    let failures = Path::new(env!("CARGO_TARGET_TMPDIR")).join("snapshots");
    std::fs::create_dir_all(&failures).unwrap();
    let mut changed = Vec::new();
    for name in PRESETS.iter().map(|preset| preset.name) {
        let (actual, path) = (picture_of(name), kept.join(format!("{name}.png")));
        let expected = ::image::open(&path)
            .map_or(RgbaImage::new(actual.width(), actual.height()), Into::into);
        if expected == actual && path.exists() {
            continue;
        }
        if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
            actual.save(path).unwrap();
        } else {
            actual.save(failures.join(format!("{name}.png"))).unwrap();
            difference_picture(&actual, &expected)
                .save(failures.join(format!("{name}.diff.png")))
                .unwrap();
            changed.push(name);
        }
    }
    assert!(changed.is_empty(), "{changed:?} changed; see {}", failures.display());
}
