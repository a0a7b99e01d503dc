//! Pixels, the surfaces that hold them, and vector arithmetic on them.

mod band;
mod blend;
pub mod lanes;
mod mask;
mod pixmap;
mod sprite;

pub use band::Band;
pub use blend::{Blend, fade_row, fill, straighten};
pub use mask::Mask;
pub use pixmap::{Alpha, Pixel, Pixmap};
pub use sprite::{Pose, Sprite};
