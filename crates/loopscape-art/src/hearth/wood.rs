//! The skin of a log: bark, split grain and sawn ends, charring toward the middle of the fire.
//!
//! The distances here are only the relief, to be added to the log's own.

use super::surface::{ASH, CHARCOAL, Surface};
use crate::math::{Colour, Vec3, bell, ease, mix, soft_max};
use crate::noise::{Block, fractal, noise, solid};

const BARK: Colour = Vec3(0.1, 0.062, 0.04);
const TIMBER: Colour = Vec3(0.36, 0.19, 0.08);
/// The plates that char breaks into: along the grain, and across it.
const PLATE: (f32, f32) = (0.016, 0.017);

pub struct Spot {
    pub point: Vec3,
    /// Along the log, and round it.
    pub grain: (f32, f32),
    /// From the log's axis.
    pub section: (f32, f32),
    pub seed: f32,
}

impl Spot {
    /// How far the fire has got: wood is black from about 0.4, and glows toward 1.
    fn burn(&self) -> f32 {
        let (along, round) = self.grain;
        let patches = fractal(along * 10.0, round * 24.0, 4, 0.55);
        let nearness = bell(0.0, 0.29, self.point.0) + 0.3 * ease(-0.08, 0.06, self.point.2);
        0.8 * nearness - 4.2 * self.section.1 + 0.24 * patches + 0.08
    }
}

/// `bark` is 1 on the round of the log, and 0 on a split face.
pub fn side(spot: &Spot, bark: f32) -> Surface {
    let ((along, round), burn) = (spot.grain, spot.burn());
    let rough = fractal(along * 110.0, round * 170.0, 3, 0.65);
    let wander = round + 0.005 * noise(along * 17.0, round * 36.0);
    let fibres =
        fractal(along * 9.0, wander * 170.0, 2, 0.5) + 0.5 * noise(along * 45.0, wander * 700.0);
    let ridges = ease(0.0, 0.45, (noise(along * 15.0, wander * 85.0) + 0.2 * rough).abs());
    let raw_relief = mix(0.0013 * fibres, 0.005 * ridges - 0.002 + 0.0009 * rough, bark);
    let raw =
        (TIMBER * (0.8 + 0.4 * fibres)).mix(BARK * (0.15 + ridges * (1.0 + 0.7 * rough)), bark);

    let jag = 0.0042 * noise(along * 55.0, round * 70.0) + 0.0011 * rough;
    let stretch = 0.012 * noise(along * 14.0 + 5.0, round * 20.0);
    let sway = 0.0045 * noise(along * 48.0 + 3.0, round * 45.0) + 0.3 * jag + 0.6 * stretch;
    let plate = Block::at((along + jag + stretch) / PLATE.0, (wander + sway) / PLATE.1, 0.42);
    // Cracks open unevenly, and many stay shut.
    let shut = |offset: f32| 0.0034 * noise(along * 36.0 + offset, round * 48.0).max(-0.3);
    let (across, lengthwise) = (plate.inset.0 * PLATE.0, plate.inset.1 * PLATE.1);
    let inset = -soft_max(-across - shut(0.0), -lengthwise - shut(30.0) - 0.0005, 0.003);
    let (charred, cracked) = (ease(0.05, 0.4, burn + 0.08 * fibres), ease(0.25, 0.6, burn));
    let crack = cracked * ease(0.002, -0.0006, inset);
    let lip = cracked * ease(0.006, 0.0, inset);
    let char_relief =
        0.0012 * plate.character.0 * (1.0 - lip) * cracked + 0.0006 * fibres + 0.0005 * rough
            - 0.0026 * crack
            - 0.0012 * lip;

    let bloom = fractal(along * 16.0 + 40.0, round * 30.0, 3, 0.6) + 0.25 * plate.character.1;
    let ash = cracked
        * ease(0.15, 0.95, bloom + 0.5 * rough + 0.45 * lip - 0.1 + 0.15 * fibres)
        * (1.0 - crack);
    let hot = ease(0.5, 1.25, burn + 0.5 * noise(along * 17.0 + 9.0, round * 26.0));
    let smoulder =
        hot * ease(0.65, 1.1, burn + 0.15 * plate.character.1) * (0.46 + 0.24 * rough + 0.25 * lip);
    Surface {
        distance: -mix(raw_relief, char_relief, ease(0.2, 0.55, burn)),
        colour: raw.mix(CHARCOAL * (1.0 - 0.9 * crack), charred).mix(ASH, 0.65 * ash),
        gloss: mix(0.01, 0.045, charred) * (1.0 - ash) * (1.0 - crack),
        heat: (hot.sqrt() * (0.75 * crack + 0.42 * lip) * (1.0 + 0.25 * rough)).max(smoulder)
            * (1.0 - 0.6 * ash),
    }
}

/// `side` is the distance to the log's side, which is negative.
pub fn end(spot: &Spot, side: f32) -> Surface {
    let (front, up) = (spot.section.0 + 0.008, spot.section.1 + 0.01);
    let (rough, from_pith) = (solid(spot.point * 70.0, 3), Vec3(0.0, front, up).length());
    let rings = noise((from_pith + 0.0008 * rough) * 420.0, spot.seed);
    let rays = noise(up.atan2(front) * 1.3 + 0.12 * rough, spot.seed + 0.5).abs() + 0.015;
    let check = ease(0.002, 0.0, rays * from_pith);
    let scorch = ease(-0.02, 0.002, side + 0.008 * rough + 0.006 * spot.burn()).max(check);
    Surface {
        distance: 0.002 * check - 0.0008 * rough - 0.0002 * rings,
        colour: (TIMBER * (0.7 + 0.35 * rings + 0.4 * rough)).mix(CHARCOAL, scorch),
        gloss: 0.01,
        heat: 0.55 * check * ease(0.6, 1.2, rough + spot.burn()),
    }
}
