//! A still picture, fitted into the layer's rectangle.

mod subject;

use std::path::PathBuf;

use super::{Effect, Fault, Recipe, Stage, Still};
use crate::{
    assets::{Picture, Placement},
    geometry::{Point, Rect, Region},
    param::{choice, picture, toggle},
};

crate::choice! {
    pub(super) enum Fit {
        Cover = "cover",
        Contain = "contain",
        Stretch = "stretch",
    }
}

crate::choice! {
    pub(super) enum Align {
        Center = "center",
        Top = "top",
        Bottom = "bottom",
        Left = "left",
        Right = "right",
        TopLeft = "top-left",
        TopRight = "top-right",
        BottomLeft = "bottom-left",
        BottomRight = "bottom-right",
        Subject = "subject",
    }
}

crate::params! {
    pub(super) struct Image {
        /// The picture: JPEG, PNG, WebP, GIF, BMP, TIFF or SVG; or `builtin:` and lake, bank, hearth, logs, drake or duck.
        file: Option<PathBuf> = picture(),
        /// Fill the rectangle and crop (cover), show all of it (contain), or distort it (stretch).
        fit: Fit = choice(Fit::Cover),
        /// The side to keep when cropping, or to sit against. `subject` keeps what stands out.
        align: Align = choice(Align::Center),
        /// Fit into the part of the rectangle that mirror water leaves dry.
        above_water: bool = toggle(false),
    }
}

impl Recipe for Image {
    const NAME: &str = "image";
    const SUMMARY: &str = "A still picture";

    fn build(self, stage: &mut Stage<'_>) -> Result<Box<dyn Effect>, Fault> {
        let file =
            self.file.as_ref().ok_or("name the picture to show").map_err(Fault::of("file"))?;
        let picture = stage.assets.picture(file).map_err(Fault::of("file"))?;
        // One row stays even when all is flooded, for the water to take its colour from.
        let dry_rows = if self.above_water {
            stage.waterline.max(stage.area.top + 1)
        } else {
            stage.frame.height
        };
        let placement = self.place(&*picture, stage.area.within_rows(0..dry_rows));
        let pixels = picture.resample(placement.crop, placement.rect.size());
        Ok(Box::new(Still::new(pixels, placement.rect, stage).placed(placement)))
    }
}

impl Image {
    fn place(&self, picture: &dyn Picture, area: Rect) -> Placement {
        let source = picture.size();
        let (across, down) = self.align.anchor();
        let (crop, rect) = match self.fit {
            Fit::Stretch => (Region::WHOLE, area),
            Fit::Cover => {
                let ratio = area.size().aspect() / source.aspect();
                let (width, height) = (ratio.min(1.0), ratio.recip().min(1.0));
                let crop =
                    Region { x: (1.0 - width) * across, y: (1.0 - height) * down, width, height };
                (
                    if self.align == Align::Subject {
                        subject::keep_in_view(picture, crop)
                    } else {
                        crop
                    },
                    area,
                )
            }
            Fit::Contain => (
                Region::WHOLE,
                area.place(source.fitted_in(area.size()), Point { x: across, y: down }),
            ),
        };
        Placement { source, crop, rect }
    }
}

impl Align {
    /// The share of the slack that goes to the left, and the share that goes above.
    fn anchor(self) -> (f64, f64) {
        match self {
            Self::TopLeft => (0.0, 0.0),
            Self::Top => (0.5, 0.0),
            Self::TopRight => (1.0, 0.0),
            Self::Left => (0.0, 0.5),
            Self::Center | Self::Subject => (0.5, 0.5),
            Self::Right => (1.0, 0.5),
            Self::BottomLeft => (0.0, 1.0),
            Self::Bottom => (0.5, 1.0),
            Self::BottomRight => (1.0, 1.0),
        }
    }
}
