//! Sizes and rectangles, in pixels and as shares of a whole.

use std::{fmt, ops::Range, str::FromStr};

/// A width and a height in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// Columns.
    pub width: usize,
    /// Rows.
    pub height: usize,
}

impl Size {
    /// 1920x1080.
    pub const FULL_HD: Self = Self::new(1920, 1080);
    /// The longest side of a frame.
    pub const MAX_SIDE: usize = 16_384;
    /// The most pixels in a frame: 8192x8192, twice an 8K frame.
    pub const MAX_AREA: usize = 8192 * 8192;

    const NAMED: [(&str, Self); 8] = [
        ("360p", Self::new(640, 360)),
        ("480p", Self::new(854, 480)),
        ("720p", Self::new(1280, 720)),
        ("1080p", Self::FULL_HD),
        ("1440p", Self::new(2560, 1440)),
        ("2160p", Self::new(3840, 2160)),
        ("4k", Self::new(3840, 2160)),
        ("8k", Self::new(7680, 4320)),
    ];

    /// A size of `width` by `height`.
    pub const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    /// The number of pixels.
    pub const fn area(self) -> usize {
        self.width * self.height
    }

    /// Width over height.
    pub fn aspect(self) -> f64 {
        self.width as f64 / self.height as f64
    }

    /// The edge between rows that is nearest to `share` of the height.
    pub fn row_at(self, share: f64) -> usize {
        nearest_edge(share, self.height)
    }

    /// The largest size of this shape inside `bounds`, at least 1x1.
    pub fn fitted_in(self, bounds: Self) -> Self {
        let scale = (bounds.width as f64 / self.width as f64)
            .min(bounds.height as f64 / self.height as f64);
        let side = |length: usize| ((length as f64 * scale).round() as usize).max(1);
        Self::new(side(self.width), side(self.height))
    }

    /// This size if a frame may have it, or else why not.
    pub fn checked(self) -> Result<Self, String> {
        let sides = 1..=Self::MAX_SIDE;
        if sides.contains(&self.width)
            && sides.contains(&self.height)
            && self.area() <= Self::MAX_AREA
        {
            return Ok(self);
        }
        Err(format!(
            "a frame is 1 to {} pixels a side, and no more pixels than 8192x8192",
            Self::MAX_SIDE
        ))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_lowercase();
        if let Some((_, size)) = Self::NAMED.iter().find(|(name, _)| *name == text) {
            return Ok(*size);
        }
        text.split_once(['x', '×'])
            .and_then(|(width, height)| {
                Some(Self::new(width.trim().parse().ok()?, height.trim().parse().ok()?))
            })
            .ok_or("write a size as 1920x1080, 720p, 1080p or 4k")?
            .checked()
    }
}

/// A rectangle of whole pixels; y points down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    /// The first column.
    pub left: usize,
    /// The first row.
    pub top: usize,
    /// One past the last column.
    pub right: usize,
    /// One past the last row.
    pub bottom: usize,
}

impl Rect {
    /// The rectangle of `size` whose top left pixel is (`left`, `top`).
    pub const fn at(left: usize, top: usize, size: Size) -> Self {
        Self { left, top, right: left + size.width, bottom: top + size.height }
    }

    /// Its width and height.
    pub const fn size(self) -> Size {
        Size::new(self.right - self.left, self.bottom - self.top)
    }

    /// Its rows.
    pub const fn rows(self) -> Range<usize> {
        self.top..self.bottom
    }

    /// Its columns.
    pub const fn columns(self) -> Range<usize> {
        self.left..self.right
    }

    /// Whether it holds no pixel.
    pub const fn is_empty(self) -> bool {
        self.size().area() == 0
    }

    /// The pixels in both rectangles.
    pub fn intersect(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        Self { left, top, right: right.max(left), bottom: bottom.max(top) }
    }

    /// The part that lies in `rows`.
    pub fn within_rows(self, rows: Range<usize>) -> Self {
        self.intersect(Self { top: rows.start, bottom: rows.end, ..self })
    }

    /// A rectangle of `size`, which must fit, with the share `anchor` of the slack to its left and above it.
    pub fn place(self, size: Size, anchor: Point) -> Self {
        let before = |slack: usize, share: f64| (slack as f64 * share) as usize;
        let Size { width, height } = self.size();
        Self::at(
            self.left + before(width - size.width, anchor.x),
            self.top + before(height - size.height, anchor.y),
            size,
        )
    }

    /// Whether every pixel of `other` is in this rectangle.
    pub fn contains(self, other: Self) -> bool {
        self.intersect(other) == other
    }
}

impl From<Size> for Rect {
    fn from(size: Size) -> Self {
        Self::at(0, 0, size)
    }
}

/// A place in shares (0 to 1) of a rectangle, from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// From the left.
    pub x: f64,
    /// From the top.
    pub y: f64,
}

impl Point {
    /// The middle.
    pub const CENTER: Self = Self { x: 0.5, y: 0.5 };

    /// Where it is in `rect`, in pixels of the frame.
    pub fn pixels(self, rect: Rect) -> [f32; 2] {
        let size = rect.size();
        [
            (rect.left as f64 + self.x * size.width as f64) as f32,
            (rect.top as f64 + self.y * size.height as f64) as f32,
        ]
    }
}

/// A rectangle in shares (0 to 1) of a frame or a picture, from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    /// The left edge.
    pub x: f64,
    /// The top edge.
    pub y: f64,
    /// The share of the width.
    pub width: f64,
    /// The share of the height.
    pub height: f64,
}

impl Region {
    /// All of it.
    pub const WHOLE: Self = Self { x: 0.0, y: 0.0, width: 1.0, height: 1.0 };

    /// The nearest whole pixels in a frame of `size`. Regions that touch give rectangles that touch.
    pub fn pixels(self, size: Size) -> Rect {
        Rect {
            left: nearest_edge(self.x, size.width),
            top: nearest_edge(self.y, size.height),
            right: nearest_edge(self.x + self.width, size.width),
            bottom: nearest_edge(self.y + self.height, size.height),
        }
    }
}

fn nearest_edge(share: f64, length: usize) -> usize {
    ((share * length as f64).round() as usize).min(length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_read_as_people_type_them() {
        for text in ["1920x1080", "1920X1080", " 1920 x 1080 ", "1920×1080", "1080p", "1080P"] {
            assert_eq!(text.parse(), Ok(Size::FULL_HD), "{text}");
        }
        assert_eq!("4K".parse(), Ok(Size::new(3840, 2160)));
    }

    #[test]
    fn impossible_sizes_are_refused() {
        for text in ["", "1920", "0x10", "-4x4", "16385x2", "9000x9000", "99999999999x99999999999"]
        {
            assert!(text.parse::<Size>().is_err(), "{text}");
        }
    }

    #[test]
    fn fitting_keeps_the_shape() {
        assert_eq!(Size::new(3264, 2448).fitted_in(Size::FULL_HD), Size::new(1440, 1080));
        assert_eq!(Size::new(10_000, 1).fitted_in(Size::FULL_HD), Size::new(1920, 1));
    }
}
