//! The long feathers of the tail and the folded wings.

use super::Bird;
use super::feather::Feather;
use super::outline::Outline;
use super::plumage::{BLACK, BUFF, PEARL, TAUPE, UMBER, WHITE};
use super::sheet::Sheet;
use crate::math::{Colour, Vec3, gradient, mix};

const SPECULUM: Colour = Vec3(0.022, 0.04, 0.2);
const CURLS: [&[i16]; 2] = [
    &[
        128, 164, 96, 162, 80, 148, 84, 131, 99, 128, 107, 138, 103, 141, 98, 133, 89, 136, 91,
        148, 106, 154,
    ],
    &[
        144, 162, 114, 160, 97, 150, 99, 137, 111, 134, 118, 142, 115, 144, 110, 138, 104, 141,
        108, 149, 122, 153,
    ],
];

/// The root and the tip of one feather, as x, y, x, y.
type Shaft = [i16; 4];

/// Paints feathers from the first shaft to the last, in `colours` from the shaft outwards.
fn fan(
    sheet: &mut Sheet,
    count: u8,
    [first, last]: [Shaft; 2],
    half_width: f32,
    colours: &[Colour],
) {
    for index in 0..count {
        let share = f32::from(index) / f32::from(count - 1);
        let part = |part: usize| mix(first[part].into(), last[part].into(), share);
        let (root, tip) = (Vec3(part(0), part(1), 0.0), Vec3(part(2), part(3), 0.0));
        let feather = Feather { root, tip, half_width, bow: 0.2 * half_width, shadow: 0.45 };
        feather.paint(sheet, |_, out| gradient(colours, out));
    }
}

pub fn tail(sheet: &mut Sheet, bird: Bird) {
    let colours = bird
        .pick([TAUPE * 1.8, WHITE, WHITE * 1.2], [UMBER * 2.0, BUFF * 0.6, BUFF.mix(WHITE, 0.5)]);
    fan(sheet, 3, [[130, 178, 26, 147], [130, 194, 1, 150]], 7.0, &colours);
    fan(sheet, 6, [[130, 200, 3, 156], [140, 240, 50, 196]], 7.0, &colours);
    if bird == Bird::Drake {
        fan(sheet, 5, [[190, 168, 66, 160], [190, 216, 52, 172]], 10.0, &[BLACK]);
        for curl in CURLS {
            Outline::near(curl).fill(sheet, |_, inset| (BLACK * (0.6 + 0.4 * inset), 1.0));
        }
    }
}

pub fn wing(sheet: &mut Sheet, bird: Bird) {
    let brown = TAUPE.mix(UMBER, bird.pick(0.55, 0.75));
    let primary = [brown * 0.6, brown * 0.7, brown * 0.7, brown * 2.2];
    fan(sheet, 3, [[300, 146, 138, 137], [310, 156, 176, 143]], 8.0, &primary);
    fan(sheet, 5, [[270, 180, 104, 166], [330, 198, 172, 186]], 9.0, &primary);
    for (x, colour) in [(222, WHITE), (228, BLACK), (235, SPECULUM), (276, BLACK), (282, WHITE)] {
        fan(sheet, 4, [[x + 70, 193, x, 197], [x + 80, 210, x + 12, 214]], 6.0, &[colour]);
    }
    let grey = [PEARL * 0.75, PEARL.mix(TAUPE, 0.35), PEARL.mix(TAUPE, 0.7), TAUPE * 0.7];
    let tertial = bird.pick(grey, [UMBER, UMBER * 1.6, UMBER * 1.2, BUFF]);
    fan(
        sheet,
        3,
        [[430, 204, 294, 208], [420, 184, 280, 192]],
        12.0,
        &tertial.map(|colour| colour * 0.7),
    );
    fan(sheet, 2, [[390, 184, 206, 187], [380, 168, 176, 168]], 13.0, &tertial);
    fan(sheet, 4, [[400, 166, 196, 159], [400, 132, 244, 139]], 12.0, &tertial);
}
