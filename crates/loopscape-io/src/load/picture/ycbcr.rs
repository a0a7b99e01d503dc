//! JPEG's colour model: brightness and two colour differences, BT.601 at full range.
//!
//! A photo stays in these planes. At 20 megapixels they decode in 28 ms to 30 MB, where RGB takes
//! 68 ms and 60 MB. The decoder's reduced-size output is no faster than its RGB.

use loopscape_engine::geometry::{Region, Size};

use super::resize::{Filter, Grid};

/// One component, which may have fewer samples than the picture has pixels.
pub(super) struct Plane {
    pub grid: Grid,
    /// The share of the grid that lies in the picture. Its last samples overhang an odd size.
    pub inside: Region,
}

/// Brightness, blue difference and red difference.
pub(super) struct Planes {
    pub size: Size,
    pub planes: [Plane; 3],
}

impl Planes {
    /// The RGB samples of the part `crop`, stretched to `size`.
    pub(super) fn resized(&self, crop: Region, size: Size, filter: Filter) -> Vec<u8> {
        let [luma, blue, red] = self.planes.each_ref().map(|Plane { grid, inside }| {
            let crop = Region {
                x: crop.x * inside.width,
                y: crop.y * inside.height,
                width: crop.width * inside.width,
                height: crop.height * inside.height,
            };
            // Viewers fill in subsampled colour linearly; a sharper filter would ring where they do not.
            let linear = filter == Filter::Sharp && grid.size != self.size;
            grid.resized(crop, size, if linear { Filter::Linear } else { filter })
        });
        let mut rgb = vec![[0; 3]; size.area()];
        for (((rgb, luma), blue), red) in rgb.iter_mut().zip(luma).zip(blue).zip(red) {
            *rgb = to_rgb([luma, blue, red]);
        }
        rgb.into_flattened()
    }
}

#[inline]
pub(super) fn to_rgb([luma, blue, red]: [u8; 3]) -> [u8; 3] {
    // 1.402, 0.344136, 0.714136 and 1.772, in units of 1/65536.
    let (blue, red) = (i32::from(blue) - 128, i32::from(red) - 128);
    [91_881 * red, -22_553 * blue - 46_802 * red, 116_130 * blue]
        .map(|difference| (i32::from(luma) + ((difference + 32_768) >> 16)).clamp(0, 255) as u8)
}
