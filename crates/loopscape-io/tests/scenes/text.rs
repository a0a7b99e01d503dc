//! Titles, measured from their pixels.

use loopscape_engine::canvas::Pixmap;

use crate::support::*;

fn scene(settings: &str) -> String {
    format!("size = '800x400'\n[[layer]]\neffect = 'text'\n{settings}")
}

fn title(settings: &str) -> Pixmap {
    frame(&Studio::new().renderer(&scene(&format!("shadow = 0\n{settings}"))), 0.0)
}

/// The left, top, right and bottom of what is lit.
fn ink(pixmap: &Pixmap) -> [usize; 4] {
    lit(pixmap).fold([usize::MAX, usize::MAX, 0, 0], |[a, b, c, d], (x, y)| {
        [a.min(x), b.min(y), c.max(x + 1), d.max(y + 1)]
    })
}

#[test]
fn a_capital_has_the_fonts_height_and_sits_at_its_position() {
    // Inter's capitals are 2048 of its 2816 units.
    let [left, top, right, bottom] =
        ink(&title("text = 'H'\nsize = 0.55\nposition = [0.25, 0.5]\ncolor = 'red'"));
    assert!(
        top.abs_diff(120) <= 1 && bottom.abs_diff(280) <= 1 && (left + right).abs_diff(400) <= 2
    );
    assert!(
        title("text = 'H'\ncolor = 'red'")
            .pixels()
            .iter()
            .all(|pixel| pixel.0 == [pixel.alpha(), 0, 0, pixel.alpha()])
    );
}

#[test]
fn a_round_glyph_has_the_area_of_its_circle() {
    let pixmap = title("text = '●'\nsize = 0.8");
    let [left, _, right, _] = ink(&pixmap);
    let area: f64 = pixmap.pixels().iter().map(|pixel| f64::from(pixel.alpha()) / 255.0).sum();
    assert!((2.0 * (area / std::f64::consts::PI).sqrt() - (right - left) as f64 + 1.0).abs() < 1.2);
}

#[test]
fn lines_stack_and_align_however_they_are_written() {
    let expected = title("text = \"HHHH\\nH\"\nalign = 'right'\nline_spacing = 2");
    for text in ["['HHHH', 'H']", "\"HHHH\\r\\nH\\r\\n\"", "'''\nHHHH\nH\n'''"] {
        assert!(
            title(&format!("text = {text}\nalign = 'right'\nline_spacing = 2")) == expected,
            "{text}"
        );
    }
    let letters = blobs(&expected);
    let [.., last, single] = &letters[..] else { panic!("no letters") };
    assert_eq!(letters.len(), 5);
    assert!(
        (last.x - single.x).abs() < 0.1
            && ((last.y - single.y).abs() - 104.0).abs() < 0.1
            && ink(&expected)[2] <= 400
    );
}

#[test]
fn pairs_are_kerned_and_accents_may_be_typed_apart() {
    let width = |text: &str| ink(&title(&format!("text = '{text}'"))).map(|edge| edge as i32);
    let [apart, kerned] =
        [width("AAAVVV"), width("AVAVAV")].map(|[left, _, right, _]| right - left);
    assert!(kerned + 8 < apart, "{kerned}, {apart}");
    assert!(title("text = 'Cafe\u{301} и\u{306}'") == title("text = 'Café й'"));
}

#[test]
fn latin_cyrillic_and_greek_are_there_and_a_missing_character_is_named() {
    let letters = ['a'..='z', 'À'..='ſ', 'Ѐ'..='џ', 'Ґ'..='ґ', 'Α'..='Ρ', 'Σ'..='ώ', 'Ạ'..='ỹ']
        .into_iter()
        .flatten();
    let all: String = letters.filter(|&letter| letter != 'ŉ').collect();
    assert!(lit(&title(&format!("text = '{all}“”—…€'"))).count() > 100);
    let message = Studio::new().error(&scene("text = 'Snow 雪'"));
    assert!(
        ["scene.toml:4", "`雪`", "U+96EA", "`font`"].iter().all(|part| message.contains(part)),
        "{message}"
    );
}

#[test]
fn a_title_never_leaves_its_rectangle() {
    let [left, _, right, _] =
        ink(&title(&format!("text = '{}'\nposition = [1, 0]", "wide ".repeat(20))));
    assert!(left > 0 && right - left > 740, "{left} to {right}");
    assert_eq!(blobs(&title("text = 'HHH'\nsize = 2\nposition = [0, 1]")).len(), 3);
}

#[test]
fn a_shadow_falls_below_the_letters() {
    let settings = "text = 'H'\nsize = 0.25\ncolor = 'red'\nshadow = 1\nshadow_color = 'lime'\nshadow_offset = 0.5";
    let pixmap = frame(&Studio::new().renderer(&scene(settings)), 0.0);
    let lowest = |channel: usize| {
        (0..400).rfind(|&y| pixmap.row(y).iter().any(|pixel| pixel.0[channel] > 90)).unwrap()
    };
    assert!((lowest(1) - lowest(0)).abs_diff(50) <= 2);
}

#[test]
fn water_reflects_a_title() {
    let pixmap = title(
        "position = [0.5, 0.3]\n[[layer]]\neffect = 'water'\nshore = 0.5\nstrength = 0\nblur = 0\ntint_strength = 0",
    );
    assert!(lit(&pixmap).count() > 1000 && (0..200).all(|y| pixmap.row(y) == pixmap.row(399 - y)));
}

#[test]
fn a_users_font_is_read_and_a_broken_one_is_refused() {
    let (studio, font) = (Studio::new(), include_bytes!("../../assets/sans.otf"));
    for (name, length) in [("mine.otf", font.len()), ("cut.otf", font.len() / 2), ("empty.otf", 0)]
    {
        std::fs::write(studio.folder().join(name), &font[..length]).unwrap();
    }
    assert!(frame(&studio.renderer(&scene("shadow = 0\nfont = 'mine.otf'")), 0.0) == title(""));
    for name in ["cut.otf", "empty.otf", "gone.ttf"] {
        let message = studio.error(&scene(&format!("font = '{name}'")));
        assert!(message.contains("scene.toml:4: text.font") && message.contains(name), "{message}");
    }
}
