//! A sum of sines, from -1 to 1.
//!
//! Each term adds `weight * sin((distance + shift * sum so far) / wavelength - cycle)`, in turns. The
//! distance is along the term's direction from the top left corner, or from its elliptical centre.
//!
//! The classic formula has no `y` and repeats a term, so it draws stripes; `classic-plasma` keeps it.

use std::f32::consts::TAU;

use fearless_simd::{Level, dispatch};

use super::{Plasma, cycle::Cycle, grid::Shape, quick_sine::QuickSine, terms::Term};
use crate::{
    effect::Stage,
    math::{cos_turns, lerp, sin_turns},
    time::Ticks,
};

/// How far a sum of 1 shifts the next term's crests at `swirl = 1`, in shorter sides. Any
/// farther, and folds crowd closer than pixels can show.
const WAVE_SHIFT: f64 = 0.6;
/// Ellipses are shifted less, or they could not be told from waves.
const ELLIPSE_SHIFT: f64 = 0.127;
/// An ellipse's distance is rounded off within this many wavelengths, or its centre would be a spike.
const CENTER_ROUNDING: f32 = 0.2;
/// Straight lines between this many nodes to a wavelength do not show, even in highlights, from no
/// swirl to the most, which crowds the crests together.
const NODES_PER_WAVE: [f32; 2] = [30.0, 80.0];

/// A term in pixels.
struct Sine {
    weight: f32,
    wavelength: f32,
    /// Turns that a sum of 1 adds to its phase.
    bend: f32,
    /// The unit vector of its direction.
    heading: [f32; 2],
    ellipse: Option<Ellipse>,
    cycle: Cycle,
}

struct Ellipse {
    center: [f32; 2],
    stretch: f32,
    orbit: f32,
}

pub(super) struct Sines {
    sines: Vec<Sine>,
    swirl: f32,
    simd: Level,
}

impl Sines {
    pub fn new(plasma: &Plasma, terms: &[Term], stage: &mut Stage<'_>) -> Self {
        let (side, size) = (stage.pixels_per_side(), stage.area.size());
        let longest = terms.iter().map(|term| term.wavelength).fold(0.0, f64::max);
        let weight = |term: &Term| {
            term.amplitude as f32 * plasma.emphasis((longest / term.wavelength) as f32)
        };
        let total: f32 = terms.iter().map(weight).sum();
        let sines = terms.iter().zip(1..).map(|(term, number)| {
            let angle = term.direction.to_radians();
            let hertz = -term.speed * plasma.speed;
            let shift = if term.center.is_some() { ELLIPSE_SHIFT } else { WAVE_SHIFT };
            Sine {
                weight: weight(term) / total,
                wavelength: (term.wavelength * plasma.scale) as f32 * side,
                bend: (plasma.swirl.sqrt() * shift / term.wavelength) as f32,
                heading: [libm::cos(angle) as f32, -libm::sin(angle) as f32],
                ellipse: term.center.map(|center| Ellipse {
                    center: [
                        center.x as f32 * size.width as f32,
                        center.y as f32 * size.height as f32,
                    ],
                    stretch: term.stretch.unwrap_or(1.0) as f32,
                    orbit: term.orbit.unwrap_or(0.0) as f32 * side,
                }),
                cycle: Cycle::new(&format!("term {number}"), hertz, term.phase as f32, stage),
            }
        });
        Self { sines: sines.collect(), swirl: plasma.swirl as f32, simd: stage.simd }
    }

    pub fn shape(&self) -> Shape {
        let slopes = self.sines.iter().map(|sine| sine.weight * TAU / sine.wavelength);
        let shortest = self.sines.iter().map(|sine| sine.wavelength).fold(f32::MAX, f32::min);
        Shape {
            typical_slope: slopes.map(|slope| slope * slope / 2.0).sum::<f32>().sqrt(),
            smooth_over: shortest / lerp(NODES_PER_WAVE[0], NODES_PER_WAVE[1], self.swirl),
        }
    }

    /// The surface at `time`.
    pub fn at(&self, time: Ticks) -> impl Fn(&[f32], f32, &mut [f32]) + '_ {
        let phases: Vec<_> = self.sines.iter().map(|sine| sine.cycle.turns(time)).collect();
        move |xs, y, heights| {
            heights.fill(0.0);
            dispatch!(self.simd, _simd => for (sine, &phase) in self.sines.iter().zip(&phases) {
                sine.add(phase, xs, y, heights);
            });
        }
    }
}

impl Sine {
    #[inline(always)]
    fn add(&self, phase: f32, xs: &[f32], y: f32, heights: &mut [f32]) {
        let [right, down] = self.heading.map(|part| part / self.wavelength);
        let bend = self.bend;
        let sine = QuickSine::new(self.weight);
        let Some(ellipse) = &self.ellipse else {
            let start = phase + y * down;
            for (height, x) in heights.iter_mut().zip(xs) {
                *height += sine.at(start + x * right + bend * *height);
            }
            return;
        };
        let center_x = ellipse.center[0] + ellipse.orbit * cos_turns(phase);
        let y = y - ellipse.center[1] - ellipse.orbit * sin_turns(phase);
        // Along a row, the squared distance is a parabola that is least at `nearest`.
        let [long_right, long_down] = [right, down].map(|part| part / ellipse.stretch);
        let curve = long_right * long_right + down * down;
        let nearest = center_x - y * (long_right * long_down - down * right) / curve;
        let gap = y * (long_right * right + long_down * down);
        let least = gap * gap / curve + CENTER_ROUNDING * CENTER_ROUNDING;
        for (height, x) in heights.iter_mut().zip(xs) {
            let distance = (least + curve * (x - nearest) * (x - nearest)).sqrt();
            *height += sine.at(phase + bend * *height + distance);
        }
    }
}
