//! Palettes: colours in order, and the tables through which effects show a value.

mod builtin;
mod css;
mod oklab;
mod source;

pub use builtin::{BUILTIN_PALETTES, BuiltinPalette};
use oklab::Mixable;
pub use source::PaletteSource;

use crate::{canvas::Pixel, color::Color};

/// The most colours in a palette.
pub const MAX_COLORS: usize = 65_536;

crate::choice! {
    /// What lies between a palette's colours.
    pub enum Interpolation {
        /// Even steps to the eye: a mix in Oklab, with premultiplied alpha.
        Perceptual = "perceptual",
        /// Nothing: flat bands of the palette's own colours.
        None = "none",
    }
}

/// A colour at a place in a palette.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// From 0 at the palette's start to 1 at its end.
    pub at: f32,
    /// sRGB with straight alpha, 0 to 1.
    pub rgba: [f32; 4],
}

impl Stop {
    /// `color` at a place.
    pub fn new(at: f32, color: Color) -> Self {
        Self { at, rgba: color.0.map(|level| f32::from(level) / 255.0) }
    }

    fn color(&self) -> Color {
        Color(self.rgba.map(|level| (level * 255.0).round() as u8))
    }
}

/// One colour or more, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Palette(Vec<Stop>);

impl Palette {
    /// Evenly spaced colours, or why they are no palette.
    pub fn from_colors(colors: &[Color]) -> Result<Self, String> {
        let stops = evenly(colors.len()).zip(colors).map(|(at, &color)| Stop::new(at, color));
        Self::from_stops(stops.collect())
    }

    /// Colours with their places, or why they are no palette. As in CSS, a stop that lies before an
    /// earlier one moves up to it, which makes a hard edge.
    pub fn from_stops(mut stops: Vec<Stop>) -> Result<Self, String> {
        match stops.len() {
            0 => return Err("it has no colours; give at least one".into()),
            1..=MAX_COLORS => {}
            count => return Err(format!("it has {count} colours; give at most {MAX_COLORS}")),
        }
        let mut reached = f32::MIN;
        for stop in &mut stops {
            reached = reached.max(stop.at);
            stop.at = reached;
        }
        Ok(Self(stops))
    }

    /// Its own colours.
    pub fn colors(&self) -> impl ExactSizeIterator<Item = Color> + '_ {
        self.0.iter().map(Stop::color)
    }

    /// Whether nothing shows through any of it.
    pub fn is_opaque(&self) -> bool {
        self.0.iter().all(|stop| stop.rgba[3] >= 1.0)
    }

    /// `len` pixels from its first colour to its last.
    pub fn table(&self, len: usize, interpolation: Interpolation) -> Vec<Pixel> {
        let pixel = |at| Pixel(self.levels(at, interpolation).map(|level| level.round() as u8));
        evenly(len).map(pixel).collect()
    }

    /// The premultiplied colour at a place, from 0 to 255 and not yet rounded.
    pub fn levels(&self, at: f32, interpolation: Interpolation) -> [f32; 4] {
        let last = self.0.len() - 1;
        let next = self.0.partition_point(|stop| stop.at <= at);
        let (from, to) = (&self.0[next.saturating_sub(1)], &self.0[next.min(last)]);
        let share = if to.at > from.at { (at - from.at) / (to.at - from.at) } else { 0.0 };
        match interpolation {
            Interpolation::Perceptual if share > 0.0 => {
                premultiplied(Mixable::new(from.rgba).mix(Mixable::new(to.rgba), share).rgba())
            }
            Interpolation::Perceptual => premultiplied(from.rgba),
            Interpolation::None => {
                // The edge comes earlier in each later gap, so that a list's bands are all as wide.
                let edge = 1.0 - next as f32 / self.0.len() as f32;
                (if share < edge { from } else { to }).color().pixel().0.map(f32::from)
            }
        }
    }
}

fn premultiplied([red, green, blue, alpha]: [f32; 4]) -> [f32; 4] {
    [red, green, blue, 1.0].map(|level| level * alpha * 255.0)
}

/// `count` places from 0 to 1.
fn evenly(count: usize) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| index as f32 / (count - 1).max(1) as f32)
}

#[cfg(test)]
mod tests;
