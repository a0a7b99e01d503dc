//! How large a picture may be.

use loopscape_engine::geometry::Size;

use super::error::Problem;

/// The most pixels in a picture: 16384x16384, or 268 megapixels.
pub const MAX_PIXELS: usize = 16_384 * 16_384;
/// The longest side of a picture, which is also the longest that a JPEG can have.
pub const MAX_SIDE: usize = 65_535;

/// The size that a header states, if memory may be taken for it.
pub(super) fn checked_size(width: usize, height: usize) -> Result<Size, Problem> {
    if width == 0 || height == 0 {
        return Err(Problem::damaged(format!("its size is {width}x{height}")));
    }
    if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
        return Err(Problem::TooLarge { width, height });
    }
    Ok(Size::new(width, height))
}
