//! The body, feathered from the tail forwards so that each feather overlaps the one behind.

use super::Bird;
use super::feather::{Feather, comb};
use super::outline::{Outline, daylight};
use super::sheet::{Sheet, WATERLINE};
use crate::math::{Colour, Vec3, bell, ease, gradient, mix};
use crate::noise::{Random, fractal, noise};

/// It goes on below the waterline, so that the flank is still round there.
const BODY: &[i16] = &[
    38, 172, 38, 172, 80, 152, 150, 146, 250, 132, 360, 116, 460, 122, 535, 150, 570, 150, 600,
    132, 645, 142, 678, 176, 702, 222, 696, 272, 650, 325, 400, 350, 190, 325, 118, 268, 78, 216,
];
const FLANK: &[i16] = &[
    135, 232, 175, 204, 260, 208, 350, 202, 450, 184, 530, 182, 570, 230, 580, 330, 400, 350, 200,
    330, 145, 280,
];
const WHITE: Colour = Vec3(0.8, 0.78, 0.72);
const BLACK: Colour = Vec3(0.005, 0.008, 0.009);
const CHESTNUT: Colour = Vec3(0.085, 0.028, 0.017);
const PEARL: Colour = Vec3(0.56, 0.55, 0.52);
const TAUPE: Colour = Vec3(0.21, 0.175, 0.14);
const UMBER: Colour = Vec3(0.032, 0.018, 0.011);
const BUFF: Colour = Vec3(0.47, 0.29, 0.14);
const SPECULUM: Colour = Vec3(0.025, 0.05, 0.42);

pub fn paint(sheet: &mut Sheet, bird: Bird) {
    let (body, flank) = (Outline::near(BODY), Outline::near(FLANK));
    let random = &mut Random(7);
    let stern = bird.pick(BLACK, BUFF * 0.5);
    body.fill(sheet, |at, _| (stern.mix(bird.pick(TAUPE, UMBER), ease(190.0, 260.0, at.0)), 1.0));
    tail(sheet, bird);
    let feathers = |sheet: &mut Sheet, random: &mut Random, size: &dyn Fn(Vec3) -> Option<f32>| {
        coat(sheet, random, bird, &body, &flank, size);
    };
    feathers(sheet, random, &|at| (at.0 > 85.0 && at.0 < 260.0).then_some(34.0));
    wing(sheet, bird);
    feathers(sheet, random, &|at| {
        let is_back = at.0 > 345.0 + 0.6 * (at.1 - 150.0).max(0.0) && flank.inset(at) < 0.0;
        is_back.then(|| mix(88.0, 24.0, ease(340.0, 600.0, at.0)))
    });
    feathers(sheet, random, &|at| {
        let is_side = (flank.inset(at) > 0.0 && at.0 > 185.0) || at.0 > 540.0;
        is_side.then(|| {
            mix(66.0, 20.0, ease(330.0, 630.0, at.0)) * mix(1.0, 0.7, ease(230.0, 290.0, at.1))
        })
    });
    sheet.illuminate(|at| {
        let side = flank.inset(at + Vec3(18.0, 0.0, 0.0));
        let bulge = 0.6 * ease(-6.0, 8.0, side) * ease(560.0, 440.0, at.0);
        let normal = body.normal(at, 130.0).mix(flank.normal(at, 90.0), bulge).unit();
        let wet = ease(15.0, 2.0, WATERLINE - at.1 + 3.0 * noise(at.0 / 22.0, 0.5));
        let low = mix(1.0, 0.7, ease(225.0, WATERLINE, at.1));
        let under_chin = 0.35 * bell(665.0, 45.0, at.0) * bell(160.0, 30.0, at.1);
        daylight(normal) * (low * (1.0 - 0.6 * wet) * (1.0 - under_chin))
    });
    let corners = [Vec3(40.0, 110.0, 0.0), Vec3(710.0, WATERLINE, 0.0)];
    comb(sheet, corners, 0.16, |at| (at.0 > 340.0 || at.1 > 215.0).then(|| flow(at)));
}

/// The way that feathers lie: down the breast, along the side and up to the tail.
fn flow(at: Vec3) -> Vec3 {
    let (front, low) = (ease(520.0, 700.0, at.0), ease(130.0, 270.0, at.1));
    let rise = mix(-0.12, 0.55 * ease(420.0, 100.0, at.0), low)
        + 0.45 * bell(520.0, 70.0, at.0) * (1.0 - low);
    Vec3(-1.0, -rise, 0.0).mix(Vec3(0.5 - low, 1.0, 0.0), front).unit()
}

/// Covers the body with small feathers, wherever `size` gives their length.
fn coat(
    sheet: &mut Sheet,
    random: &mut Random,
    bird: Bird,
    body: &Outline,
    flank: &Outline,
    size: &dyn Fn(Vec3) -> Option<f32>,
) {
    let mut roots: Vec<(Vec3, f32)> = Vec::new();
    for _ in 0..9000 {
        let at = Vec3(random.between(60.0, 705.0), random.between(115.0, 305.0), 0.0);
        let Some(length) = size(at) else { continue };
        let is_near = |other: &(Vec3, f32)| {
            (other.0 - at).tint(Vec3(0.55, 1.0, 0.0)).length() < 0.17 * length
        };
        if !roots.iter().any(is_near)
            && body.inset(at + flow(at) * (0.7 * length)) > 1.0
            && body.inset(at) > 1.0
        {
            roots.push((at, length * random.between(0.85, 1.15)));
        }
    }
    roots.sort_by(|a, b| (a.0.0 - 0.6 * a.0.1).total_cmp(&(b.0.0 - 0.6 * b.0.1)));
    for (root, length) in roots {
        let tip = root + (flow(root) + Vec3(0.0, random.between(-0.09, 0.09), 0.0)) * length;
        let middle = root.mix(tip, 0.6);
        // Feathers near the outline are seen edge on.
        let half_width = length * mix(0.07, 0.2, ease(-5.0, 45.0, body.inset(middle)));
        let tone = 1.0 + random.between(-1.0, 1.0) * bird.pick(0.06, 0.3);
        let is_flank = flank.inset(root) > 0.0 && root.0 > 185.0 && length > 36.0
            || flank.inset(root) > 0.0 && root.0 > 260.0;
        let (own, has_chevron) =
            (drake_colour(middle, is_flank, random), random.between(0.0, 1.0) < 0.6);
        let feather =
            Feather { root, tip, half_width, bow: 0.04 * length, shadow: bird.pick(0.07, 0.35) };
        feather.paint(sheet, |out, _| {
            let back = if is_flank {
                0.0
            } else {
                ease(200.0, 140.0, middle.1) * ease(600.0, 520.0, middle.0)
            };
            let chevron =
                if has_chevron { 0.7 * bell(0.22, 0.09, out) * (1.0 - 0.6 * back) } else { 0.0 };
            let pale = ease(0.5, 0.78, out - 0.15 * back).max(chevron);
            let buff = BUFF.mix(Vec3(0.4, 0.2, 0.08), ease(480.0, 660.0, middle.0));
            bird.pick(own * (0.95 + 0.12 * out), (UMBER * (1.6 - back)).mix(buff, pale)) * tone
        });
    }
}

fn drake_colour(at: Vec3, is_flank: bool, random: &mut Random) -> Colour {
    let breast = ease(
        -12.0,
        12.0,
        at.0 - 528.0 + 22.0 * bell(215.0, 50.0, at.1) + random.between(-6.0, 6.0),
    );
    let stripe = bell(-0.12 * (at.0 - 400.0) + 182.0, 13.0, at.1);
    let back = (TAUPE * 0.5).mix(PEARL * 0.62, ease(122.0, 158.0, at.1) * ease(540.0, 420.0, at.0));
    let grey = match (is_flank, at.0 < 250.0) {
        (true, _) => {
            PEARL.mix(WHITE, ease(190.0, 150.0, at.0))
                * (1.0 + 0.08 * fractal(at.0 / 70.0, at.1 / 20.0, 2, 0.6))
        }
        (false, true) => BLACK,
        (false, false) => back.mix(Vec3(0.085, 0.05, 0.032), stripe),
    };
    grey.mix(CHESTNUT * random.between(0.85, 1.2), breast)
}

/// Paints a fan of long feathers. Roots and tips run through the points given.
fn fan(
    sheet: &mut Sheet,
    count: usize,
    ends: [[(f32, f32); 2]; 2],
    (half_width, bow): (f32, f32),
    colours: &[Colour],
) {
    for index in 0..count {
        let share = index as f32 / (count - 1).max(1) as f32;
        let [root, tip] = ends.map(|[a, b]| Vec3(mix(a.0, b.0, share), mix(a.1, b.1, share), 0.0));
        let feather = Feather { root, tip, half_width, bow, shadow: 0.4 };
        feather.paint(sheet, |out, side| gradient(colours, out) * (1.0 + 0.25 * side));
    }
}

fn tail(sheet: &mut Sheet, bird: Bird) {
    let colours = bird.pick([TAUPE * 1.8, WHITE, WHITE * 1.2], [UMBER * 3.0, BUFF, WHITE * 0.8]);
    fan(
        sheet,
        7,
        [[(120.0, 176.0), (135.0, 222.0)], [(8.0, 138.0), (2.0, 158.0)]],
        (8.0, -3.0),
        &colours,
    );
    fan(
        sheet,
        4,
        [[(125.0, 212.0), (140.0, 228.0)], [(8.0, 166.0), (42.0, 190.0)]],
        (8.0, -3.0),
        &colours,
    );
    if bird == Bird::Drake {
        fan(
            sheet,
            4,
            [[(190.0, 160.0), (190.0, 196.0)], [(58.0, 146.0), (52.0, 160.0)]],
            (11.0, 0.0),
            &[BLACK],
        );
        for curl in [
            &[
                118, 154, 84, 152, 66, 134, 72, 112, 92, 108, 102, 122, 96, 128, 92, 115, 78, 119,
                78, 134, 96, 144,
            ],
            &[
                138, 152, 106, 152, 88, 138, 92, 121, 108, 117, 117, 128, 112, 132, 107, 123, 98,
                127, 100, 137, 116, 143,
            ],
        ] {
            Outline::near(curl).fill(sheet, |_, inset| (BLACK * (1.0 + inset), 1.0));
        }
    }
}

fn wing(sheet: &mut Sheet, bird: Bird) {
    let primary = [TAUPE * 0.3, TAUPE * 0.35, TAUPE * 0.4, TAUPE * 1.1];
    fan(
        sheet,
        3,
        [[(290.0, 140.0), (300.0, 152.0)], [(128.0, 124.0), (160.0, 134.0)]],
        (8.0, 2.0),
        &primary,
    );
    fan(
        sheet,
        5,
        [[(270.0, 178.0), (330.0, 196.0)], [(98.0, 150.0), (165.0, 174.0)]],
        (9.0, 0.0),
        &primary,
    );
    for (shift, colour) in
        [(0.0, WHITE), (7.0, BLACK), (14.0, SPECULUM), (62.0, BLACK), (68.0, WHITE)]
    {
        let ends = [[(290.0, 192.0), (305.0, 212.0)], [(212.0, 186.0), (228.0, 206.0)]];
        fan(sheet, 4, ends.map(|pair| pair.map(|(x, y)| (x + shift, y))), (7.0, 0.0), &[colour]);
    }
    let grey = [PEARL * 0.62, PEARL * 0.6, TAUPE * 1.2, TAUPE * 0.7];
    let tertial = bird.pick(grey, [UMBER * 1.5, UMBER * 2.0, UMBER * 1.5, BUFF * 1.2]);
    fan(
        sheet,
        4,
        [[(420.0, 196.0), (380.0, 178.0)], [(286.0, 200.0), (176.0, 166.0)]],
        (13.0, -2.0),
        &tertial,
    );
    fan(
        sheet,
        4,
        [[(390.0, 166.0), (400.0, 130.0)], [(186.0, 156.0), (236.0, 134.0)]],
        (12.0, 5.0),
        &tertial,
    );
}
