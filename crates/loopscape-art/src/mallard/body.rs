//! The body, feathered from the tail forwards so that each feather overlaps the one behind.

use super::feather::{Feather, comb};
use super::outline::{Outline, daylight};
use super::plumage::{self, BLACK, Tract, UMBER};
use super::sheet::{Sheet, WATERLINE};
use super::{Bird, quills};
use crate::math::{Vec3, bell, ease, mix};
use crate::noise::{Random, fractal, noise};

/// It goes on below the waterline, so that the flank is still round there.
const BODY: &[i16] = &[
    44, 176, 44, 176, 84, 162, 150, 154, 250, 136, 360, 118, 460, 124, 530, 148, 565, 152, 600,
    130, 648, 142, 680, 180, 702, 228, 694, 278, 650, 325, 400, 350, 210, 325, 134, 270, 84, 226,
];
/// Where the feathers of the side are rooted.
const FLANK: &[i16] = &[
    212, 270, 226, 234, 290, 224, 360, 206, 440, 186, 510, 190, 560, 230, 570, 330, 400, 350, 250,
    330,
];

pub fn paint(sheet: &mut Sheet, bird: Bird) {
    let (body, flank) = (Outline::near(BODY), Outline::near(FLANK));
    body.fill(sheet, |at, _| {
        (bird.pick(BLACK, UMBER * 3.0).mix(UMBER * 2.0, ease(190.0, 260.0, at.0)), 1.0)
    });
    quills::tail(sheet, bird);
    coat(sheet, bird, &body, Tract::Stern, |at| (at.0 > 88.0 && at.0 < 290.0).then_some(38.0));
    quills::wing(sheet, bird);
    coat(sheet, bird, &body, Tract::Back, |at| {
        let is_back = at.0 > 350.0 + 0.8 * (at.1 - 150.0).max(0.0) && flank.inset(at) < 8.0;
        is_back.then(|| mix(100.0, 26.0, ease(350.0, 620.0, at.0)))
    });
    coat(sheet, bird, &body, Tract::Side, |at| {
        let length =
            mix(72.0, 23.0, ease(360.0, 650.0, at.0)) * mix(1.0, 0.75, ease(235.0, 290.0, at.1));
        (flank.inset(at) > 0.0 || at.0 > 545.0).then_some(length)
    });
    sheet.illuminate(|at| {
        // The side bulges over the folded wing, and leaves a crease.
        let (root, behind_breast) = (at + flow(at) * -48.0, ease(540.0, 430.0, at.0));
        let side = flank.inset(root);
        let bulge = 0.65 * ease(-6.0, 8.0, side) * behind_breast;
        let normal = body.normal(at, 130.0).mix(flank.normal(root, 70.0), bulge).unit();
        let crease = 0.3 * bell(-9.0, 9.0, side) * behind_breast;
        let wet = ease(15.0, 3.0, WATERLINE - at.1 + 4.0 * noise(at.0 / 22.0, 0.5));
        let low = mix(1.0, 0.62, ease(220.0, WATERLINE, at.1));
        let under_chin = 0.35 * bell(665.0, 45.0, at.0) * bell(160.0, 30.0, at.1);
        let ruffle = 1.0 + 0.17 * fractal(at.0 / 80.0, (at.1 - 0.15 * at.0) / 24.0, 3, 0.6);
        daylight(normal) * (ruffle * low * (1.0 - 0.6 * wet) * (1.0 - under_chin - crease))
    });
    let corners = [Vec3(40.0, 110.0, 0.0), Vec3(710.0, WATERLINE, 0.0)];
    comb(sheet, corners, 0.13, |at| (at.0 > 340.0 || at.1 > 215.0).then(|| flow(at)));
}

/// The way that feathers lie: down the breast, along the side and up to the tail.
fn flow(at: Vec3) -> Vec3 {
    let (front, low) = (ease(520.0, 720.0, at.0), ease(130.0, 270.0, at.1));
    let over_shoulder = 0.35 * bell(520.0, 70.0, at.0) * (1.0 - low);
    let rise = mix(-0.14, 0.7 * ease(420.0, 60.0, at.0), low) + over_shoulder;
    Vec3(-1.0, -rise, 0.0).mix(Vec3(0.5 - low, 1.0, 0.0), front).unit()
}

/// Covers the body with small feathers, wherever `size` gives their length.
fn coat(
    sheet: &mut Sheet,
    bird: Bird,
    body: &Outline,
    tract: Tract,
    size: impl Fn(Vec3) -> Option<f32>,
) {
    let (random, mut roots) = (&mut Random(7), Vec::new());
    for _ in 0..12_000 {
        let at = Vec3(random.between(60.0, 705.0), random.between(115.0, 305.0), 0.0);
        let Some(length) = size(at) else { continue };
        let room = bird.pick(0.12, 0.175) * length;
        let is_near =
            |&(other, _): &(Vec3, f32)| (other - at).tint(Vec3(0.55, 1.0, 0.0)).length() < room;
        let fits = |share: f32| body.inset(at + flow(at) * (share * length)) > 1.0;
        if !roots.iter().any(is_near) && fits(0.0) && fits(0.9) {
            roots.push((at, length * random.between(0.85, 1.15)));
        }
    }
    roots.sort_by_key(|(root, _)| (root.0 - 0.6 * root.1) as i32);
    for (root, length) in roots {
        let tip = root + (flow(root) + Vec3(0.0, random.between(-0.08, 0.08), 0.0)) * length;
        // Feathers near the outline are seen edge on.
        let half_width = length * mix(0.06, 0.18, ease(-5.0, 45.0, body.inset(root.mix(tip, 0.6))));
        let feather = Feather {
            root,
            tip,
            half_width,
            bow: 0.03 * length,
            shadow: bird.pick(if tract == Tract::Back { 0.09 } else { 0.05 }, 0.35),
        };
        let own = random.offset(1.0);
        feather.paint(sheet, |at, out| match bird {
            Bird::Drake => plumage::drake(tract, at, out, own),
            Bird::Hen => plumage::hen(tract, at, out, own),
        });
    }
}
