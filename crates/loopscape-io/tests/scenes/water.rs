//! Water against its formula, and against what real water does.

use std::f64::consts::TAU;

use loopscape_engine::{canvas::Pixmap, geometry::Size};

use crate::support::*;

/// `classic-stream` over a bank whose row `n` from the bottom is `color(n)`.
fn classic_stream(color: impl Fn(u32) -> [u8; 4], changes: &[&str], seconds: f64) -> Pixmap {
    let studio = Studio::new();
    studio.picture("bank.png", 640, 256, |_, y| color(255 - y));
    let file = format!("image.file={}", studio.folder().join("bank.png").display());
    let scene = preset("classic-stream");
    frame(
        &renderer(&changed(
            &scene,
            scene.settings.size,
            &[&[file.as_str(), "water.swimmers=[]"], changes].concat(),
        )),
        seconds,
    )
}

/// How many rows above the shore the water's `line` looks, by the book, in a loop of 70 s.
fn classic_height(line: f64, seconds: f64) -> f64 {
    let cycles = (0.4 / 0.055 / TAU * 70.0).round();
    let (d, phase) = (line / 32.0, TAU * cycles * seconds / 70.0);
    let m = 0.1 * (phase + 200.0 / (d + 1.0).sqrt()).sin();
    (d + m * d) * 32.0
}

#[test]
fn unfiltered_classic_water_copies_the_row_that_the_formula_names() {
    for seconds in [0.0, 0.37, 9.9] {
        let pixmap =
            classic_stream(|n| [n as u8, (n * 89) as u8, 7, 255], &["water.blur=0"], seconds);
        assert_eq!(pixmap.size(), Size::new(640, 480));
        for line in 0..224 {
            let (row, height) = (pixmap.row(256 + line), classic_height(line as f64, seconds));
            assert!((f64::from(row[0].0[0]) - height).abs() < 0.502, "line {line} at {seconds} s");
            if (height.fract() - 0.5).abs() > 0.002 {
                assert_eq!(
                    row,
                    pixmap.row(255 - height.round() as usize),
                    "line {line} at {seconds} s"
                );
            }
        }
    }
}

#[test]
fn classic_stream_is_centred_on_the_row_that_the_formula_names() {
    for seconds in [0.0, 0.37, 9.9] {
        let pixmap = classic_stream(|n| [n as u8, 0, 0, 255], &[], seconds);
        for line in 0..224 {
            let (row, height) = (pixmap.row(256 + line), classic_height(line as f64, seconds));
            assert!(row.iter().all(|pixel| *pixel == row[0]), "line {line} moved sideways");
            assert!((f64::from(row[0].0[0]) - height).abs() < 0.75, "line {line} at {seconds} s");
        }
    }
}

#[test]
fn classic_stream_averages_the_rows_that_a_line_spans() {
    let pixmap = classic_stream(|n| [(n % 2 * 255) as u8, 0, 0, 255], &[], 0.0);
    let span =
        |line: f64| (classic_height(line + 0.01, 0.0) - classic_height(line, 0.0)).abs() * 100.0;
    let folded: Vec<_> = (8..224).filter(|&line| span(line as f64) > 3.0).collect();
    assert!(folded.len() > 50);
    for line in folded {
        assert!((84..=171).contains(&at(&pixmap, 0, 256 + line)[0]), "line {line} sparkles");
    }
}

#[test]
fn calm_water_is_a_plain_mirror_of_moving_layers_too() {
    for style in ["natural", "classic"] {
        let scene = format!(
            "size = '101x80'\n[[layer]]\neffect = 'snow'\nsize = 0.02\ncount = 200\n[[layer]]\neffect = 'water'\n\
             style = '{style}'\nshore = 0.5\nstrength = 0\nblur = 0\ntint_strength = 0"
        );
        let renderer = Studio::new().renderer(&scene);
        let [first, later] = [0.0, 1.0].map(|seconds| frame(&renderer, seconds));
        assert!(difference(&first, &later) > 1.0);
        for (pixmap, line) in
            [&first, &later].into_iter().flat_map(|pixmap| (0..40).map(move |line| (pixmap, line)))
        {
            assert_eq!(pixmap.row(40 + line), pixmap.row(39 - line), "{style}, line {line}");
        }
    }
}

#[test]
fn a_short_bank_is_clamped_and_never_read_past() {
    let studio = Studio::new();
    studio.picture(
        "bank.png",
        8,
        100,
        |_, y| if y < 10 { [0, 200, 0, 255] } else { [255, 0, 0, 255] },
    );
    for style in ["natural", "classic"] {
        let pixmap = frame(
            &water_over(
                &studio,
                "8x100",
                &format!("style = '{style}'\nshore = 0.1\ntint_strength = 0\nshading = 0"),
            ),
            1.0,
        );
        assert!(pixmap.pixels().iter().all(|pixel| pixel.0[0] == 0 && pixel.0[1] > 150), "{style}");
    }
}

fn water_over(studio: &Studio, size: &str, settings: &str) -> loopscape_engine::render::Renderer {
    studio.renderer(&format!(
        "size = '{size}'\n[[layer]]\neffect = 'image'\nfile = 'bank.png'\n[[layer]]\neffect = 'water'\n{settings}"
    ))
}

/// The spread over time of `channel` at one pixel.
fn swing(frames: &[Pixmap], x: usize, y: usize, channel: usize) -> u8 {
    let levels = frames.iter().map(|pixmap| at(pixmap, x, y)[channel]);
    levels.clone().max().unwrap() - levels.min().unwrap()
}

#[test]
fn natural_water_moves_both_ways_and_more_toward_the_viewer() {
    let studio = Studio::new();
    // Red climbs with x in a sawtooth and green with y, so each tells where a pixel looks.
    studio.picture("bank.png", 640, 360, |x, y| [(x % 32 * 8) as u8, y.min(255) as u8, 0, 255]);
    let renderer = water_over(&studio, "640x360", "shading = 0\ntint_strength = 0");
    let frames: Vec<_> = (0..30).map(|step| frame(&renderer, f64::from(step) / 3.0)).collect();
    for channel in [0, 1] {
        let [shore, far, near] = [234, 244, 350].map(|y| swing(&frames, 336, y, channel));
        assert!(
            shore <= 1 && near >= 8 && near > 2 * far,
            "channel {channel}: {shore}, {far}, {near}"
        );
    }
}

#[test]
fn the_tint_deepens_toward_the_viewer_from_nothing_at_the_shore() {
    let studio = Studio::new();
    studio.picture("bank.png", 64, 1080, |_, _| [200, 200, 200, 255]);
    let pixmap = frame(&water_over(&studio, "64x1080", "shading = 0\nstrength = 0"), 0.0);
    let reds: Vec<_> = (701..1080).map(|y| at(&pixmap, 30, y)[0]).collect();
    assert_eq!(reds[..2], [200, 200]);
    assert!(
        reds.windows(2).all(|pair| (0..=4).contains(&(i32::from(pair[0]) - i32::from(pair[1])))),
        "{reds:?}"
    );
    // 42% of the way from 200 to the tint's 10.
    assert!((f64::from(reds[reds.len() - 1]) - 120.2).abs() < 1.0);
}

#[test]
fn ripples_leave_a_pier_still_and_never_smear_it_into_the_water() {
    let is_pier = |x: u32, y: u32| {
        y < 60 || (y > 100 && x.abs_diff(200) < (y - 90) / 2) || (x == 77 && y > 180)
    };
    let studio = Studio::new();
    studio.picture("bank.png", 400, 300, |x, y| {
        if is_pier(x, y) { [255, 0, 0, 255] } else { [0, (x * 5 + y * 9) as u8, 90, 255] }
    });
    studio.picture(
        "mask.png",
        400,
        300,
        |x, y| if is_pier(x, y) { [0, 0, 0, 255] } else { [255; 4] },
    );
    for style in ["natural", "classic"] {
        let settings = format!(
            "mode = 'ripple'\nmask = 'mask.png'\nstrength = 4\nshading = 0\nstyle = '{style}'"
        );
        let renderer = water_over(&studio, "400x300", &settings);
        let frames: Vec<_> = (0..12).map(|step| frame(&renderer, f64::from(step) * 0.7)).collect();
        for (pixmap, x, y) in
            frames.iter().flat_map(|each| (0..120_000).map(move |at| (each, at % 400, at / 400)))
        {
            let pixel = at(pixmap, x, y);
            assert!(
                if is_pier(x as u32, y as u32) { pixel == [255, 0, 0, 255] } else { pixel[0] == 0 },
                "{style}: {x}, {y}"
            );
        }
        // The water begins where the mask does, well above the usual shore.
        assert!(swing(&frames, 340, 130, 1) > 10 && swing(&frames, 370, 280, 1) > 10, "{style}");
    }
}
