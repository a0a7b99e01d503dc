//! Covers the terrain with rock and snow, lights it, and scans it onto the canvas.

use rayon::prelude::*;

use super::canvas::{Canvas, FOCAL_LENGTH, HALF_WIDTH};
use super::sky;
use super::terrain::{self, FAR, Field, NEAR};
use crate::math::{Colour, Vec3, bell, ease, gradient, mix};
use crate::noise::{noise, on_cliff};

const SUN: Vec3 = Vec3(0.92, 0.21, -0.33);
/// From the edge of the valley's shadow up to the summits: lower light has crossed more air.
const ALPENGLOW: [Colour; 4] =
    [Vec3(0.0, 0.0, 0.0), Vec3(1.4, 0.3, 0.05), Vec3(2.0, 0.58, 0.13), Vec3(2.2, 0.82, 0.27)];
const SKY_LIGHT: Colour = Vec3(0.10, 0.205, 0.46);
const HORIZON_LIGHT: Colour = Vec3(0.15, 0.11, 0.13);
const SNOW: Colour = Vec3(0.9, 0.9, 0.92);
const ROCK: [Colour; 2] = [Vec3(0.025, 0.03, 0.04), Vec3(0.27, 0.22, 0.2)];
/// In kilometres; about two pixels at full size.
const CELL: f32 = 0.005;
/// Samples along each side of a pixel.
const SUBSAMPLES: usize = 2;

struct Mountains {
    ground: Field,
    shadow_line: Field,
}

impl Mountains {
    fn surface(&self, point: Vec3) -> Colour {
        let Vec3(x, altitude, z) = point;
        let ground = &self.ground;
        let (fine, broad) = (ground.slope(x, z, ground.cell), ground.slope(x, z, 0.025));
        let (gully, valley) = (ground.hollowness(x, z, 0.02), ground.hollowness(x, z, 0.15));

        let crags = |offset: Vec3| on_cliff(point + offset, 24.0, 17.0, 5);
        let crag = crags(Vec3::default());
        let bump = (crags(Vec3(0.002, 0.0, 0.0)) - crag, crags(Vec3(0.0, 0.002, 0.0)) - crag);
        let bedding = altitude + 0.35 * x + 0.06 * noise(x * 2.5, altitude * 2.5);
        let ledges = on_cliff(Vec3(x, bedding, 0.0), 4.0, 26.0, 4);

        // Snow slides off steep faces and ribs, and lies in gullies and on ledges.
        let steepness =
            mix(fine.0.hypot(fine.1), broad.0.hypot(broad.1), 0.6).min(1.25 + 0.31 * altitude);
        let bareness =
            steepness - 1.0 * gully - 0.6 * valley + 0.3 * ledges + 1.7 * bump.1 + 0.2 * crag;
        let holds = 0.88 + 0.38 * altitude + 0.3 * noise(x * 1.6, altitude * 2.2);
        let snow = ease(0.06, -0.06, bareness - holds);

        let rock_normal = Vec3(-fine.0 - 6.0 * bump.0, 1.0 - 3.0 * bump.1, -fine.1).unit();
        let snow_normal =
            Vec3(-mix(fine.0, broad.0, 0.55) - 0.3 * bump.0, 1.0, -mix(fine.1, broad.1, 0.55));
        let normal = rock_normal.mix(snow_normal.unit(), snow);
        let albedo = gradient(&ROCK, 0.5 + 0.3 * ledges + 0.45 * crag).mix(SNOW, snow);

        let unshadowed = ease(-0.022, -0.004, ground.at(x, z) - self.shadow_line.at(x, z));
        let glow = gradient(&ALPENGLOW, (altitude - 0.32 + 0.15 * noise(x * 0.7, z * 0.7)) / 1.5);
        let openness = (0.9 - 0.6 * gully - 0.8 * valley).clamp(0.4, 1.15);
        let ambient =
            SKY_LIGHT * (0.45 + 0.65 * normal.1) + HORIZON_LIGHT * normal.dot(SUN).max(-0.1);
        let sunlight = glow * (unshadowed * normal.dot(SUN).max(0.0));
        // Full sky light on top of red sunlight would turn the snow magenta.
        albedo.tint(ambient * (openness / (1.0 + 0.6 * sunlight.0)) + sunlight)
    }

    fn seen_at(&self, x: f32, y: f32, distance: f32) -> Colour {
        let point = Vec3(x, y, FOCAL_LENGTH) * (distance / FOCAL_LENGTH);
        let air = 0.06 * (distance - 2.8) * (-point.1 / 1.3).exp()
            + 0.02 * (distance - 8.5).max(0.0).powi(3);
        self.surface(point).mix(sky::haze(x), 1.0 - (-air).exp())
    }

    /// Walks away from the viewer, filling each sample as the ground first rises past it.
    /// Each sample's difference from the sky in `pixels` is added to `changes`.
    fn scan(&self, x: f32, pixels: &[Colour], changes: &mut [Colour]) {
        let samples = pixels.len() * SUBSAMPLES;
        let (mut filled, mut distance, mut previous) = (0, NEAR, 0.0);
        let step = self.ground.cell / 2.0;
        while distance < FAR {
            let rise =
                self.ground.at(x * distance / FOCAL_LENGTH, distance) * FOCAL_LENGTH / distance;
            let y_of = |sample: usize| (sample as f32 + 0.5) / samples as f32;
            while filled < samples && y_of(filled) < rise {
                let (y, row) = (y_of(filled), filled / SUBSAMPLES);
                let colour = self.seen_at(x, y, distance - step * (rise - y) / (rise - previous));
                changes[row] = changes[row] + colour - pixels[row];
                filled += 1;
            }
            (previous, distance) = (rise, distance + step);
        }
    }
}

pub fn paint(canvas: &mut Canvas) {
    let ground = terrain::heights(CELL);
    let mountains = Mountains { shadow_line: ground.shadow_line(SUN), ground };
    let height = canvas.height;
    canvas.pixels.par_chunks_mut(height).enumerate().for_each(|(column, pixels)| {
        let mut changes = vec![Colour::default(); height];
        for part in 0..SUBSAMPLES {
            let across = column as f32 + (part as f32 + 0.5) / SUBSAMPLES as f32;
            mountains.scan(across / height as f32 - HALF_WIDTH, pixels, &mut changes);
        }
        for (pixel, change) in pixels.iter_mut().zip(changes) {
            *pixel = *pixel + change * (SUBSAMPLES.pow(2) as f32).recip();
        }
    });
    canvas.shade(0.5, |(x, y), behind| {
        let banner =
            bell(-0.6, 0.3, x) * bell(0.3, 0.045, y) + bell(0.68, 0.22, x) * bell(0.27, 0.04, y);
        sky::mist((x, y), NEAR, 0.9 * bell(0.1, 0.09, y) + 0.5 * banner, behind)
    });
}
