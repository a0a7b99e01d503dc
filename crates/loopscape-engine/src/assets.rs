//! What the engine needs from the outside world, which it cannot read by itself.

use std::{path::Path, sync::Arc};

use crate::{
    canvas::Pixmap,
    geometry::{Region, Size},
};

/// Gives effects the files that a scene names.
pub trait Assets {
    /// The picture at `path`, or a message that names the file, the cause and the remedy.
    fn picture(&self, path: &Path) -> Result<Arc<dyn Picture>, String>;
}

/// A decoded picture, upright, that can be drawn at any size.
pub trait Picture: Send + Sync {
    /// Its own size.
    fn size(&self) -> Size;

    /// The part `crop` of the picture, stretched to `size`, in sRGB.
    fn resample(&self, crop: Region, size: Size) -> Pixmap;

    /// A small, rough copy of the whole, for judging where things are.
    fn glance(&self, size: Size) -> Pixmap {
        self.resample(Region::WHOLE, size)
    }
}
