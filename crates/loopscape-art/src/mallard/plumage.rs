//! The colours of the body's feathers.
//!
//! `out` is the share of the way from a feather's shaft to its edge, and `own` is three numbers
//! from -1 to 1 that set one feather apart from the rest.

use crate::math::{Colour, Vec3, bell, ease};
use crate::noise::noise;

pub const WHITE: Colour = Vec3(0.8, 0.78, 0.72);
pub const BLACK: Colour = Vec3(0.005, 0.007, 0.008);
pub const PEARL: Colour = Vec3(0.46, 0.45, 0.41);
pub const TAUPE: Colour = Vec3(0.18, 0.14, 0.105);
pub const UMBER: Colour = Vec3(0.032, 0.018, 0.011);
pub const BUFF: Colour = Vec3(0.42, 0.27, 0.14);
const CHESTNUT: Colour = Vec3(0.052, 0.021, 0.014);

#[derive(Clone, Copy, PartialEq)]
pub enum Tract {
    Stern,
    Back,
    /// The flank and the breast.
    Side,
}

pub fn drake(tract: Tract, at: Vec3, out: f32, own: Vec3) -> Colour {
    let grey = match tract {
        Tract::Stern => return BLACK + Vec3(0.002, 0.008, 0.006) * (out * (1.0 + own.0)),
        Tract::Back => {
            let pale = ease(124.0, 160.0, at.1) * ease(530.0, 390.0, at.0);
            let stripe = ease(-20.0, -2.0, at.1 + 0.17 * (at.0 - 400.0) - 180.0 + 4.0 * own.1);
            (TAUPE * 0.42).mix(PEARL.mix(TAUPE, 0.6), pale).mix(UMBER * 2.2, 0.9 * stripe)
        }
        Tract::Side => PEARL.mix(WHITE, ease(215.0, 180.0, at.0)),
    };
    let vermiculation = (1.9 * (at.0 + 0.4 * at.1) + 5.0 * noise(at.0 / 6.0, at.1 / 3.5)).sin();
    let bib = 508.0 + 50.0 * ease(165.0, 300.0, at.1) + 9.0 * own.1;
    let gloss = bell(635.0, 50.0, at.0) * bell(192.0, 34.0, at.1);
    let breast = (CHESTNUT + Vec3(0.05, 0.026, 0.018) * gloss)
        * ((0.7 + 0.7 * out * out) * (1.0 + 0.2 * own.2));
    (grey * (1.0 + 0.2 * vermiculation + 0.08 * own.0)).mix(breast, ease(-18.0, 8.0, at.0 - bib))
}

pub fn hen(tract: Tract, at: Vec3, out: f32, own: Vec3) -> Colour {
    let back = ease(200.0, 140.0, at.1) * if tract == Tract::Side { 0.2 } else { 1.0 };
    let chevron = 0.75 * ease(-0.5, 0.3, own.1) * bell(0.24 + 0.06 * own.2, 0.09, out);
    let edge = ease(0.42, 0.85, out - 0.2 * back + 0.12 * own.2);
    let buff =
        BUFF.mix(Vec3(0.33, 0.18, 0.08), ease(480.0, 660.0, at.0).max(0.7 * back + 0.3 * own.1));
    (UMBER * (1.7 - back)).mix(buff, edge.max(chevron * (1.0 - 0.5 * back))) * (1.0 + 0.3 * own.0)
}
