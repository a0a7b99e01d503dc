//! The sines of a plasma, as a scene writes them.

use super::{Pattern, Plasma};
use crate::{
    geometry::Point,
    hash::Key,
    param::{Unit, number, point, share},
};

pub(super) const MAX_TERMS: usize = 16;

crate::params! {
    pub(in crate::effect) struct Term {
        /// Its weight among the terms.
        amplitude: f64 = number(1.0, 0.001..=1000.0, Unit::Share),
        /// From one crest to the next.
        wavelength: f64 = number(1.0, 0.01..=100.0, Unit::Sides),
        /// Crests that pass a point; below 0 they travel backward, or inward.
        speed: f64 = number(0.1, -10.0..=10.0, Unit::Hertz),
        /// How far through its cycle it starts.
        phase: f64 = share(0.0),
        /// Where straight crests head, or an ellipse's long axis points: 0 is right and 90 is up.
        direction: f64 = number(0.0, -360.0..=360.0, Unit::Degrees),
        /// Makes the crests ellipses around this place.
        center: Option<Point> = point(Point { x: 0.5, y: 0.5 }).automatic(),
        /// How much longer than wide the ellipses are. Unless set, they are circles.
        stretch: Option<f64> = number(1.0, 1.0..=10.0, Unit::Times).automatic(),
        /// The radius of a circle that the center travels, once for each crest. Unless set, none.
        orbit: Option<f64> = number(0.0, 0.0..=2.0, Unit::Sides).automatic(),
    }
}

/// The sines that `plasma` adds up; none for a fractal.
pub(super) fn of(plasma: &Plasma, key: Key) -> Result<Option<Vec<Term>>, String> {
    let seeded = |terms: &[Term]| {
        let phases = (0..).map(|index| key.named("phase").unit(index).into());
        terms.iter().zip(phases).map(|(term, phase)| Term { phase, ..*term }).collect()
    };
    let is_misplaced =
        |term: &Term| term.center.is_none() && (term.stretch.is_some() || term.orbit.is_some());
    match (plasma.kind, &plasma.terms) {
        (Pattern::Ellipses, None) => Ok(Some(seeded(&ELLIPSES))),
        (Pattern::Waves, None) => Ok(Some(seeded(&WAVES))),
        (Pattern::Fractal, None) => Ok(None),
        (Pattern::Fractal, Some(_)) => {
            Err("a fractal has no sines; remove them, or choose another kind".into())
        }
        (_, Some(terms)) if terms.is_empty() => Err("give at least one, or leave it out".into()),
        (_, Some(terms)) => match terms.iter().position(is_misplaced) {
            Some(index) => Err(format!(
                "in table {}, `stretch` and `orbit` belong to an ellipse; add center = [x, y]",
                index + 1
            )),
            None => Ok(Some(terms.clone())),
        },
    }
}

const fn wave(amplitude: f64, wavelength: f64, speed: f64, direction: f64) -> Term {
    Term {
        amplitude,
        wavelength,
        speed,
        phase: 0.0,
        direction,
        center: None,
        stretch: None,
        orbit: None,
    }
}

impl Term {
    const fn around(self, x: f64, y: f64, stretch: f64, orbit: f64) -> Self {
        Self { center: Some(Point { x, y }), stretch: Some(stretch), orbit: Some(orbit), ..self }
    }
}

// Each list runs from broad to fine, since a term is bent by those before it.

const WAVES: [Term; 5] = [
    wave(1.1, 2.1, 0.1, -12.0),
    wave(0.55, 1.5, -0.1, 32.0),
    wave(0.7, 0.72, 0.1, 68.0),
    wave(0.32, 0.38, -0.1, 73.0),
    wave(0.1, 0.21, 0.1, 65.0),
];

const ELLIPSES: [Term; 4] = [
    wave(0.55, 2.2, 0.1, -30.0).around(0.05, 0.9, 1.3, 0.15),
    wave(0.3, 1.3, -0.1, 40.0).around(0.95, 0.05, 1.4, 0.12),
    wave(0.42, 0.68, 0.1, 18.0).around(0.58, 0.48, 1.6, 0.05),
    wave(0.3, 0.21, 0.1, 22.0).around(0.6, 0.46, 1.55, 0.02),
];
