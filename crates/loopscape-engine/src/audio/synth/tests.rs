//! The sounds, measured with filters of the tests' own, in double precision.

use std::f64::consts::{FRAC_1_SQRT_2, PI};
use std::ops::Range;
use std::sync::LazyLock;

use super::*;

static SOUNDS: LazyLock<Vec<Vec<Recording>>> = LazyLock::new(|| {
    BUILTIN_SOUNDS.iter().map(|sound| (sound.make)(Key::new(1), Level::new())).collect()
});

fn sounds(is_event: bool) -> impl Iterator<Item = (&'static str, &'static [Recording])> {
    let all = BUILTIN_SOUNDS.iter().zip(&*SOUNDS);
    all.filter(move |(sound, _)| sound.is_event == is_event)
        .map(|(sound, made)| (sound.name, &made[..]))
}

fn named(name: &str) -> &'static [Recording] {
    &SOUNDS[BUILTIN_SOUNDS.iter().position(|sound| sound.name == name).unwrap()]
}

fn widened(samples: &[f32]) -> Vec<f64> {
    samples.iter().map(|&sample| sample.into()).collect()
}

/// The analogue filter (high s² + band s / quality + low) / (s² + s / quality + 1), by the bilinear transform.
fn filtered(samples: &[f64], hertz: f64, quality: f64, [high, band, low]: [f64; 3]) -> Vec<f64> {
    let k = libm::tan(PI * hertz / 48_000.0);
    let taps = |high: f64, band: f64, low: f64| {
        let (band, low) = (band * k / quality, low * k * k);
        [high + band + low, 2.0 * (low - high), high - band + low]
    };
    let a = taps(1.0, 1.0, 1.0);
    let (b, a) = (taps(high, band, low).map(|tap| tap / a[0]), a.map(|tap| tap / a[0]));
    let (mut last, mut before) = (0.0, 0.0);
    let next = |sample: &f64| {
        let inner = sample - a[2] * before - a[1] * last;
        let output = b[0] * inner + b[1] * last + b[2] * before;
        (last, before) = (inner, last);
        output
    };
    samples.iter().map(next).collect()
}

fn octave(samples: &[f64], hertz: f64) -> Vec<f64> {
    let pass = |samples: &[f64]| filtered(samples, hertz, 1.0, [0.0, 1.0, 0.0]);
    pass(&pass(samples))
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn power(samples: &[f64]) -> f64 {
    samples.iter().map(|sample| sample * sample).sum::<f64>() / samples.len() as f64
}

fn in_decibels(power: f64) -> f64 {
    10.0 * libm::log10(power)
}

/// 3 for plain noise, and more for separate impacts.
fn kurtosis(samples: &[f64]) -> f64 {
    let squares: Vec<f64> = samples.iter().map(|sample| sample * sample).collect();
    power(&squares) / (mean(&squares) * mean(&squares))
}

fn peak_db(recording: &Recording) -> f32 {
    20.0 * libm::log10f(
        recording.channels().iter().flatten().fold(0.0, |peak, sample| sample.abs().max(peak)),
    )
}

/// BS.1770, from the analogue forms of its filters.
fn lufs(channels: &[Vec<f32>]) -> f64 {
    let weigh = |channel: &Vec<f32>| {
        let shelved =
            filtered(&widened(channel), 1681.97, FRAC_1_SQRT_2, [1.584_86, 1.258_72, 1.0]);
        filtered(&shelved, 38.135, 0.5003, [1.005, 0.0, 0.0])
    };
    let weighed: Vec<_> = channels.iter().map(weigh).collect();
    let block =
        |start: usize| weighed.iter().map(|channel| power(&channel[start..start + 19_200])).sum();
    let mut blocks: Vec<f64> = (0..=channels[0].len() - 19_200).step_by(4800).map(block).collect();
    let gate = mean(&blocks) / 10.0;
    blocks.retain(|&block| block > gate);
    in_decibels(mean(&blocks)) - 0.691
}

#[test]
fn the_meter_reads_the_standard_tone() {
    let tone =
        (0..96_000).map(|index| libm::sin(2.0 * PI * 997.0 * f64::from(index) / 48_000.0) as f32);
    assert!((lufs(&[tone.collect()]) + 3.01).abs() < 0.02);
}

#[test]
fn beds_are_equally_loud_and_of_unequal_lengths() {
    let mut lengths = Vec::new();
    for (name, made) in sounds(false) {
        let [bed] = made else { panic!("{name} is not one recording") };
        assert_eq!((bed.rate(), bed.channels().len()), (48_000, 2), "{name}");
        let (loudness, peak) = (lufs(bed.channels()), peak_db(bed));
        assert!(
            (loudness + 23.0).abs() < 0.5 && peak < -3.0,
            "{name}: {loudness} LUFS, peak {peak}"
        );
        assert!(
            (20..=45).contains(&(bed.samples() / 48_000)) && !lengths.contains(&bed.samples()),
            "{name}"
        );
        lengths.push(bed.samples());
    }
}

#[test]
fn a_bed_joins_itself_without_a_step_or_a_dip() {
    for (name, made) in sounds(false) {
        for channel in made[0].channels() {
            let around = widened(&[&channel[channel.len() - 480..], &channel[..480]].concat());
            // A low band shows a break that the sound's own clicks would hide.
            for samples in [octave(&around, 250.0), around] {
                let mut steps: Vec<f64> =
                    samples.windows(2).map(|pair| (pair[1] - pair[0]).abs()).collect();
                let join = steps.remove(479);
                assert!(steps.iter().any(|&step| step >= join), "{name}");
            }
            let powers: Vec<f64> = widened(channel).chunks(960).map(power).collect();
            let [first, inner @ .., last] = &powers[..] else { unreachable!() };
            assert!(inner.iter().any(|&power| power < first.min(*last)), "{name}");
        }
    }
}

#[test]
fn beds_have_their_own_colour_and_grain() {
    // Decibels at 125 Hz and at 8 kHz against 1 kHz, and the kurtosis at 4 kHz.
    let characters: [(&str, [Range<f64>; 3]); 6] = [
        ("stream", [-22.0..-12.0, -9.0..-1.0, 6.0..30.0]),
        ("lapping", [-14.0..-5.0, -17.0..-7.0, 8.0..40.0]),
        ("wind", [-2.0..7.0, -20.0..-9.0, 3.5..10.0]),
        ("rain", [-11.0..-3.0, -5.0..3.0, 5.0..20.0]),
        ("fire", [8.0..18.0, 2.0..12.0, 12.0..60.0]),
        ("dawn", [-12.0..0.0, -8.0..4.0, 3.5..12.0]),
    ];
    for (name, ranges) in characters {
        let left = widened(&named(name)[0].channels()[0]);
        let [low, middle, high] =
            [125.0, 1000.0, 8000.0].map(|hertz| in_decibels(power(&octave(&left, hertz))));
        let measured = [low - middle, high - middle, kurtosis(&octave(&left, 4000.0))];

        assert!(
            ranges.iter().zip(&measured).all(|(range, value)| range.contains(value)),
            "{name}: {measured:?}"
        );
    }
}

#[test]
fn events_start_and_end_in_silence_and_peak_alike() {
    for (name, events) in sounds(true) {
        let loudest = events.iter().map(peak_db).fold(f32::MIN, f32::max);
        assert!(events.len() >= 12 && (loudest + 10.0).abs() < 0.5, "{name}: {loudest}");
        for event in events {
            assert!(event.samples() < 5 * 48_000 && peak_db(event) > -20.0, "{name}");
            for channel in event.channels() {
                let mut ends = channel[..48].iter().chain(&channel[channel.len() - 480..]);
                assert!(ends.all(|sample| sample.abs() < 1e-4), "{name}");
                assert!(!channel.iter().any(|sample| sample.is_subnormal()), "{name}");
            }
        }
    }
}

#[test]
fn calls_lie_in_their_animals_registers() {
    let strongest_octave = |call: &Recording| {
        let samples = widened(&call.channels()[0]);
        let strength = |&hertz: &u32| power(&octave(&samples, hertz.into())).to_bits();
        [500, 1000, 2000, 4000].into_iter().max_by_key(strength).unwrap()
    };
    assert!(
        named("quack").iter().map(strongest_octave).all(|hertz| (1000..=2000).contains(&hertz))
    );
    let birds: Vec<u32> = named("birds").iter().map(strongest_octave).collect();
    // The pigeon, the blackbird and the small birds.
    assert!([500, 2000, 4000].iter().all(|hertz| birds.contains(hertz)), "{birds:?}");
}

#[test]
fn the_key_decides_the_samples_and_the_processor_does_not() {
    for (sound, made) in BUILTIN_SOUNDS.iter().zip(&*SOUNDS) {
        assert!((sound.make)(Key::new(1), Level::baseline()) == *made, "{}", sound.name);
        let others = (sound.make)(Key::new(2), Level::new());
        assert!(others.iter().all(|other| !made.contains(other)), "{}", sound.name);
    }
}
