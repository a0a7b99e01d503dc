//! The presets' sound, measured by ffmpeg.

use crate::studio::*;

#[test]
#[ignore = "needs ffmpeg"]
fn presets_with_sound_are_at_minus_23_lufs() {
    let studio = Studio::new();
    for preset in ["lake", "stream", "fireplace", "rain", "classic-stream"] {
        studio.render(&format!("{preset} --duration 90 -o mix.wav")).succeeds();
        let arguments = "-nostats -i mix.wav -af ebur128 -f null -".split(' ');
        let report = studio.command("ffmpeg").args(arguments).succeeds().stderr;
        let (_, summary) = report.rsplit_once(" I: ").unwrap();
        let lufs: f64 = summary.split_whitespace().next().unwrap().parse().unwrap();
        assert!((lufs + 23.0).abs() < 0.7, "{preset}: {lufs}");
    }
}
