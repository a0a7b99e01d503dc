//! Pixels and the surfaces that hold them.

mod pixmap;

pub use pixmap::{Pixel, Pixmap};
