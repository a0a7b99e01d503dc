//! Swimmers against the classic's constants, measured from their pixels.

use std::f64::consts::TAU;

use loopscape_engine::{canvas::Pixmap, geometry::Size, render::Renderer, scene::Scene};

use crate::support::*;

/// A green picture whose blue is four times a row's height above its bottom. Its front end is red too.
fn marker(studio: &Studio) {
    studio.picture("marker.png", 128, 48, |x, y| {
        [if x >= 96 { 255 } else { 0 }, 255, 4 * (47 - y) as u8, 255]
    });
}

/// `classic-stream` on a black bank, with the marker in place of both birds and `changes` to the text.
fn classic(studio: &Studio, period: &str) -> Scene {
    marker(studio);
    let text = loopscape_io::load::Preset::find("classic-stream").unwrap().text;
    let text = text
        .replace("\"builtin:drake\"", "'marker.png'\nwaterline = 1")
        .replace("\"builtin:duck\"", "'marker.png'\nwaterline = 1");
    let mut scene = studio.try_scene(&text).unwrap();
    scene.set("image.visible=false", "test".into()).unwrap();
    scene.settings.period = period.parse().unwrap();
    scene
}

/// A swimmer that is wholly in view and clear of the other: its first column, its first row and whether it faces right.
fn sightings(pixmap: &Pixmap) -> Vec<(usize, usize, bool)> {
    let whole = |blob: &Blob| {
        let (left, right) = (
            blob.pixels.iter().map(|pixel| pixel.0).min()?,
            blob.pixels.iter().map(|pixel| pixel.0).max()?,
        );
        let top = blob.pixels.iter().map(|pixel| pixel.1).min()?;
        let is_one = (127..=128).contains(&(right - left))
            && blob.pixels.len() < 129 * 90
            && left > 0
            && right + 1 < pixmap.size().width;
        is_one.then(|| (left, top, at(pixmap, right - 5, top)[0] > 200))
    };
    blobs(pixmap).iter().filter_map(whole).collect()
}

#[test]
fn a_reflections_rows_follow_the_formula() {
    let studio = Studio::new();
    let renderer = renderer(&classic(&studio, "off"));
    let mut checked = 0;
    for seconds in (0..80).map(|step| f64::from(step) * 2.3) {
        let pixmap = frame(&renderer, seconds);
        for (left, top, _) in sightings(&pixmap) {
            let (shore, bird_y) = (7.0, (480 - (top + 48)) as f64 / 32.0);
            assert!((4.5..=5.5).contains(&bird_y) || (3.0..=4.0).contains(&bird_y), "{bird_y}");
            for y in top + 48..top + 100 {
                let d = (y - 256) as f64 / 32.0;
                let m = 0.1 * ((0.4 / 0.055 * seconds) % TAU + 200.0 / (d + 1.0).sqrt()).sin();
                let (row, pixel) =
                    (32.0 * (d + (bird_y - shore) + m + 0.5), at(&pixmap, left + 64, y));
                if row < 47.0 {
                    assert!(
                        (f64::from(pixel[2]) / 4.0 - row).abs() < 0.2 && pixel[1] == 255,
                        "row {y} at {seconds} s"
                    );
                    checked += 1;
                } else if row > 48.0 {
                    assert_eq!(pixel, [0, 0, 0, 255], "row {y} at {seconds} s");
                }
            }
        }
    }
    assert!(checked > 500, "{checked}");
}

#[test]
fn classic_birds_face_their_way_at_a_twentieth_of_a_tile_a_tick() {
    let studio = Studio::new();
    let renderer = renderer(&classic(&studio, "70"));
    let mut moves = Vec::new();
    for seconds in (0..70).map(f64::from) {
        let later = sightings(&frame(&renderer, seconds + 1.1));
        for (left, top, faces_right) in sightings(&frame(&renderer, seconds)) {
            moves.extend(
                later
                    .iter()
                    .find(|later| later.1 == top)
                    .map(|later| (later.0 as i32 - left as i32, faces_right)),
            );
        }
    }
    assert!(
        moves.len() > 20
            && moves.iter().all(|&(moved, faces_right)| moved.abs_diff(if faces_right {
                32
            } else {
                -32
            }) <= 1),
        "{moves:?}"
    );
}

/// One swimmer on black water in a frame of 80x60, with the classic's size and speed unless `settings` differ.
fn pond(studio: &Studio, period: &str, style: &str, settings: &str) -> Renderer {
    marker(studio);
    studio.renderer(&format!(
        "size = '80x60'\nloop = '{period}'\nbackground = 'black'\n[[layer]]\neffect = 'water'\nstyle = '{style}'\ntint_strength = 0\nstrength = 0\n\
         [[layer.swimmers]]\npicture = 'marker.png'\nsize = 0.266667\nspeed = 0.060606\nwake = 0\n{settings}"
    ))
}

/// The light-weighted middle of what is lit, and that light.
fn middle(pixmap: &Pixmap) -> Option<(f64, f64)> {
    let light: f64 = lit(pixmap).map(|(x, y)| f64::from(at(pixmap, x, y)[1])).sum();
    (light > 0.0).then(|| {
        (
            lit(pixmap).map(|(x, y)| x as f64 * f64::from(at(pixmap, x, y)[1])).sum::<f64>()
                / light,
            light,
        )
    })
}

#[test]
fn birds_arrive_from_either_side_after_the_classic_waits() {
    let renderer = pond(&Studio::new(), "off", "classic", "");
    let seen: Vec<_> =
        (0..40_000).map(|step| middle(&frame(&renderer, f64::from(step) / 2.0))).collect();
    let runs: Vec<_> = seen.chunk_by(|a, b| a.is_some() == b.is_some()).skip(1).collect();
    let (crossings, gaps): (Vec<_>, Vec<_>) =
        runs[..runs.len() - 1].iter().partition(|run| run[0].is_some());
    let (crossings, gaps): (Vec<&[_]>, Vec<&[_]>) = (crossings, gaps);
    let share = |count: usize| count as f64 / crossings.len() as f64;
    assert!(
        (share(crossings.iter().filter(|run| run[0].unwrap().0 < 40.0).count()) - 0.5).abs() < 0.06
    );
    // Of the 26 tiles of a crossing, at 1.1 s each, one at each end is out of sight.
    assert!(crossings.iter().all(|run| (52..=54).contains(&run.len())));
    let waits: Vec<_> = gaps.iter().map(|gap| gap.len() as f64 / 2.0 - 2.2).collect();
    assert!((waits.iter().sum::<f64>() / waits.len() as f64 - 5.5).abs() < 0.25);
    // A chance of 0.01 a tick leaves 0.99^100 of the waits longer than a hundred ticks.
    assert!(
        (share(waits.iter().filter(|&&wait| wait > 5.5).count()) - 0.99_f64.powi(100)).abs() < 0.05
    );
}

#[test]
fn a_swimmer_keeps_its_speed_and_never_pops_in_any_loop() {
    for (period, seconds) in [("6", 6.0), ("10", 10.0), ("28", 28.0), ("31", 31.0), ("75", 75.0)] {
        let renderer = pond(&Studio::new(), period, "natural", "lane_width = 0\nbob = 0");
        let seen: Vec<_> = (0..=(seconds * 10.0) as u32 + 3)
            .map(|step| middle(&frame(&renderer, f64::from(step) / 10.0)))
            .collect();
        let light = |seen: &Option<(f64, f64)>| seen.map_or(0.0, |seen| seen.1);
        let most = seen.iter().map(light).fold(0.0, f64::max);
        assert!(
            seen.windows(2).all(|pair| (light(&pair[0]) - light(&pair[1])).abs() < 0.15 * most),
            "loop {period}"
        );
        let in_view =
            |seen: &Option<(f64, f64)>| seen.map(|seen| seen.0).filter(|x| (9.0..71.0).contains(x));
        let mut speeds: Vec<_> = seen
            .windows(6)
            .filter_map(|run| Some((in_view(&run[5])? - in_view(&run[0])?).abs() * 2.0 / 60.0))
            .collect();
        // Leave out the turns. Each reading is up to a tenth out in so small a frame, but not their mean.
        let fastest = speeds.iter().copied().fold(0.0, f64::max);
        speeds.retain(|&speed| speed > 0.85 * fastest);
        let cruise = speeds.iter().sum::<f64>() / speeds.len() as f64;
        assert!((cruise / 0.060_606 - 1.0).abs() < 0.05, "loop {period}: {cruise}");
        assert_eq!(seen.iter().any(Option::is_none), seconds > 28.6, "loop {period}");
    }
}

fn still_pond(swimmers: &str) -> Pixmap {
    let studio = Studio::new();
    // It faces left, where it is red, and its lowest quarter is blue feet.
    studio.picture("swan.png", 80, 80, |x, y| {
        if y >= 60 { [0, 0, 255, 255] } else { [if x < 20 { 255 } else { 0 }, 255, 0, 255] }
    });
    studio.picture("white.png", 80, 80, |_, _| [255; 4]);
    let water = "size = '200x200'\nloop = 0.5\nbackground = 'black'\n[[layer]]\neffect = 'water'\nshore = 0.5\ntint = 'black'\nshading = 0";
    frame(&studio.renderer(&format!("{water}\nswimmers = [{swimmers}]")), 0.1)
}

const PLACID: &str = "size = 0.9, lane_width = 0, speed = 0.002, wake = 0, bob = 0";

#[test]
fn a_waterline_hides_the_feet_and_the_reflection_joins_the_body() {
    let pixmap = still_pond(&format!(
        "{{ picture = 'swan.png', facing = 'left', waterline = 0.73, lane = 0.5, {PLACID} }}"
    ));
    assert!(pixmap.pixels().iter().all(|pixel| pixel.0[2] == 0));
    // 131 rows of body stand well above the shore; the reflection, a little darker, begins at row 150.
    let greens: Vec<_> = (0..200).map(|y| at(&pixmap, 100, y)[1]).collect();
    assert!(
        greens[..17].iter().all(|&green| green == 0)
            && greens[20..150].iter().all(|&green| green == 255),
        "{greens:?}"
    );
    assert!(greens[150..].iter().all(|green| (120..220).contains(green)), "{greens:?}");
}

#[test]
fn the_nearer_swimmer_is_in_front_whatever_their_order() {
    let [far, near] = [("white", 0.3), ("swan", 0.7)].map(|(name, lane)| {
        format!("{{ picture = '{name}.png', waterline = 0.7, lane = {lane}, {PLACID} }}")
    });
    for swimmers in [format!("{far}, {near}"), format!("{near}, {far}")] {
        let pixmap = still_pond(&swimmers);
        assert_eq!([20, 100, 160].map(|y| at(&pixmap, 100, y)[2]), [255, 0, 0]);
    }
}

#[test]
fn a_wake_stirs_the_water_behind_a_swimmer_and_not_ahead() {
    let with = |wake: &str| {
        let swimmers = format!("water.swimmers=[{{ wake = {wake}, lane = 0.6, lane_width = 0 }}]");
        renderer(&changed(&preset("stream"), Size::new(960, 540), &[&swimmers]))
    };
    let (calm, stirred) = (with("0"), with("1"));
    let changed_columns = |a: &Pixmap, b: &Pixmap| -> Vec<f64> {
        (0..a.pixels().len())
            .filter(|&at| a.pixels()[at].0[1].abs_diff(b.pixels()[at].0[1]) > 3)
            .map(|at| (at % 960) as f64)
            .collect()
    };
    let mean = |columns: Vec<f64>| columns.iter().sum::<f64>() / columns.len() as f64;
    let empty = renderer(&changed(&preset("stream"), Size::new(960, 540), &["water.swimmers=[]"]));
    let [bird, later] = [0.0, 1.0]
        .map(|seconds| mean(changed_columns(&frame(&calm, seconds), &frame(&empty, seconds))));
    let wake = changed_columns(&frame(&calm, 0.0), &frame(&stirred, 0.0));
    assert!(wake.len() > 1000 && (mean(wake) - bird) * (later - bird).signum() < -30.0);
}
