//! Fire against the heat filter, and against what flames do.

use loopscape_engine::{
    canvas::{Blend, Pixmap, straighten},
    geometry::Size,
    render::{Alpha, Frame, Level, Renderer},
    time::Ticks,
};

use crate::support::*;

/// `classic-fire` in 256 greys, so that a pixel's level is its cell's heat.
fn thermometer(height: f64) -> Renderer {
    let greys: Vec<_> =
        (0..=255).map(|level| format!("#{level:02x}{level:02x}{level:02x}")).collect();
    let changes = [
        &format!("fire.palette={}", greys.join(",")),
        "fire.interpolation=none",
        &format!("fire.height={height}"),
    ];
    renderer(&changed(&preset("classic-fire"), Size::new(320, 200), &changes))
}

/// The heat in the middle of the classic fire's `step`, of which there are 30 a second.
fn heat_at(renderer: &Renderer, step: u32) -> Vec<Vec<u32>> {
    let pixmap = frame(renderer, (f64::from(step) + 0.5) / 30.0);
    (0..200).map(|y| pixmap.row(y).iter().map(|pixel| pixel.0[0].into()).collect()).collect()
}

/// The printed filter, stored one row up. The two lowest rows, which feel the hidden fuel, are taken from `fed`.
fn filtered(heat: &[Vec<u32>], fed: &[Vec<u32>], cooling: u32) -> Vec<Vec<u32>> {
    let mut next = fed.to_vec();
    for (y, x) in (1..199).flat_map(|y| (0..320).map(move |x| (y, x))) {
        let beside = |x: usize| heat[y].get(x).copied().unwrap_or(0);
        next[y - 1][x] =
            ((beside(x.wrapping_sub(1)) + heat[y][x] + beside(x + 1) + heat[y + 1][x]) / 4)
                .saturating_sub(cooling);
    }
    next
}

#[test]
fn fire_asked_for_cold_equals_the_filter_run_frame_by_frame() {
    // The tallest fire is cooled by truncation alone, as the original was.
    for (height, cooling) in [(2.0, 0), (0.85, 1)] {
        let renderer = thermometer(height);
        let mut heat = heat_at(&renderer, 180);
        assert!(heat[100].iter().any(|&level| level > 30));
        // Longer than the grid is high, and across the loop's seam.
        for step in 181..420 {
            let cold = heat_at(&renderer, step);
            heat = filtered(&heat, &cold, cooling);
            assert!(heat == cold, "height {height}, step {step}");
        }
    }
}

#[test]
fn natural_fire_reached_frame_by_frame_equals_fire_asked_for_cold() {
    let scene = changed(&preset("fire"), Size::new(320, 180), &[]);
    let (running, mut reused) =
        (renderer(&scene), Frame::new(Size::new(320, 180), Alpha::Premultiplied));
    for index in 0..=100 {
        running.render(scene.settings.fps.time_of(index), &mut reused);
    }
    assert!(
        reused.pixels() == frame_at(&renderer(&scene), scene.settings.fps.time_of(100)).pixels()
    );
}

/// The places of the brighter pixels over some frames, without embers.
fn flames(changes: &[&str]) -> Vec<(usize, usize)> {
    let renderer = renderer(&changed(
        &preset("fire"),
        Size::new(320, 200),
        &[&["fire.embers=0"], changes].concat(),
    ));
    let frames = (0..20).map(|step| frame(&renderer, f64::from(step) / 2.0));
    frames
        .flat_map(|pixmap| {
            lit(&pixmap).filter(|&(x, y)| at(&pixmap, x, y)[3] > 100).collect::<Vec<_>>()
        })
        .collect()
}

#[test]
fn height_is_about_how_high_the_tallest_flames_reach() {
    for height in [0.2, 0.5, 0.85] {
        let mut rows: Vec<_> =
            flames(&[&format!("fire.height={height}")]).iter().map(|flame| flame.1).collect();
        rows.sort_unstable();
        let reach = 1.0 - rows[rows.len() / 200] as f64 / 200.0;
        assert!((0.8..1.15).contains(&(reach / height)), "{reach} for {height}");
    }
}

#[test]
fn wind_leans_the_flames_and_a_rectangle_does_not_cut_them() {
    let middle_of_tips = |wind: &str| {
        let tips: Vec<_> = flames(&["fire.rect=0.2,0,0.6,1", wind])
            .into_iter()
            .filter(|flame| flame.1 < 110)
            .collect();
        tips.iter().map(|tip| tip.0).sum::<usize>() / tips.len()
    };
    let [left, calm, right] =
        ["fire.wind=-0.4", "fire.wind=0", "fire.wind=0.4"].map(middle_of_tips);
    assert!(left + 15 < calm && calm + 15 < right, "{left}, {calm}, {right}");
    assert!(flames(&["fire.rect=0.2,0,0.6,1"]).iter().all(|flame| (66..254).contains(&flame.0)));
}

#[test]
fn flames_and_embers_rise_from_a_logo_and_from_a_title() {
    let studio = Studio::new();
    // A square picture in a wide frame: it must keep its shape, and burn from 140 to 180 across and 120 to 160 down.
    studio.picture("logo.png", 100, 100, |x, y| {
        [0, 0, 0, if (40..60).contains(&x) && (60..80).contains(&y) { 255 } else { 0 }]
    });
    let title = "fuel = 'layer:text'\n[[layer]]\neffect = 'text'\ntext = '■'\nsize = 0.26\nshadow = 0\nposition = [0.5, 0.7]\nvisible = false";
    for fuel in ["fuel = 'logo.png'", title] {
        let renderer =
            studio.renderer(&format!("size = '320x200'\n[[layer]]\neffect = 'fire'\n{fuel}"));
        for pixmap in (0..10).map(|second| frame(&renderer, second.into())) {
            assert!(at(&pixmap, 160, 140)[3] > 200 && lit(&pixmap).any(|(_, y)| y < 105), "{fuel}");
            assert!(lit(&pixmap).all(|(x, y)| (118..202).contains(&x) && y < 166), "{fuel}");
        }
    }
    studio.picture("black.png", 4, 4, |_, _| [0, 0, 0, 255]);
    assert!(
        studio.error("[[layer]]\neffect = 'fire'\nfuel = 'black.png'").contains("must be white")
    );
}

#[test]
fn an_overlay_is_the_same_whichever_way_it_is_made() {
    // Tall enough to be sampled at spaced points, as large frames are.
    let scene = changed(&preset("fire"), Size::new(333, 641), &["fire.embers=400"]);
    let overlay = frame(&renderer(&scene), 2.0);
    assert!(
        overlay.pixels().iter().filter(|pixel| (30..225).contains(&pixel.alpha())).count() > 5000
    );

    let (mut converted, mut direct) =
        (overlay.clone(), Frame::new(overlay.size(), Alpha::Straight));
    straighten(Level::new(), converted.pixels_mut());
    renderer(&scene).render(Ticks::from_seconds(2.0), &mut direct);
    assert!(direct.pixels() == converted.pixels());

    let mut over_blue = changed(&scene, overlay.size(), &["fire.embers=0"]);
    let bare = frame(&renderer(&over_blue), 2.0);
    over_blue.settings.background = "#2040c0".parse().unwrap();
    let mut laid = Pixmap::from_pixels(
        bare.size(),
        vec![over_blue.settings.background.pixel(); bare.size().area()],
    );
    Blend::Normal.row(Level::new(), bare.pixels(), laid.pixels_mut());
    assert!(frame(&renderer(&over_blue), 2.0) == laid);
}
