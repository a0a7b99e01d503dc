//! What an effect is given when it is built.

use fearless_simd::Level;

use crate::{
    assets::Assets,
    canvas::{Mask, Pixel, Pixmap},
    geometry::{Rect, Size},
    hash::Key,
    palette::{Palette, PaletteSource},
    time::{Oscillator, Period},
};

/// The frame, the loop and the surroundings of one layer.
pub struct Stage<'a> {
    /// The whole frame. Lengths are shares of its height.
    pub frame: Size,
    /// The layer's rectangle. It is never empty.
    pub area: Rect,
    /// The time after which the layer must repeat.
    pub period: Period,
    /// The layer's own randomness.
    pub key: Key,
    /// The vector instructions to use.
    pub simd: Level,
    /// The layer's mask. The renderer applies it; an effect may also want to know.
    pub mask: Option<&'a Mask>,
    /// The first row that a layer above hides from there down, or the frame's height.
    pub waterline: usize,
    /// The layers beneath, if they never move.
    pub still_backdrop: Option<&'a Pixmap>,
    /// The background, if nothing else lies beneath and the layer is painted straight onto it.
    pub bare_background: Option<Pixel>,
    /// The scene's files.
    pub assets: &'a dyn Assets,
    /// The masks that the effect's own parameters name.
    pub(crate) shapes: &'a [(&'static str, Mask)],
    pub(crate) adjustments: Vec<String>,
}

impl<'a> Stage<'a> {
    /// The mask that the effect's parameter `param` names, if it is set.
    pub fn shape(&self, param: &str) -> Option<&'a Mask> {
        self.shapes.iter().find(|(name, _)| *name == param).map(|(_, mask)| mask)
    }

    /// Pixels in one frame height, the unit of length.
    pub fn pixels_per_height(&self) -> f32 {
        self.frame.height as f32
    }

    /// Pixels in the frame's shorter side, the unit of things that would look coarse in a tall frame.
    pub fn pixels_per_side(&self) -> f32 {
        self.frame.width.min(self.frame.height) as f32
    }

    /// The palette that a parameter names, or what is wrong with its file.
    pub fn palette(&self, source: &PaletteSource) -> Result<Palette, String> {
        source.load(self.assets)
    }

    /// The oscillator nearest to `hertz` that closes the loop. Any change is reported as `what`.
    pub fn oscillator(&mut self, what: &str, hertz: f64) -> Oscillator {
        let oscillator = self.period.oscillator(hertz);
        self.adjusted(what, hertz, oscillator.hertz(), " Hz");
        oscillator
    }

    /// Reports that closing the loop changed `what`, unless by too little to print.
    pub fn adjusted(&mut self, what: &str, asked: f64, given: f64, unit: &str) {
        let [asked, given] = [asked, given].map(|value| (value * 1000.0).round() / 1000.0);
        if asked != given {
            self.note(format!("{what}: {asked}{unit} becomes {given}{unit}"));
        }
    }

    /// Reports something else that closing the loop changed.
    pub fn note(&mut self, change: String) {
        self.adjustments.push(change);
    }
}
