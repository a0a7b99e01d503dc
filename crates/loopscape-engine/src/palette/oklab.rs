//! Oklab, in which equal steps look equal. The matrices are Björn Ottosson's.
//!
//! Colour libraries take their powers and roots from the standard library, whose last bit differs
//! between processors.

use crate::math::lerp;

type Matrix = [[f32; 3]; 3];

const LIGHT_TO_CONES: Matrix = [
    [0.412_221_46, 0.536_332_55, 0.051_445_995],
    [0.211_903_5, 0.680_699_5, 0.107_396_96],
    [0.088_302_46, 0.281_718_85, 0.629_978_7],
];
const CONES_TO_LIGHT: Matrix = [
    [4.076_741_7, -3.307_711_6, 0.230_969_94],
    [-1.268_438, 2.609_757_4, -0.341_319_38],
    [-0.004_196_086_4, -0.703_418_6, 1.707_614_7],
];

/// A colour to mix: the cube roots of the cones' responses times alpha, then alpha. Oklab's own
/// axes are a linear map of those roots, so mixing here is mixing there.
#[derive(Clone, Copy)]
pub(super) struct Mixable([f32; 4]);

impl Mixable {
    /// From sRGB with straight alpha, 0 to 1.
    pub fn new([red, green, blue, alpha]: [f32; 4]) -> Self {
        let [long, medium, short] = transform(&LIGHT_TO_CONES, [red, green, blue].map(decode))
            .map(|response| libm::cbrtf(response) * alpha);
        Self([long, medium, short, alpha])
    }

    /// From `self` at 0 to `other` at 1.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|axis| lerp(self.0[axis], other.0[axis], share)))
    }

    /// As sRGB with straight alpha, 0 to 1.
    pub fn rgba(self) -> [f32; 4] {
        let [long, medium, short, alpha] = self.0;
        if alpha <= 0.0 {
            return [0.0; 4];
        }
        let cones = [long, medium, short].map(|root| root / alpha).map(|root| root * root * root);
        let [red, green, blue] = transform(&CONES_TO_LIGHT, cones).map(encode);
        [red, green, blue, alpha]
    }
}

fn transform(matrix: &Matrix, [a, b, c]: [f32; 3]) -> [f32; 3] {
    matrix.map(|row| row[0] * a + row[1] * b + row[2] * c)
}

fn decode(level: f32) -> f32 {
    if level <= 0.04045 { level / 12.92 } else { libm::powf((level + 0.055) / 1.055, 2.4) }
}

fn encode(light: f32) -> f32 {
    let light = light.clamp(0.0, 1.0);
    if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055 }
}
