//! The commands other than `render`, and mistakes in a scene.

use std::process::Command;

use serde_json::Value;

use crate::studio::*;

pub fn loopscape(studio: &Studio, arguments: &str) -> Command {
    let mut command = studio.command(PROGRAM);
    command.args(arguments.split_whitespace());
    command
}

pub fn printed(studio: &Studio, arguments: &str) -> String {
    String::from_utf8(loopscape(studio, arguments).succeeds().stdout).unwrap()
}

fn json(arguments: &str) -> Value {
    serde_json::from_str(&printed(&Studio::new(), arguments)).unwrap()
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|entry| entry["name"].as_str().unwrap()).collect()
}

#[test]
fn every_listed_preset_checks_and_every_effect_is_described_and_in_the_schema() {
    let (studio, list, schema) = (Studio::new(), json("list --json"), json("schema"));
    assert!(
        names(&list["presets"]).contains(&"lake") && names(&list["effects"]).contains(&"water")
    );
    for preset in names(&list["presets"]) {
        assert!(printed(&studio, "list").contains(preset));
        assert!(printed(&studio, &format!("check {preset} --size 64x36")).contains("valid"));
    }
    let layers = schema["properties"]["layer"]["items"]["oneOf"].as_array().unwrap();
    for effect in names(&list["effects"]) {
        let description = printed(&studio, &format!("describe {effect}"));
        let layer =
            layers.iter().find(|layer| layer["properties"]["effect"]["const"] == effect).unwrap();
        for param in layer["properties"]
            .as_object()
            .unwrap()
            .keys()
            .filter(|key| !["name", "effect"].contains(&key.as_str()))
        {
            assert!(description.contains(&format!("\n  {param} ")), "{effect}.{param}");
        }
    }
}

#[test]
fn check_prints_what_the_loop_adjusted() {
    let report = printed(&Studio::new(), "check classic-stream --loop 10 --fps 29.97");
    assert!(report.contains("loop: 10 s becomes 10.01 s, which is 300 whole frames"), "{report}");
    // 0.4 radians every 55 ms, and twelve cycles in 10.01 s.
    assert!(report.contains("water: ripples: 1.157 Hz becomes 1.199 Hz"), "{report}");
    assert!(
        report.contains("swimmer 2: a crossing takes 28.6 s, longer than the loop"),
        "{report}"
    );
    assert!(!printed(&Studio::new(), "check classic-stream --loop off").contains("becomes"));
}

#[test]
fn a_new_scene_in_another_folder_renders_as_its_source_does() {
    let studio = Studio::new();
    studio.write_photo("photo.png");
    std::fs::create_dir(studio.path("scenes")).unwrap();
    let source = "photo.png --add snow --set water.shore=0.5 --seed 4";
    loopscape(&studio, &format!("new {source} -o scenes/mine.toml")).succeeds();
    assert!(
        String::from_utf8(studio.read("scenes/mine.toml"))
            .unwrap()
            .contains("file = \"../photo.png\"")
    );
    let frames = |scene: &str| {
        studio.render(&format!("{scene} --frames 7..9 --format rgba -o -")).succeeds().stdout
    };
    assert!(frames("scenes/mine.toml") == frames(source));
}

#[test]
fn new_never_replaces_a_file() {
    let studio = Studio::new();
    studio.write("mine.toml", "# hours of work");
    loopscape(&studio, "new lake -o mine.toml").fails_with(&["mine.toml", "exists"]);
    assert_eq!(studio.read("mine.toml"), b"# hours of work");
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = printed(&Studio::new(), &format!("completions {shell}"));
        assert!(script.contains("render") && script.contains("encoder"), "{shell}");
    }
}

#[test]
fn a_mistake_names_itself_and_writes_nothing() {
    let studio = Studio::new();
    studio.write("bad.toml", "fps = 30\n[[layer]\n");
    studio.write_photo("cut.jpg");
    let photo = studio.read("cut.jpg");
    std::fs::write(studio.path("cut.jpg"), &photo[..photo.len() - 100]).unwrap();
    let cases: [(&str, &[&str]); 11] = [
        ("bad.toml", &["bad.toml:2", "[[layer]"]),
        ("gone.toml", &["gone.toml", "cannot read"]),
        ("gone.jpg", &["gone.jpg"]),
        ("cut.jpg", &["cut.jpg", "cut"]),
        ("laek", &["laek", "did you mean `lake`?"]),
        ("lake --add snwo", &["--add snwo", "did you mean `snow`?"]),
        ("lake --set watr.shore=0.5", &["`watr`", "did you mean `water`?"]),
        ("lake --set water.shore=2", &["water.shore", "0 to 1"]),
        ("lake --set shore", &["LAYER.PARAM=VALUE"]),
        ("lake --set water.mask=gone.png", &["water.mask", "gone.png"]),
        ("lake --size 100000x100000", &["16384"]),
    ];
    for (scene, phrases) in cases {
        studio.render(&format!("{scene} -o out.png")).fails_with(phrases);
        loopscape(&studio, &format!("check {scene}")).fails_with(phrases);
    }
    loopscape(&studio, "describe wter").fails_with(&["did you mean `water`?"]);
    assert_eq!(studio.list(""), ["bad.toml", "cut.jpg"]);
}

#[test]
fn a_scenes_text_cannot_steer_the_terminal() {
    let studio = Studio::new();
    studio.write("named.toml", "[[layer]]\neffect = 'snow'\nname = \"\\u001b[2J\"");
    studio.write("wrong.toml", "[[layer]]\neffect = \"\\u001b[2J\"");
    assert!(printed(&studio, "check named.toml").contains("\\u{1b}[2J"));
    assert!(!printed(&studio, "new named.toml").contains('\u{1b}'));
    loopscape(&studio, "check wrong.toml").fails_with(&["\\u{1b}[2J"]);
}
