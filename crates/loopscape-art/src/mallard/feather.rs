//! One feather, and the fine grain of many.

use super::sheet::{Dab, Sheet};
use crate::math::{Colour, Vec3, ease};
use crate::noise::{Random, noise};

pub struct Feather {
    pub root: Vec3,
    pub tip: Vec3,
    pub half_width: f32,
    /// How far its middle bows upwards, if it points to the tail.
    pub bow: f32,
    /// How much it darkens the feathers that it lies on.
    pub shadow: f32,
}

impl Feather {
    /// `pattern` is given a point, and its share of the way from the shaft to the edge.
    pub fn paint(&self, sheet: &mut Sheet, pattern: impl Fn(Vec3, f32) -> Colour) {
        let Self { root, tip, half_width, bow, shadow } = *self;
        let (length, shaft) = ((tip - root).length(), (tip - root).unit());
        sheet.paint(root.mix(tip, 0.5), 0.6 * length + half_width + 5.0, |at| {
            let along = (at - root).dot(shaft) / length;
            let across = shaft.cross(at - root).2 - 4.0 * bow * along * (1.0 - along);
            let side = across / half_width;
            if !(0.0..1.3).contains(&along) || side.abs() > 2.0 {
                return None;
            }
            let barbs =
                noise(0.6 * (across.abs() - 0.3 * along * length) + root.0, 4.0 * along + side);
            let out =
                side.abs().powf(1.4) + ((along - 0.35).max(0.0) / 0.65).powf(2.1) + 0.11 * barbs;
            let (grown, blur) = (ease(0.0, 0.3, along), 1.3 / half_width);
            Some(Dab {
                colour: pattern(at, out)
                    * (1.0 + (0.1 + 0.5 * shadow) * barbs + 0.7 * shadow * side),
                opacity: grown * ease(1.0 + blur, 1.0 - blur, out),
                shadow: grown * shadow * ease(1.9, 0.8, out - 0.2 * side.min(0.0).abs()),
            })
        });
    }
}

/// Drags the paint between two corners along `flow`, in short hairs that differ by `contrast`.
pub fn comb(
    sheet: &mut Sheet,
    [from, to]: [Vec3; 2],
    contrast: f32,
    flow: impl Fn(Vec3) -> Option<Vec3>,
) {
    let mut random = Random(40);
    for _ in 0..((to.0 - from.0) * (to.1 - from.1) / 5.0) as usize {
        let at = Vec3(random.between(from.0, to.0), random.between(from.1, to.1), 0.0);
        if let (Some(colour), Some(way)) = (sheet.colour_at(at), flow(at)) {
            let way = way.unit() * 4.0 + Vec3(0.0, random.between(-0.7, 0.7), 0.0);
            let colour = colour * (1.0 + random.between(-contrast, contrast));
            sheet.paint(at, 5.0, |point| {
                let along = (point - at).dot(way) / 16.0;
                let out = along * along + (way.cross(point - at).2 / 3.2).powi(2);
                Some(Dab { colour, opacity: 0.7 * ease(1.0, 0.2, out), shadow: 0.0 })
            });
        }
    }
}
