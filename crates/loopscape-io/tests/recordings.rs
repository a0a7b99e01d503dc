//! Reading recordings. ffmpeg makes the compressed ones.

use std::{f32::consts::TAU, fs, path::Path, process::Command, sync::Arc};

use loopscape_engine::{assets::Assets, audio::Recording};
use loopscape_io::load::{Library, sound};
use tempfile::TempDir;

/// Not a whole number of any codec's packets, nor of milliseconds.
const SAMPLES: usize = 100_003;

/// A rising tone, which matches itself at no other offset. Each channel has its own.
fn sweep(rate: u32, channels: usize) -> Vec<Vec<f32>> {
    let sample = |channel: usize, index: usize| {
        let time = index as f32 / rate as f32;
        0.5 * (TAU * time * (200.0 + 150.0 * channel as f32 + 60.0 * time)).cos()
    };
    (0..channels).map(|channel| (0..SAMPLES).map(|at| sample(channel, at)).collect()).collect()
}

fn wav(rate: u32, channels: &[Vec<f32>]) -> Vec<u8> {
    let samples = (0..channels[0].len()).flat_map(|at| channels.iter().map(move |all| all[at]));
    let data: Vec<_> =
        samples.flat_map(|it| ((it * 32768.0).round() as i16).to_le_bytes()).collect();
    let (count, length) = (channels.len() as u32, data.len() as u32);
    let format = [16, 1 | count << 16, rate, rate * count * 2, (count * 2) | 16 << 16];
    let format = format.map(u32::to_le_bytes).concat();
    let lengths = [length + 36, length].map(u32::to_le_bytes);
    [b"RIFF", &lengths[0][..], b"WAVEfmt ", &format, b"data", &lengths[1], &data].concat()
}

/// The name gives no hint of the format.
fn open(bytes: &[u8]) -> Result<Recording, String> {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("sound.bin"), bytes).unwrap();
    sound::open(&folder.path().join("sound.bin")).map_err(|error| error.to_string())
}

fn convert(wav: &[u8], options: &str) -> Vec<u8> {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("in.wav"), wav).unwrap();
    let arguments = format!("-v error -nostdin -i in.wav {options} out");
    let status = Command::new("ffmpeg").current_dir(&folder).args(arguments.split(' ')).status();
    assert!(status.unwrap().success(), "{options}");
    fs::read(folder.path().join("out")).unwrap()
}

/// One sample out of step gives an error of 0.01 or more.
#[track_caller]
fn assert_matches(recording: &Recording, source: &[Vec<f32>], what: &str) {
    assert_eq!(
        (recording.channels().len(), recording.samples()),
        (source.len(), SAMPLES),
        "{what}"
    );
    for (decoded, source) in recording.channels().iter().zip(source) {
        let error = decoded.iter().zip(source).map(|(a, b)| (a - b).abs()).sum::<f32>();
        assert!(error / (SAMPLES as f32) < 0.007, "{what}: {}", error / SAMPLES as f32);
    }
}

#[track_caller]
fn assert_refused(bytes: &[u8], phrase: &str) {
    let message = open(bytes).err().unwrap_or_else(|| panic!("not refused as {phrase}"));
    assert!(["sound.bin", phrase, "; "].iter().all(|part| message.contains(part)), "{message}");
}

const COMPRESSED: [&str; 7] = [
    "-f flac",
    "-b:a 256k -f mp3",
    "-c:a libvorbis -q:a 8 -f ogg",
    "-c:a libopus -b:a 256k -f ogg",
    "-c:a aac -b:a 256k -f ipod",
    "-c:a alac -movflags +faststart -f ipod",
    "-c:a libopus -b:a 256k -f mp4",
];

#[test]
fn a_wav_keeps_its_rate_and_channels() {
    for (rate, channels) in [(8000, 1), (44_100, 2), (192_000, 2)] {
        let source = sweep(rate, channels);
        let recording = open(&wav(rate, &source)).unwrap();
        assert_eq!(recording.rate(), rate);
        assert_matches(&recording, &source, "WAV");
    }
}

#[test]
fn a_wav_that_was_written_to_a_pipe_ends_with_its_data() {
    let source = sweep(48_000, 2);
    let mut bytes = wav(48_000, &source);
    bytes[4..8].fill(0xff);
    bytes[40..44].fill(0xff);
    assert_matches(&open(&bytes).unwrap(), &source, "piped WAV");
}

#[test]
fn surround_is_mixed_down_with_each_speaker_on_its_side() {
    // Left, right, centre, subwoofer, rear left, rear right.
    let expected = [[0.207, 0.0], [0.0, 0.207], [0.146; 2], [0.0; 2], [0.146, 0.0], [0.0, 0.146]];
    for (speaker, sides) in expected.iter().enumerate() {
        let mut channels = vec![vec![0.0; 100]; 6];
        channels[speaker].fill(0.5);
        let mixed = open(&wav(48_000, &channels)).unwrap();
        for (channel, level) in mixed.channels().iter().zip(sides) {
            assert!((channel[50] - level).abs() < 1e-3, "speaker {speaker}: {}", channel[50]);
        }
    }
}

#[test]
fn a_bad_file_is_named_with_its_cause_and_a_remedy() {
    let whole = wav(48_000, &sweep(48_000, 2));
    assert_refused(b"", "empty");
    assert_refused(b"just some words", "not a WAV");
    assert_refused(&[b"RF64", &whole[4..]].concat(), "plain WAV");
    assert_refused(&whole[..30], "cut off");
    assert_refused(&whole[..whole.len() - 400], "cut off");
    assert_refused(&wav(48_000, &[vec![]]), "no sound");
    assert_refused(&wav(500, &[vec![0.0; 9]]), "500 Hz");

    let mut endless = whole;
    endless[4..8].copy_from_slice(&0xf000_0024_u32.to_le_bytes());
    endless[40..44].copy_from_slice(&0xf000_0000_u32.to_le_bytes());
    assert_refused(&endless, "2 hours");

    for (path, phrase) in [("absent.wav", "no such file"), (".", "folder")] {
        assert!(sound::open(Path::new(path)).unwrap_err().to_string().contains(phrase));
    }
}

#[test]
fn the_library_reads_a_recording_once() {
    let (folder, library) = (TempDir::new().unwrap(), Library::default());
    let path = folder.path().join("a.wav");
    fs::write(&path, wav(8000, &[vec![0.5; 9]])).unwrap();
    assert!(Arc::ptr_eq(&library.recording(&path).unwrap(), &library.recording(&path).unwrap()));
}

#[test]
#[ignore = "needs ffmpeg"]
fn every_format_comes_back_in_step_and_without_padding() {
    for (rate, channels) in [(48_000, 2), (48_000, 1), (44_100, 2)] {
        let source = sweep(rate, channels);
        for options in COMPRESSED.iter().filter(|it| rate == 48_000 || !it.contains("opus")) {
            let what = format!("{options}, {rate} Hz, {channels} channels");
            let recording = open(&convert(&wav(rate, &source), options)).expect(&what);
            assert_eq!(recording.rate(), rate, "{what}");
            assert_matches(&recording, &source, &what);
        }
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_note_by_itunes_gives_the_extent() {
    let source = sweep(44_100, 2);
    let mut file = convert(&wav(44_100, &source), "-b:a 256k -use_editlist 0 -f ipod");
    let atom =
        |kind: &[u8], body: &[u8]| [&(body.len() as u32 + 8).to_be_bytes(), kind, body].concat();
    let text = format!("\0\0\0\x01\0\0\0\0 00000000 00000400 0000015D {SAMPLES:016X} 00000000");
    let note = [
        atom(b"mean", b"\0\0\0\0com.apple.iTunes"),
        atom(b"name", b"\0\0\0\0iTunSMPB"),
        atom(b"data", text.as_bytes()),
    ];
    let note = atom(b"----", &note.concat());
    // Each of these is the last atom in the one before, and ends with the file.
    for kind in [b"moov", b"udta", b"meta", b"ilst"] {
        let start = memchr::memmem::rfind(&file, kind).unwrap() - 4;
        let length = (file.len() - start + note.len()) as u32;
        file[start..][..4].copy_from_slice(&length.to_be_bytes());
    }
    assert_matches(&open(&[file, note].concat()).unwrap(), &source, "iTunSMPB");
}

#[test]
#[ignore = "needs ffmpeg"]
fn padding_that_a_file_does_not_state_is_found_by_its_silence() {
    for options in ["-b:a 256k -write_xing 0 -f mp3", "-b:a 256k -use_editlist 0 -f ipod"] {
        let recording = open(&convert(&wav(44_100, &sweep(44_100, 2)), options)).unwrap();
        assert!(recording.samples().abs_diff(SAMPLES) < 200, "{options}: {}", recording.samples());
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn an_mp3_of_varying_rate_and_no_stated_length_is_read_to_its_end() {
    // The silence is far cheaper than the first frames, from which the length is guessed.
    let options = "-af apad=pad_len=400000 -q:a 0 -write_xing 0 -f mp3";
    let recording = open(&convert(&wav(44_100, &sweep(44_100, 2)), options)).unwrap();
    assert!(recording.samples().abs_diff(SAMPLES + 400_000) < 4000, "{}", recording.samples());
}

#[test]
#[ignore = "needs ffmpeg"]
fn every_format_is_refused_when_cut_off() {
    let source = wav(48_000, &sweep(48_000, 2));
    for options in COMPRESSED {
        let whole = convert(&source, options);
        for length in [30, whole.len() / 2, whole.len() * 99 / 100] {
            println!("{options}, {length} of {} bytes", whole.len());
            assert_refused(&whole[..length], "cut off");
        }
    }
}
