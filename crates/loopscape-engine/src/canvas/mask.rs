//! Where a layer shows, and how much.

use super::{Pixel, Pixmap};
use crate::geometry::{Rect, Size};

/// A level for each pixel of a frame, from 0 (hidden) to 255 (shown).
#[derive(Clone, Debug)]
pub struct Mask {
    size: Size,
    levels: Vec<u8>,
}

impl Mask {
    /// Reads `picture`, laid at `place` in a frame of `size`. A cut-out counts by its alpha,
    /// whatever its colour, and an opaque picture by its brightness.
    pub fn from_picture(picture: &Pixmap, place: Rect, size: Size) -> Self {
        Self::new(picture, place, size, if picture.is_opaque() { brightness } else { Pixel::alpha })
    }

    /// The alpha of a whole frame.
    pub fn from_alpha(frame: &Pixmap) -> Self {
        Self::new(frame, frame.size().into(), frame.size(), Pixel::alpha)
    }

    fn new(picture: &Pixmap, place: Rect, size: Size, level_of: fn(Pixel) -> u8) -> Self {
        let mut levels = vec![0; size.area()];
        for y in place.rows() {
            for (level, &pixel) in
                levels[y * size.width..][place.columns()].iter_mut().zip(picture.row(y - place.top))
            {
                *level = level_of(pixel);
            }
        }
        Self { size, levels }
    }

    /// The levels of frame row `y`.
    pub fn row(&self, y: usize) -> &[u8] {
        &self.levels[y * self.size.width..][..self.size.width]
    }

    /// Half of the highest level: where a soft edge is taken to lie.
    pub fn edge_level(&self) -> u8 {
        self.levels.iter().max().map_or(0, |highest| highest / 2)
    }

    /// The rows from the first to the last that has a level above `floor`.
    pub fn rows_above(&self, floor: u8) -> std::ops::Range<usize> {
        let mut rows =
            (0..self.size.height).filter(|&y| self.row(y).iter().any(|&level| level > floor));
        rows.next().map_or(0..0, |first| first..rows.next_back().unwrap_or(first) + 1)
    }
}

/// BT.709 luma.
fn brightness(Pixel([red, green, blue, _]): Pixel) -> u8 {
    ((54 * u32::from(red) + 183 * u32::from(green) + 19 * u32::from(blue) + 128) >> 8) as u8
}
