//! Snow, measured from its pixels.

use loopscape_engine::{canvas::Pixmap, geometry::Size};

use crate::support::*;

fn snow(size: Size, changes: &[&str]) -> loopscape_engine::render::Renderer {
    renderer(&changed(&preset("snow"), size, changes))
}

#[test]
fn count_is_the_flakes_on_screen_from_the_first_frame_even_in_a_gale() {
    for wind in ["snow.wind=0", "snow.wind=-2"] {
        let renderer = snow(
            Size::new(1280, 720),
            &["snow.style=pixel", "snow.size=0.001", "snow.count=3000", wind],
        );
        for seconds in [0.0, 4.0] {
            let flakes: Vec<_> = lit(&frame(&renderer, seconds)).collect();
            assert!((2880..3120).contains(&flakes.len()), "{wind}: {}", flakes.len());
            for quarter in [(false, false), (false, true), (true, false), (true, true)] {
                let inside = flakes.iter().filter(|&&(x, y)| (x < 640, y < 360) == quarter).count();
                assert!((620..880).contains(&inside), "{wind}: {inside} in quarter {quarter:?}");
            }
        }
    }
}

/// The light-weighted centre of everything lit, and the total light.
fn centre_and_light(pixmap: &Pixmap) -> (f64, f64, f64) {
    let lights: Vec<_> =
        lit(pixmap).map(|(x, y)| (x as f64, y as f64, linear(at(pixmap, x, y)[0]))).collect();
    let sum = |weigh: fn(&(f64, f64, f64)) -> f64| lights.iter().map(weigh).sum::<f64>();
    let total = sum(|dot| dot.2);
    (sum(|dot| dot.0 * dot.2) / total, sum(|dot| dot.1 * dot.2) / total, total)
}

#[test]
fn a_one_pixel_flake_glides_with_steady_light() {
    // One flake in a loop as long as its fall, so that there is seldom a second on screen.
    let one = [
        "snow.count=1",
        "snow.size=0.005",
        "snow.depth=1",
        "snow.speed=0.1",
        "snow.flutter=0",
        "snow.gusts=0",
    ];
    let renderer = snow(Size::new(2000, 200), &one);
    let track: Vec<_> =
        (0..600).map(|step| centre_and_light(&frame(&renderer, f64::from(step) / 60.0))).collect();
    let start = track.iter().position(|&(_, y, _)| (60.0..61.0).contains(&y)).unwrap();
    let track: Vec<_> = track.iter().cycle().skip(start).take(120).collect();

    let (least, most) =
        track.iter().fold((f64::MAX, 0.0_f64), |(a, b), dot| (a.min(dot.2), b.max(dot.2)));
    assert!(most / least < 1.15, "{least} to {most}");
    for pair in track.windows(2) {
        // 0.03 and 0.1 heights a second are 0.1 and 0.33 pixels a step; flakes differ by a fifth.
        let (across, down) = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
        assert!((0.05..0.15).contains(&across) && (0.2..0.47).contains(&down), "{across}, {down}");
    }
}

#[test]
fn near_flakes_are_larger_and_fall_faster() {
    let still_air = [
        "snow.count=60",
        "snow.size=0.008",
        "snow.wind=0",
        "snow.flutter=0",
        "snow.gusts=0",
        "snow.blur=0",
    ];
    let mut scene = changed(&preset("snow"), Size::new(8000, 500), &still_air);
    scene.settings.period = "off".parse().unwrap();
    let renderer = renderer(&scene);
    let [before, after] = [0.0, 0.2].map(|seconds| frame(&renderer, seconds));
    // For each run of lit columns that holds one whole flake: its width, and its middle row.
    let flakes = |pixmap: &Pixmap| -> Vec<(usize, usize, f64)> {
        let mut pixels: Vec<_> = lit(pixmap).collect();
        pixels.sort_unstable();
        let runs = pixels.chunk_by(|a, b| b.0 - a.0 <= 1).filter_map(|run| {
            let (top, bottom) =
                (run.iter().map(|pixel| pixel.1).min()?, run.iter().map(|pixel| pixel.1).max()?);
            let width = run[run.len() - 1].0 - run[0].0 + 1;
            (top > 0 && bottom < 499 && bottom - top <= width + 1).then_some((
                run[0].0,
                width,
                (top + bottom) as f64 / 2.0,
            ))
        });
        runs.collect()
    };
    let later = flakes(&after);
    let mut falls: Vec<_> = (flakes(&before).into_iter())
        .filter_map(|(x, width, y)| {
            later.iter().find(|flake| flake.0.abs_diff(x) <= 1).map(|flake| (width, flake.2 - y))
        })
        .collect();
    falls.sort_by_key(|fall| fall.0);
    assert!(falls.len() > 30 && falls.iter().all(|fall| fall.1 > 0.0), "{falls:?}");
    let total = |falls: &[(usize, f64)]| falls.iter().map(|fall| fall.1).sum::<f64>();
    assert!(total(&falls[falls.len() - 6..]) > 1.8 * total(&falls[..6]), "{falls:?}");
}
