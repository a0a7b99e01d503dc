//! The transparent sheet that a bird is painted on.

use std::ops::Range;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ImageResult, RgbaImage};

use crate::film;
use crate::math::{Colour, Vec3};

pub const FULL_WIDTH: usize = 768;
pub const WATERLINE: f32 = 288.0;
const SUNLIGHT: Colour = Vec3(1.1, 1.0, 0.6);
const VEIL: Colour = Vec3(0.005, 0.007, 0.004);
/// In pixels: how far down the sun shines into the feathers.
const RIM_DEPTH: f32 = 5.0;

pub struct Sheet {
    /// Premultiplied colour and cover, two each way for every pixel of the file.
    samples: Vec<(Colour, f32)>,
    columns: usize,
    scale: f32,
}

impl Sheet {
    pub fn new(width: usize) -> Self {
        let (columns, rows) = (2 * width, 2 * (width * WATERLINE as usize / FULL_WIDTH));
        let samples = vec![Default::default(); columns * rows];
        Self { samples, columns, scale: columns as f32 / FULL_WIDTH as f32 }
    }

    /// Changes every sample within `reach` of `centre`, each way.
    fn visit(&mut self, centre: Vec3, reach: f32, change: impl Fn(Vec3, &mut (Colour, f32))) {
        let span = |middle: f32, size: usize| -> Range<usize> {
            let [from, to] = [-reach, reach].map(|side| ((middle + side) * self.scale) as usize);
            from..to.min(size)
        };
        let columns = span(centre.0, self.columns);
        for row in span(centre.1, self.samples.len() / self.columns) {
            for column in columns.clone() {
                let at = Vec3(column as f32 + 0.5, row as f32 + 0.5, 0.0) * self.scale.recip();
                change(at, &mut self.samples[row * self.columns + column]);
            }
        }
    }

    /// Lays on what `brush` gives.
    pub fn paint(&mut self, centre: Vec3, reach: f32, brush: impl Fn(Vec3) -> Option<Dab>) {
        self.visit(centre, reach, |at, (below, cover)| {
            if let Some(Dab { colour, opacity, shadow }) = brush(at) {
                *below = (*below * (1.0 - shadow)).mix(colour, opacity);
                *cover += (1.0 - *cover) * opacity;
            }
        });
    }

    /// Multiplies all that is painted by the light that falls on it.
    pub fn illuminate(&mut self, light: impl Fn(Vec3) -> Colour) {
        self.visit(Vec3::default(), FULL_WIDTH as f32, |at, (colour, cover)| {
            if *cover > 0.0 {
                *colour = colour.tint(light(at));
            }
        });
    }

    /// Adds a bright upper edge and a veil of haze, as the light behind the bank would.
    pub fn backlight(&mut self) {
        let mut depths = vec![0.0; self.columns];
        for row in self.samples.chunks_mut(self.columns) {
            for ((colour, cover), depth) in row.iter_mut().zip(&mut depths) {
                *depth += *cover / self.scale;
                let rim = (*colour * 0.9 + Vec3(0.022, 0.034, 0.024) * *cover).tint(SUNLIGHT);
                *colour = *colour + rim * (-*depth / RIM_DEPTH).exp() + VEIL * *cover;
            }
        }
    }

    /// The colour at a point, if the bird hides it.
    pub fn colour_at(&self, at: Vec3) -> Option<Colour> {
        let [column, row] = [at.0, at.1].map(|place| (place * self.scale) as usize);
        let &(colour, cover) = self.samples.get(row * self.columns + column)?;
        (cover > 0.99).then_some(colour)
    }

    pub fn png(&self) -> ImageResult<Vec<u8>> {
        let (width, height) = (self.columns / 2, self.samples.len() / self.columns / 2);
        let picture = RgbaImage::from_fn(width as u32, height as u32, |x, y| {
            let first = 2 * (y as usize * self.columns + x as usize);
            let four = [0, 1, self.columns, self.columns + 1].map(|on| self.samples[first + on]);
            let (sum, cover) = four.into_iter().reduce(|a, b| (a.0 + b.0, a.1 + b.1)).unwrap();
            let [red, green, blue] = film::expose(sum * cover.max(1e-6).recip(), 0.0);
            [red, green, blue, (cover / 4.0 * 255.0).round() as u8].into()
        });
        let mut file = Vec::new();
        let (effort, filter) = (CompressionType::Best, FilterType::Adaptive);
        picture.write_with_encoder(PngEncoder::new_with_quality(&mut file, effort, filter))?;
        Ok(file)
    }
}

/// What a brush leaves at one point.
pub struct Dab {
    pub colour: Colour,
    pub opacity: f32,
    /// How much of the light it takes from what is below.
    pub shadow: f32,
}
