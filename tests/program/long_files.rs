//! MP4 files that outlast their loop.

use crate::{
    mp4::{ENCODERS, decode, encode, probe},
    studio::{Run, SNOW, Studio},
};

const AREA: usize = 64 * 48;
const FRAME_BYTES: usize = AREA * 3 / 2;

#[test]
#[ignore = "needs ffmpeg"]
fn any_duration_and_start_give_the_right_frames_and_a_fine_one_at_every_wrap() {
    let studio = Studio::new();
    for (options, cycle, frames) in [
        ("--loop 1 --duration 3", 30, 90),
        ("--loop 1 --start 0.71 --duration 3.5", 30, 105),
        ("--loop 1 --frames 10..41", 30, 31),
        ("--loop 70 --fps 5 --duration 170", 350, 850),
        ("--loop 0.04 --fps 25 --duration 1", 1, 25),
        ("--loop 0.1 --fps 999 --frames 0..250", 100, 250),
    ] {
        let y4m = studio.render_snow(&format!("{options} --format y4m -o -")).succeeds().stdout;
        let source = y4m.rchunks_exact(b"FRAME\n".len() + FRAME_BYTES).take(frames).rev();
        let source: Vec<_> = source.map(|frame| &frame[b"FRAME\n".len()..][..AREA]).collect();
        for encoder in ENCODERS {
            encode(&studio, encoder, &format!("{SNOW} {options} -o a.mp4")).succeeds();
            let decoded = decode(&studio, "yuv420p");
            assert_eq!(decoded.len(), frames * FRAME_BYTES, "{encoder} {options}");
            for (index, frame) in decoded.chunks(FRAME_BYTES).enumerate() {
                let error = |shown: usize| {
                    let errors = frame.iter().zip(source[shown]).map(|(a, &b)| a.abs_diff(b));
                    errors.map(|error| f32::from(error).powi(2)).sum::<f32>() / AREA as f32
                };
                let what = format!("{encoder} {options}, frame {index}: {}", error(index));
                let neighbours = [index.saturating_sub(1), (index + 1).min(frames - 1)];
                // At the highest rate, neighbours differ by less than the encoder's error.
                let is_nearest = neighbours.iter().all(|&other| error(index) <= error(other) + 0.2);
                assert!(is_nearest, "{what}");
                let is_at_wrap = [0, cycle - 1].contains(&(index % cycle)) || index == frames - 1;
                assert!(!is_at_wrap || error(index) < 0.5, "{what}");
            }
        }
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn an_hour_has_evenly_spaced_frames_and_the_size_that_was_announced() {
    let studio = Studio::new();
    for encoder in ENCODERS {
        for (fps, frames, step, seconds) in
            [("30", 108_000, 1, 3600.0), ("29.97", 107_892, 1001, 3599.9964)]
        {
            let arguments =
                format!("snow --size 32x32 --loop 7 --fps {fps} --duration 1h -o a.mp4");
            let stderr = encode(&studio, encoder, &arguments).succeeds().stderr;
            let announced = stderr.split("will take about ").nth(1).unwrap().split(" MB").next();
            let share = announced.unwrap().parse::<f64>().unwrap() * 1e6
                / studio.read("a.mp4").len() as f64;
            assert!((0.9..1.1).contains(&share), "{encoder}: {share}");

            assert_eq!(probe(&studio, "stream=duration"), format!("duration={seconds:.6}\n"));
            let times = probe(&studio, "packet=pts");
            let mut times: Vec<u64> =
                times.lines().map(|line| line[4..].parse().unwrap()).collect();
            times.sort();
            assert!(times.into_iter().eq((0..frames).map(|frame| frame * step)), "{encoder} {fps}");
        }
    }
}
