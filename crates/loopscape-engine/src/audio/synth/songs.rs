//! The songs of eight birds of European woods and gardens: each a grammar that gives a new phrase every time.

use super::dice::{Dice, Span};
use super::syrinx::{Note, Singer};

/// A kind of bird.
pub struct Species {
    pub sing: fn(&mut Singer),
    /// Its peak against the loudest bird's. Piercing or droning songs are kept further off.
    pub level_db: f32,
}

pub const SPECIES: [Species; 8] = [
    Species { sing: blackbird, level_db: 0.0 },
    Species { sing: robin, level_db: -3.0 },
    Species { sing: chaffinch, level_db: -3.0 },
    Species { sing: great_tit, level_db: -5.0 },
    Species { sing: willow_warbler, level_db: -3.0 },
    Species { sing: song_thrush, level_db: -2.0 },
    Species { sing: wren, level_db: -6.0 },
    Species { sing: wood_pigeon, level_db: -9.0 },
];

/// A note of some length and pitch, whose contour strays by up to the share `bend`.
fn improvise(dice: &mut Dice, seconds: Span, kilohertz: Span, bend: f32) -> Note {
    let (pitch, slope, arch) =
        (dice.scale(kilohertz), dice.between(-bend, bend), dice.between(-bend, bend));
    let contour = [-slope - arch, -0.3 * slope, 0.3 * slope, slope - arch];
    Note::new(
        dice.scale(seconds),
        contour.map(|stray| pitch * (1.0 + stray + 0.15 * bend * dice.bell())),
    )
}

/// Low, unhurried fluting, then a faint squeaky twitter.
fn blackbird(bird: &mut Singer) {
    let count = bird.dice.count(4, 7);
    for index in 0..count {
        let mut note = improvise(&mut bird.dice, (0.09, 0.3), (1.6, 2.8), 0.15);
        if bird.dice.chance(0.35) {
            note = note.warbled(bird.dice.scale((22.0, 80.0)), 0.055);
        }
        let rest = bird.dice.scale((0.012, 0.09));
        bird.sing(note, 0.6 + 0.4 * index as f32 / count as f32, rest);
    }
    for _ in 0..bird.dice.count(2, 4) {
        let note = improvise(&mut bird.dice, (0.03, 0.1), (3.5, 6.5), 0.22)
            .warbled(130.0, 0.06)
            .reedy(0.15);
        let rounds = bird.dice.count(1, 3);
        bird.trill(&[note], rounds, 0.025, (0.25, 0.2));
    }
}

/// Thin, drawn-out high notes that alternate with lower, tumbling ripples.
fn robin(bird: &mut Singer) {
    for part in 0..bird.dice.count(4, 6) {
        if part % 2 == 0 {
            let note = improvise(&mut bird.dice, (0.14, 0.34), (5.2, 7.2), 0.08);
            let warble_hertz = bird.dice.scale((30.0, 110.0));
            bird.sing(note.warbled(warble_hertz, 0.015), 0.4, 0.06);
        } else {
            let notes = [(3.4, 4.8), (2.5, 3.6)]
                .map(|pitch| improvise(&mut bird.dice, (0.025, 0.07), pitch, 0.2));
            let rounds = bird.dice.count(2, 5);
            bird.trill(&notes, rounds, 0.022, (0.7, 1.0));
        }
    }
}

/// Three trills, each lower and louder, and a flourish.
fn chaffinch(bird: &mut Singer) {
    let trills = [
        (Note::new(0.045, [4.2, 5.6, 5.8, 4.4]), 0.045, (0.15, 0.55)),
        (Note::new(0.05, [6.0, 4.4, 3.5, 3.2]), 0.03, (0.6, 0.9)),
        (Note::new(0.035, [4.4, 3.3, 2.6, 2.3]).reedy(0.1), 0.027, (0.9, 1.0)),
    ];
    for (note, rest, gains) in trills {
        let (rounds, ratio) = (bird.dice.count(4, 8), bird.dice.between(0.92, 1.08));
        bird.trill(&[note.transposed(ratio)], rounds, rest, gains);
    }
    bird.sing(Note::new(0.06, [2.6, 3.0, 3.9, 5.0]), 0.8, 0.025);
    bird.sing(Note::new(0.09, [4.4, 5.4, 5.5, 4.8]).warbled(120.0, 0.07), 0.7, 0.01);
    bird.sing(Note::new(0.14, [5.0, 3.9, 3.0, 2.4]).warbled(90.0, 0.04), 1.0, 0.0);
}

/// "Tea-cher, tea-cher": a high note or two and a low one, like a saw.
fn great_tit(bird: &mut Singer) {
    let high = Note::new(0.085, [6.1, 5.2, 5.15, 4.8]).transposed(bird.dice.between(0.9, 1.08));
    let low = Note::new(0.14, [4.1, 3.55, 3.5, 3.35]).warbled(140.0, bird.dice.between(0.0, 0.04));
    let notes = &[high, high, low][bird.dice.count(0, 1)..];
    let rounds = bird.dice.count(3, 6);
    bird.trill(notes, rounds, 0.095, (0.6, 1.0));
}

/// A soft cascade of slurred notes, which swells as it falls and then fades.
fn willow_warbler(bird: &mut Singer) {
    let shapes = [
        [0.8, 1.05, 1.08, 0.9],
        [1.25, 1.0, 0.9, 0.98],
        [0.85, 0.9, 1.05, 1.25],
        [1.2, 1.1, 0.92, 0.8],
    ];
    let first = bird.dice.count(0, 3);
    let steps = [
        (5.2, 0.06, 0.15, 0.5),
        (4.6, 0.08, 0.6, 0.9),
        (3.9, 0.1, 1.0, 1.0),
        (3.3, 0.12, 0.9, 0.7),
        (2.9, 0.1, 0.6, 0.3),
    ];
    for (index, (kilohertz, seconds, from, to)) in steps.into_iter().enumerate() {
        let note = Note::new(seconds, shapes[(first + index) % shapes.len()]).transposed(kilohertz);
        let rounds = bird.dice.count(2, 4);
        bird.trill(&[note], rounds, 0.055, (from, to));
    }
}

/// A bold motif, said three or four times over.
fn song_thrush(bird: &mut Singer) {
    let mut notes = [(2.0, 3.2), (3.0, 4.8), (2.2, 4.0)]
        .map(|pitch| improvise(&mut bird.dice, (0.04, 0.14), pitch, 0.28).reedy(0.08));
    notes[1] = notes[1].warbled(bird.dice.scale((50.0, 140.0)), bird.dice.between(0.0, 0.08));
    let (length, rounds) = (bird.dice.count(2, 3), bird.dice.count(3, 4));
    bird.trill(&notes[..length], rounds, 0.15, (0.8, 1.0));
}

/// A headlong run of tinkling figures and dry rattles.
fn wren(bird: &mut Singer) {
    for part in 0..bird.dice.count(4, 5) {
        if part % 2 == 0 {
            let notes = [(5.5, 7.2), (3.8, 5.2)]
                .map(|pitch| improvise(&mut bird.dice, (0.025, 0.06), pitch, 0.18));
            let rounds = bird.dice.count(3, 5);
            bird.trill(&notes, rounds, 0.025, (0.5, 0.9));
        } else {
            let note =
                Note::new(0.018, [6.4, 5.2, 4.3, 3.8]).transposed(bird.dice.between(0.85, 1.15));
            let rounds = bird.dice.count(10, 18);
            bird.trill(&[note], rounds, 0.014, (0.8, 1.0));
        }
    }
}

/// Five husky coos with the stress on the second, and often a clipped one to end.
fn wood_pigeon(bird: &mut Singer) {
    // Length, pitch, gain and rest.
    let coos = [
        (0.24, 0.95, 0.6, 0.08),
        (0.52, 1.05, 1.0, 0.1),
        (0.32, 1.0, 0.8, 0.34),
        (0.22, 0.97, 0.7, 0.08),
        (0.3, 0.96, 0.7, 0.35),
        (0.13, 0.93, 0.45, 0.0),
    ];
    for &(seconds, ratio, gain, rest) in &coos[..bird.dice.count(5, 6)] {
        let coo = Note::new(seconds, [0.39, 0.47, 0.465, 0.41]).warbled(34.0, 0.022).reedy(0.12);
        bird.sing(coo.transposed(ratio), gain, rest);
    }
}
