//! The picture being painted. Positions are in picture heights: x from the centre, y up from the
//! waterline.

use image::RgbImage;
use rayon::prelude::*;

use crate::film;
use crate::math::{Colour, Vec3};
use crate::noise::scatter;

pub const FULL_WIDTH: usize = 3840;
const FULL_HEIGHT: usize = 1404;
pub const HALF_WIDTH: f32 = FULL_WIDTH as f32 / FULL_HEIGHT as f32 / 2.0;
/// In picture heights; about a 35 mm lens.
pub const FOCAL_LENGTH: f32 = 2.6;
/// In 8-bit levels: enough to hide the steps of the sky.
const GRAIN: f32 = 1.6;

pub type Point = (f32, f32);

pub struct Canvas {
    /// Columns from left to right, each from the waterline up, as the mountains are scanned.
    pub pixels: Vec<Colour>,
    pub width: usize,
    pub height: usize,
}

impl Canvas {
    pub fn new(width: usize) -> Self {
        let height = width * FULL_HEIGHT / FULL_WIDTH;
        Self { pixels: vec![Colour::default(); width * height], width, height }
    }

    /// Replaces every pixel below `top` by a function of its position and colour.
    pub fn shade(&mut self, top: f32, shader: impl Fn(Point, Colour) -> Colour + Sync) {
        let scale = self.height as f32;
        self.pixels.par_chunks_mut(self.height).enumerate().for_each(|(column, pixels)| {
            let x = (column as f32 + 0.5) / scale - HALF_WIDTH;
            for (row, pixel) in pixels.iter_mut().enumerate().take((top * scale) as usize) {
                *pixel = shader((x, (row as f32 + 0.5) / scale), *pixel);
            }
        });
    }

    /// Draws an antialiased line with round ends. One thinner than a pixel is drawn fainter.
    pub fn stroke(&mut self, from: Point, to: Point, radius: f32, colour: Colour) {
        let scale = self.height as f32;
        let in_pixels = |(x, y): Point| Vec3((x + HALF_WIDTH) * scale - 0.5, y * scale - 0.5, 0.0);
        let (from, to, radius) = (in_pixels(from), in_pixels(to), radius * scale);
        let (line, opacity, reach) = (to - from, (2.0 * radius).min(1.0), radius.max(0.5) + 0.5);
        let span = |a: f32, b: f32, size: usize| {
            (a.min(b) - reach + 1.0) as usize..((a.max(b) + reach + 1.0) as usize).min(size)
        };
        for column in span(from.0, to.0, self.width) {
            for row in span(from.1, to.1, self.height) {
                let offset = Vec3(column as f32, row as f32, 0.0) - from;
                let along = offset.dot(line) / line.dot(line).max(f32::EPSILON);
                let gap = offset - line * along.clamp(0.0, 1.0);
                let cover = (reach - gap.dot(gap).sqrt()).clamp(0.0, 1.0);
                let pixel = &mut self.pixels[column * self.height + row];
                *pixel = pixel.mix(colour, cover * opacity);
            }
        }
    }

    /// Turns linear light into 8-bit sRGB.
    pub fn develop(&self) -> RgbImage {
        RgbImage::from_fn(self.width as u32, self.height as u32, |x, y| {
            let light = self.pixels[(x as usize + 1) * self.height - 1 - y as usize];
            film::expose(light, scatter(x as i32, y as i32).0 * GRAIN).into()
        })
    }
}
