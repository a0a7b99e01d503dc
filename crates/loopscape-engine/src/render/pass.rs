//! A run of layers that is painted band by band, in parallel.

use fearless_simd::Level;
use rayon::prelude::*;

use super::layer::BuiltLayer;
use crate::{
    canvas::{Alpha, Band, Pixel, Pixmap, fill, straighten},
    controls::Controls,
    effect::{Fill, Moment, Motion, Scratch},
    geometry::{Rect, Size},
    time::Ticks,
};

/// What a pass starts from.
#[derive(Clone, Copy)]
pub(super) enum Ground<'a> {
    Color(Pixel),
    Picture(&'a Pixmap),
}

/// How to paint one pass of one frame.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub time: Ticks,
    pub controls: &'a Controls,
    pub ground: Ground<'a>,
    pub simd: Level,
    pub band_rows: usize,
    /// Whether to leave straight alpha.
    pub straighten: bool,
}

/// Layers of which only the first may read the backdrop.
pub(super) struct Pass(Vec<BuiltLayer>);

impl Pass {
    /// At least one pass.
    pub fn split(layers: Vec<BuiltLayer>) -> Vec<Self> {
        let mut passes = Vec::new();
        let mut current = Vec::new();
        for layer in layers {
            if layer.effect.motion() == Motion::ReadsBackdrop && !current.is_empty() {
                passes.push(Self(std::mem::take(&mut current)));
            }
            current.push(layer);
        }
        passes.push(Self(current));
        passes
    }

    pub fn new_scratch(&self) -> Vec<Scratch> {
        self.0.iter().map(|_| Scratch::default()).collect()
    }

    /// Whether any of its layers changes `rect` over time.
    pub fn moves_in(&self, rect: Rect) -> bool {
        self.0.iter().any(|layer| {
            layer.effect.motion() != Motion::Still && !layer.bounds.intersect(rect).is_empty()
        })
    }

    /// Paints the bands of `target` that are `stale`.
    pub fn paint(
        &self,
        job: Job<'_>,
        scratch: &mut [Scratch],
        target: &mut Pixmap,
        stale: impl Fn(Rect) -> bool,
    ) {
        let is_straight = job.straighten
            && matches!(&self.0[..], [only] if only.effect.can_paint_straight() && only.fill_of(target.size().into()) != Fill::Overlay);
        let alpha = if is_straight { Alpha::Straight } else { Alpha::Premultiplied };
        let painters: Vec<_> = (self.0.iter().zip(scratch))
            .map(|(layer, scratch)| {
                let backdrop = match job.ground {
                    Ground::Picture(picture) if layer.effect.motion() == Motion::ReadsBackdrop => {
                        Some(picture)
                    }
                    _ => None,
                };
                layer.effect.painter(Moment {
                    time: job.time,
                    controls: job.controls,
                    alpha,
                    scratch,
                    backdrop,
                })
            })
            .collect();

        let width = target.size().width;
        let bands: Vec<_> = (target.pixels_mut().chunks_mut(job.band_rows * width).enumerate())
            .map(|(index, pixels)| {
                (Rect::at(0, index * job.band_rows, Size::new(width, pixels.len() / width)), pixels)
            })
            .filter(|(rect, _)| stale(*rect))
            .collect();
        bands.into_par_iter().for_each_init(Vec::new, |spare, (rect, pixels)| {
            let covering = self.0.iter().rposition(|layer| layer.fill_of(rect) != Fill::Overlay);
            match (covering, job.ground) {
                (Some(_), _) => {}
                (None, Ground::Color(color)) => fill(job.simd, pixels, color),
                (None, Ground::Picture(picture)) => {
                    pixels.copy_from_slice(&picture.pixels()[rect.top * width..][..pixels.len()])
                }
            }
            let mut band = Band::new(pixels, width, rect.top);
            for (layer, painter) in self.0.iter().zip(&painters).skip(covering.unwrap_or(0)) {
                layer.paint(painter, job.simd, &mut band, spare);
            }
            if job.straighten && !is_straight {
                straighten(job.simd, pixels);
            }
        });
    }
}
