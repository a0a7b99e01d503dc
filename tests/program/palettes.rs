//! `loopscape palette`, and palette files in scenes.

use crate::{
    commands::{loopscape, printed},
    studio::*,
};

const GIMP: &str = "GIMP Palette\nChannels: RGBA\n0 0 0 0\n255 128 0 255 orange\n";

#[test]
fn a_palette_prints_as_its_own_colours_which_read_back() {
    let studio = Studio::new();
    studio.write("mine", GIMP);
    assert_eq!(printed(&studio, "palette mine"), "#00000000\n#ff8000\n");
    assert_eq!(printed(&studio, "palette red,#00f8"), "#ff0000\n#0000ff88\n");
    studio.write("mist.txt", &printed(&studio, "palette mist"));
    assert_eq!(printed(&studio, "palette mist.txt"), printed(&studio, "palette mist"));
    assert!(printed(&studio, "list").contains("\n  nebula "));
}

#[test]
fn a_wrong_name_or_a_broken_file_is_explained() {
    let studio = Studio::new();
    studio.write("bad.gpl", "GIMP Palette\n0 0 0\n0 0 256\n");
    loopscape(&studio, "palette ocaen").fails_with(&["did you mean `ocean`?"]);
    loopscape(&studio, "palette absent.pal").fails_with(&["absent.pal: cannot read it"]);
    loopscape(&studio, "palette bad.gpl").fails_with(&["bad.gpl:3: `0 0 256`"]);
    loopscape(&studio, "check plasma --set plasma.palette=bad.gpl").fails_with(&["bad.gpl:3"]);
}

#[test]
fn a_new_scene_keeps_its_palette_file_and_its_terms() {
    let studio = Studio::new();
    studio.write("mine.gpl", GIMP);
    std::fs::create_dir(studio.path("scenes")).unwrap();
    let source = "plasma --size 64x36 --set plasma.palette=mine.gpl \
                  --set plasma.terms=[{center=[0.2,0.3]},{direction=90}]";
    loopscape(&studio, &format!("new {source} -o scenes/mine.toml")).succeeds();
    let frames = |scene: &str| {
        studio.render(&format!("{scene} --frames 7..9 --format rgba -o -")).succeeds().stdout
    };
    assert!(frames("scenes/mine.toml") == frames(source));
}

#[test]
fn a_palette_file_is_never_overwritten() {
    let studio = Studio::new();
    studio.write("mine.png", GIMP);
    studio.render("plasma --set plasma.palette=mine.png -o mine.png").fails_with(&["mine.png"]);
    assert_eq!(studio.read("mine.png"), GIMP.as_bytes());
}
