//! A wake: rings that spread from where a swimmer has been. Together they make the V, and they follow it round a turn.

use super::Bird;
use crate::{
    effect::water::{
        Pool,
        warp::{NODE_SPACING, Nodes},
        waves::below_horizon,
    },
    math::{clamp, max, sin_turns, smoothstep},
    time::{Oscillator, Ticks},
};

pub(super) const RINGS_A_SECOND: f64 = 1.6;
/// Rings alive at once.
const RINGS: u32 = 10;
/// In the swimmer's lengths: a new ring's radius, its growth a second, and its wavelength.
const FIRST_RADIUS: f32 = 0.2;
const GROWTH: f32 = 0.17;
const WAVELENGTH: f32 = 0.19;
/// Wavelengths from a ring's middle to its edge.
const BREADTH: f32 = 1.25;
/// How far a full wake moves the reflection, in the swimmer's lengths, and the levels by which it lights it.
const SHIFT: f32 = 0.3;
const LIGHT: f32 = 48.0;

/// The seconds since each living ring was made, and its strength from 0 to 1.
pub(super) fn ages(splashes: Oscillator, time: Ticks) -> impl Iterator<Item = (f64, f32)> {
    let newest = splashes.position(time).1;
    (0..RINGS).map(move |ring| {
        let splashes_ago = newest + f64::from(ring);
        let left = 1.0 - splashes_ago as f32 / RINGS as f32;
        (
            splashes_ago / splashes.hertz(),
            smoothstep(0.0, 1.0, splashes_ago as f32) * left * left.sqrt(),
        )
    })
}

/// Lengths are in pixels across.
pub(super) struct Ring {
    centre: [f32; 2],
    radius: f32,
    wavelength: f32,
    /// Pixels across for each one down: the water is seen at a slant.
    slant: f32,
    shift: f32,
    light: f32,
}

impl Ring {
    pub fn new(maker: &Bird<'_>, age: f32, strength: f32, pool: &Pool) -> Self {
        let (length, slant) =
            (maker.width(), below_horizon(pool, maker.y - pool.shore as f32).recip());
        let wavelength = WAVELENGTH * length;
        // Ripples of two rows or less would only flicker.
        let strength = strength * smoothstep(1.5, 3.5, wavelength / slant);
        Self {
            centre: [maker.x + 0.25 * length * maker.heading, maker.y],
            radius: length * (FIRST_RADIUS + GROWTH * age),
            wavelength,
            slant,
            shift: strength * SHIFT * length,
            light: strength * LIGHT,
        }
    }

    #[inline(always)]
    pub fn disturb(&self, y: f32, left: f32, nodes: &mut Nodes) {
        let (down, reach) =
            ((y - self.centre[1]) * self.slant, self.radius + BREADTH * self.wavelength);
        if down.abs() >= reach {
            return;
        }
        let node_at = |x: f32| (((x - left) / NODE_SPACING as f32) as usize).min(nodes.y.len());
        let touched =
            node_at(self.centre[0] - reach)..node_at(self.centre[0] + reach + NODE_SPACING as f32);
        let moves = nodes.y[touched.clone()].iter_mut().zip(&mut nodes.light[touched.clone()]);
        for (node, (shift, light)) in moves.enumerate() {
            let across =
                left + ((touched.start + node) * NODE_SPACING) as i32 as f32 - self.centre[0];
            let distance = (across * across + down * down).sqrt() + 1e-3;
            let waves_out = (distance - self.radius) / self.wavelength;
            let inside = max(1.0 - waves_out * waves_out / (BREADTH * BREADTH), 0.0);
            // Only the part of its slope that faces the viewer shows.
            let slope = sin_turns(waves_out) * inside * inside * down / distance;
            *shift += slope * self.shift;
            *light = clamp(*light - slope * self.light, -127.0, 127.0);
        }
    }
}
