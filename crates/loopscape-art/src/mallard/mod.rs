//! A mallard drake and hen, swimming to the right, cut off at the waterline.
//!
//! Positions are in pixels of the full-size picture, from its top left corner.

mod body;
mod feather;
mod head;
mod outline;
mod plumage;
mod quills;
mod sheet;

use image::ImageResult;

pub use sheet::FULL_WIDTH;
use sheet::Sheet;

#[derive(Clone, Copy, PartialEq)]
pub enum Bird {
    Drake,
    Hen,
}

impl Bird {
    pub fn draw(self, width: usize) -> ImageResult<Vec<u8>> {
        let mut sheet = Sheet::new(width);
        body::paint(&mut sheet, self);
        head::paint(&mut sheet, self);
        sheet.backlight();
        sheet.png()
    }

    fn pick<T>(self, drake: T, hen: T) -> T {
        if self == Self::Drake { drake } else { hen }
    }
}
