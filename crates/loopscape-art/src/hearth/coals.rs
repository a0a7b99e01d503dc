//! The bed of coals: broken lumps on a mound of hot ash.

use super::surface::{ASH, CHARCOAL, RELIEF, Surface};
use crate::math::{Vec3, bell, ease, soft_max};
use crate::noise::{fractal, noise, scatter, solid};

pub const HIGHEST: f32 = 0.075;
/// The spacing of lumps, and how far from the middle they have rolled.
const LUMPS: [(f32, f32); 2] = [(0.036, 1.35), (0.013, 1.5)];

/// 0 in the middle of the bed, and 1 at its edge.
fn outwardness(Vec3(x, _, z): Vec3) -> f32 {
    Vec3(x / 0.39, 0.0, z / 0.21).length()
}

fn mound(point: Vec3) -> f32 {
    0.026 * ease(1.25, 0.45, outwardness(point)) + 0.006 * ease(1.7, 1.3, outwardness(point))
        - 0.003
}

pub fn surface(point: Vec3) -> Surface {
    let (Vec3(x, _, z), above) = (point, point.1 - mound(point));
    if above > 2.0 * LUMPS[0].0 || outwardness(point) > 1.7 {
        return Surface::far((above - LUMPS[0].0).max(RELIEF));
    }
    let draught = 1.0 + 0.3 * noise(x * 13.0 + 3.0, z * 15.0);
    let heat = draught * bell(0.0, 0.95, outwardness(point).powi(2));
    let crumbs = if above < RELIEF { fractal(x * 45.0, z * 45.0, 4, 0.75) } else { 0.0 };
    let [large, small] = LUMPS.map(|(size, reach)| lump(point, size, reach, heat));
    let ash = Surface {
        distance: above - 0.003 * crumbs,
        colour: ASH
            * ((0.36 + 0.25 * crumbs) * ease(1.0, 0.2, heat) * ease(1.6, 0.9, outwardness(point))),
        gloss: 0.0,
        heat: heat * (0.85 - 0.7 * crumbs) * ease(0.3, 0.9, heat - 0.5 * crumbs),
    };
    // Lumps cast no shadows, so the creases between them are darkened instead.
    let crease = ash.distance.max(large.distance.min(small.distance));
    let nearest = ash.nearer(large).nearer(small);
    Surface { colour: nearest.colour * ease(-0.002, 0.005, crease), ..nearest }
}

/// The nearest of the lumps that lie one to a square of `size`: each is a ball with facets cut off.
fn lump(point: Vec3, size: f32, reach: f32, heat: f32) -> Surface {
    let above = point.1 - mound(point);
    if above > 1.5 * size {
        return Surface::far(above - size);
    }
    let (mut distance, mut top, mut warmth) = (0.4 * size, 0.0, 0.0);
    for neighbour in 0..9 {
        let column = (point.0 / size).round() as i32 + neighbour % 3 - 1;
        let row = (point.2 / size).round() as i32 + neighbour / 3 - 1;
        let pick = |purpose: i32| scatter(column + 211 * purpose, row - 97 * purpose);
        let ((right, back), (bulk, lift), (luck, own_warmth)) = (pick(0), pick(1), pick(2));
        let foot = Vec3(column as f32 + 0.5 * right, 0.0, row as f32 + 0.5 * back) * size;
        let plenty = ease(reach, 0.55 * reach, outwardness(foot));
        if 0.5 + 0.5 * luck > 0.85 * plenty + 0.02 * ease(1.6, 1.4, outwardness(foot)) {
            continue;
        }
        let radius = size * (0.4 + 0.2 * plenty + 0.22 * bulk);
        let offset = point - foot - Vec3(0.0, mound(foot) + radius * (0.2 + 0.3 * lift), 0.0);
        let mut gap = offset.length() - radius;
        for facet in (3..9).take_while(|_| offset.length() - radius < distance) {
            let aim = Vec3(pick(facet).0, pick(facet).1, pick(facet + 9).0).unit();
            gap = soft_max(gap, offset.dot(aim).abs() - 0.62 * radius, 0.08 * radius);
        }
        if gap < distance {
            (distance, top, warmth) = (gap, offset.1 / radius, own_warmth);
        }
    }
    if distance > 0.004 {
        return Surface::far(distance);
    }
    let (rough, veins) = (solid(point * 130.0, 3), solid(point * 55.0, 2).abs());
    // The air cools a lump's top, and ash settles there.
    let crust = ease(-0.45, 0.55, top + 0.3 * rough - 0.45 * warmth);
    let fissure = ease(0.09, 0.0, veins);
    Surface {
        distance: distance - 0.0011 * rough + 0.0007 * fissure,
        colour: CHARCOAL.mix(ASH, 0.45 * crust * ease(-0.1, 0.9, rough + 0.6 * warmth + 0.2)),
        gloss: 0.03,
        heat: heat
            * (1.0 - crust * (0.9 - 0.6 * fissure))
            * (0.85 + 0.2 * warmth - 0.35 * rough)
            * ease(0.1, 0.6, heat),
    }
}
