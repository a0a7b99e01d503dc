//! Fitting and aligning a picture.

use loopscape_engine::{canvas::Pixmap, effect::Registry, geometry::Size};
use loopscape_io::load::{self, Library};

use crate::support::*;

const THIRDS: [[u8; 4]; 3] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];

/// A 90x30 flag of red, green and blue in a 30x30 frame.
fn flag(settings: &str) -> Pixmap {
    let studio = Studio::new();
    studio.picture("flag.png", 90, 30, |x, _| THIRDS[x as usize / 30]);
    frame(
        &studio.renderer(&format!(
            "size = '30x30'\n[[layer]]\neffect = 'image'\nfile = 'flag.png'\n{settings}"
        )),
        0.0,
    )
}

#[test]
fn cover_keeps_the_aligned_side() {
    for (align, third) in [("left", 0), ("bottom-left", 0), ("center", 1), ("top", 1), ("right", 2)]
    {
        let pixmap = flag(&format!("align = '{align}'"));
        assert!(pixmap.pixels().iter().all(|pixel| pixel.0 == THIRDS[third]), "{align}");
    }
}

#[test]
fn contain_shows_all_of_it_against_the_aligned_side() {
    for (align, top) in [("top", 0), ("center", 10), ("bottom-right", 20)] {
        let pixmap = flag(&format!("fit = 'contain'\nalign = '{align}'"));
        for y in 0..30 {
            let expected = if (top..top + 10).contains(&y) { THIRDS } else { [[0; 4]; 3] };
            assert_eq!([4, 15, 25].map(|x| at(&pixmap, x, y)), expected, "{align}, row {y}");
        }
    }
}

#[test]
fn stretch_fills_the_rectangle() {
    let pixmap = flag("fit = 'stretch'");
    assert_eq!([(4, 0), (15, 15), (25, 29)].map(|(x, y)| at(&pixmap, x, y)), THIRDS);
}

/// A photo with a red ball `centre` rows down, given in place of a scene.
fn ball_photo(width: u32, height: u32, centre: u32, changes: &[&str]) -> Pixmap {
    let studio = Studio::new();
    studio.picture("photo.png", width, height, |x, y| {
        let is_ball = x.abs_diff(width / 2).pow(2) + y.abs_diff(centre).pow(2) < 20 * 20;
        if is_ball {
            THIRDS[0]
        } else {
            [40, (90 + (x * 7 + y * 13) % 40) as u8, (y * 200 / height) as u8, 255]
        }
    });
    let scene =
        load::scene(&studio.folder().join("photo.png"), &Registry::builtin(), &Library::default())
            .unwrap()
            .scene;
    frame(&renderer(&changed(&scene, scene.settings.size, changes)), 0.0)
}

#[test]
fn a_photos_subject_stays_above_the_water_wherever_the_shore_is() {
    for (centre, shore) in [(40, 0.65), (150, 0.65), (265, 0.65), (220, 0.4)] {
        let pixmap = ball_photo(400, 300, centre, &[&format!("water.shore={shore}")]);
        let dry = &pixmap.pixels()[..400 * (300.0 * shore) as usize];
        let ball = dry.iter().filter(|pixel| pixel.0[0] > 150).count();
        assert!(ball > 1200, "a ball at row {centre} has {ball} of 1257 pixels dry");
    }
}

#[test]
fn ripple_mode_leaves_a_photo_as_it_is_framed() {
    let pixmap = ball_photo(400, 300, 265, &["water.mode=ripple", "water.strength=0"]);
    assert_eq!(at(&pixmap, 200, 265), THIRDS[0]);
}

#[test]
fn a_photo_keeps_its_shape_within_1080p() {
    for (photo, frame) in
        [((2400, 1800), (1440, 1080)), ((2001, 501), (1920, 480)), ((403, 302), (403, 302))]
    {
        assert_eq!(ball_photo(photo.0, photo.1, 100, &[]).size(), Size::new(frame.0, frame.1));
    }
}
