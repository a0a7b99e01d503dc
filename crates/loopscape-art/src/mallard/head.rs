//! The neck, head, bill and eye.

use super::Bird;
use super::feather::comb;
use super::outline::{Outline, daylight};
use super::plumage::WHITE;
use super::sheet::{Dab, Sheet};
use crate::math::{Colour, Vec3, bell, ease, mix};
use crate::noise::{fractal, noise};

const HEAD: &[i16] = &[
    556, 166, 574, 132, 564, 92, 566, 48, 592, 13, 630, 2, 664, 12, 683, 36, 700, 59, 695, 84, 682,
    99, 658, 108, 645, 122, 652, 144, 670, 174, 610, 190,
];
const BILL: &[i16] = &[
    694, 54, 694, 54, 707, 68, 728, 84, 754, 93, 768, 101, 767, 111, 752, 111, 724, 106, 698, 98,
    676, 93, 676, 93, 686, 81, 684, 67,
];
const EYE: Vec3 = Vec3(650.0, 43.0, 0.0);
const EYE_RADIUS: f32 = 5.0;

pub fn paint(sheet: &mut Sheet, bird: Bird) {
    let head = Outline::near(HEAD);
    head.fill(sheet, |at, _| {
        let bump = |x, y, wide, tall| bell(x, wide, at.0) * bell(y, tall, at.1);
        // The cheek swells below a groove that the eye lies in, and overhangs the throat.
        let tilt = 0.45 * bump(632.0, 68.0, 45.0, 16.0)
            - 0.45 * bump(640.0, 38.0, 40.0, 9.0)
            - 0.6 * bump(635.0, 100.0, 45.0, 16.0);
        let mut normal = head.normal(at, 75.0);
        normal.1 = mix(normal.1, 0.2, ease(112.0, 140.0, at.1)) + tilt;
        let collar = at.1 - 139.0 - 11.0 * (1.0 - ((at.0 - 610.0) / 42.0).powi(2))
            + 1.6 * noise(at.0 / 1.7, 0.5);
        let colour = match bird {
            Bird::Drake => green(at, normal.unit()).mix(WHITE, ease(-5.0, -2.0, collar)),
            Bird::Hen => streaked(at),
        };
        let opacity = bird.pick(
            ease(3.0, 0.0, collar + 4.0 * ease(590.0, 566.0, at.0)),
            ease(22.0, -8.0, collar),
        );
        (colour.tint(daylight(normal.unit())), opacity)
    });
    comb(sheet, [Vec3(555.0, 0.0, 0.0), Vec3(700.0, 165.0, 0.0)], 0.35, |at| {
        (bird == Bird::Hen || at.1 < 134.0).then(|| flow(at))
    });
    bill(sheet, bird);
    eye(sheet, bird);
}

/// Back from the bill, over the crown and down the neck.
fn flow(at: Vec3) -> Vec3 {
    let face = Vec3(-1.0, (at.1 - 75.0) / 60.0 * ease(610.0, 690.0, at.0), 0.0);
    face.mix(Vec3(0.0, 1.0, 0.0), ease(60.0, 125.0, at.1).max(ease(635.0, 560.0, at.0)))
}

/// Nearly black, but for where it faces the light; bluer where it turns away.
fn green(at: Vec3, normal: Vec3) -> Colour {
    let glitter = fractal(at.0 / 9.0, at.1 / 5.0, 3, 0.8);
    let facing = normal.dot(Vec3(-0.12, 0.58, -0.8)) + 0.06 * glitter;
    let lore = bell(EYE.1 + 0.3 * (at.0 - EYE.0), 12.0, at.1) * ease(615.0, 655.0, at.0);
    let shaded = mix(1.0, 0.2, ease(645.0, 690.0, at.0))
        * (1.0 - 0.75 * lore)
        * mix(0.4, 1.0, ease(8.0, 34.0, at.1));
    let sheen = ease(0.4, 1.08, facing).powi(3) * shaded;
    Vec3(0.004, 0.009, 0.008)
        + Vec3(0.001, 0.006, 0.011) * bell(0.55, 0.2, facing)
        + Vec3(0.012, 0.14, 0.042) * sheen
}

fn streaked(at: Vec3) -> Colour {
    let line = EYE.1 + 0.2 * (at.0 - EYE.0) + 0.003 * (at.0 - EYE.0).powi(2);
    let stripe = bell(line, 6.5, at.1) * ease(575.0, 610.0, at.0);
    let crown = ease(-11.0, -22.0, at.1 - line).max(0.7 * ease(590.0, 566.0, at.0));
    let from_throat = at - Vec3(680.0, 135.0, 0.0);
    let streaks = noise(from_throat.length() / 2.2, from_throat.1.atan2(-from_throat.0) * 14.0);
    let plain = bell(668.0, 30.0, at.0) * bell(100.0, 22.0, at.1);
    let dark = (0.92 * crown).max(stripe)
        + 0.75 * ease(-0.2, 0.45, streaks) * (1.0 - plain) * (1.0 - 0.75 * crown);
    Vec3(0.39, 0.265, 0.145).mix(Vec3(0.03, 0.019, 0.012), dark.min(1.0))
}

fn bill(sheet: &mut Sheet, bird: Bird) {
    let bill = Outline::near(BILL);
    bill.fill(sheet, |at, inset| {
        let spot = |x, y, wide, tall| bell(x, wide, at.0) * bell(y + 0.6 * (at.0 - x), tall, at.1);
        let mottle = fractal(at.0 / 7.0, at.1 / 5.0, 3, 0.6);
        let saddle = ease(0.25, 0.6, spot(718.0, 82.0, 32.0, 15.0) + 0.15 * mottle);
        let orange = Vec3(0.42, 0.17, 0.035).mix(Vec3(0.05, 0.03, 0.018), 0.92 * saddle);
        let horn = bird.pick(Vec3(0.52, 0.39, 0.055), orange) * (1.0 + 0.08 * mottle);
        let gape = at.1 - (89.0 + 0.25 * (at.0 - 676.0));
        let marks = [
            1.5 * spot(706.0, 73.0, 5.0, 2.0),
            1.3 * spot(766.0, 104.0, 6.0, 7.0),
            0.85 * bell(0.0, 1.1, gape),
            0.5 * ease(0.0, 1.0, gape),
            0.6 * ease(3.0, 0.0, inset) * ease(698.0, 690.0, at.0),
        ];
        let colour =
            horn.mix(Vec3(0.015, 0.012, 0.008), marks.into_iter().fold(0.0, f32::max).min(1.0));
        let normal = bill.normal(at, 20.0);
        let gloss = 0.1 * ease(0.93, 1.0, normal.dot(Vec3(0.35, 0.65, -0.67)));
        (colour.tint(daylight(normal)) + Vec3(1.0, 1.0, 0.9) * gloss, 1.0)
    });
}

fn eye(sheet: &mut Sheet, bird: Bird) {
    sheet.paint(EYE, 3.0 * EYE_RADIUS, |at| {
        let offset = (at - EYE).tint(Vec3(0.92, 1.05, 0.0)) * EYE_RADIUS.recip();
        let out = offset.length();
        let glint = bell(0.0, 0.24, (offset - Vec3(0.2, -0.42, 0.0)).length());
        let lid = bird.pick(Vec3(0.02, 0.045, 0.03), Vec3(0.12, 0.08, 0.045));
        let ball = Vec3(0.003, 0.002, 0.002) + Vec3(0.014, 0.007, 0.003) * bell(0.65, 0.2, out);
        let colour = ball.mix(lid, ease(0.95, 1.15, out)) + Vec3(0.4, 0.46, 0.52) * glint;
        Some(Dab { colour, opacity: ease(1.35, 1.1, out), shadow: 0.5 * ease(2.6, 1.0, out) })
    });
}
