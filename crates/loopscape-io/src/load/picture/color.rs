//! Converts grey, RGB and CMYK samples to sRGB, through their ICC profile if they have one.

use std::{borrow::Cow, sync::Arc};

use moxcms::{CmsError, ColorProfile, DataColorSpace, Layout, TransformExecutor, TransformOptions};

use super::bitmap::Model;

type Transform<T> = Arc<dyn TransformExecutor<T> + Send + Sync>;

/// An 8-bit or a 16-bit sample.
pub(super) trait Sample: Copy + Default + Into<u32> + Send + Sync {
    const MAX: u32;

    /// `value` is at most [`Self::MAX`].
    fn new(value: u32) -> Self;

    fn transform(from: &ColorProfile, layout: Layout) -> Result<Transform<Self>, CmsError>;

    /// The nearest 8-bit value.
    fn narrow(self) -> u8 {
        ((self.into() * 255 + Self::MAX / 2) / Self::MAX) as u8
    }
}

impl Sample for u8 {
    const MAX: u32 = u8::MAX as u32;

    fn new(value: u32) -> Self {
        value as Self
    }

    fn transform(from: &ColorProfile, layout: Layout) -> Result<Transform<Self>, CmsError> {
        let srgb = ColorProfile::new_srgb();
        from.create_transform_8bit(layout, &srgb, Layout::Rgb, TransformOptions::default())
    }

    fn narrow(self) -> u8 {
        self
    }
}

impl Sample for u16 {
    const MAX: u32 = u16::MAX as u32;

    fn new(value: u32) -> Self {
        value as Self
    }

    fn transform(from: &ColorProfile, layout: Layout) -> Result<Transform<Self>, CmsError> {
        let srgb = ColorProfile::new_srgb();
        from.create_transform_16bit(layout, &srgb, Layout::Rgb, TransformOptions::default())
    }
}

pub(super) struct ToSrgb<T> {
    model: Model,
    transform: Option<Transform<T>>,
}

impl<T: Sample> ToSrgb<T> {
    /// A profile that is broken, or made for another model, counts as none, as it does in viewers.
    pub(super) fn new(model: Model, icc_profile: Option<&[u8]>) -> Self {
        let (space, layout) = match model {
            Model::Grey => (DataColorSpace::Gray, Layout::Gray),
            Model::Rgb => (DataColorSpace::Rgb, Layout::Rgb),
            Model::Cmyk => (DataColorSpace::Cmyk, Layout::Rgba),
        };
        let transform = icc_profile
            .and_then(|bytes| ColorProfile::new_from_slice(bytes).ok())
            .filter(|profile| profile.color_space == space)
            .and_then(|profile| T::transform(&profile, layout).ok());
        let (profiled, plain) = (Self { model, transform }, Self { model, transform: None });
        // Most profiles are sRGB by another name. Skipping those is faster, and keeps exact values.
        if profiled.agrees_with(&plain) { plain } else { profiled }
    }

    /// The colours of `samples`, which hold no alpha.
    pub(super) fn convert<'a>(&self, samples: &'a [T]) -> Cow<'a, [[T; 3]]> {
        match (&self.transform, self.model) {
            (Some(transform), model) => {
                let mut colors = vec![[T::default(); 3]; samples.len() / model.channels()];
                transform
                    .transform(samples, colors.as_flattened_mut())
                    .expect("both slices hold as many pixels");
                colors.into()
            }
            (None, Model::Grey) => samples.iter().map(|&grey| [grey; 3]).collect(),
            (None, Model::Rgb) => samples.as_chunks().0.into(),
            (None, Model::Cmyk) => samples.as_chunks().0.iter().map(through_ideal_inks).collect(),
        }
    }

    /// Whether both give the same colours, to one step in 255, on a lattice through the model.
    fn agrees_with(&self, other: &Self) -> bool {
        const LEVELS: [u32; 8] = [0, 8, 24, 64, 112, 160, 208, 255];
        let channels = self.model.channels() as u32;
        let lattice: Vec<T> = (0..LEVELS.len().pow(channels))
            .flat_map(|point| (0..channels).map(move |axis| point / LEVELS.len().pow(axis)))
            .map(|step| T::new(LEVELS[step % LEVELS.len()] * (T::MAX / 255)))
            .collect();
        let (ours, theirs) = (self.convert(&lattice), other.convert(&lattice));
        let mut pairs = ours.as_flattened().iter().zip(theirs.as_flattened());
        pairs.all(|(a, b)| a.narrow().abs_diff(b.narrow()) <= 1)
    }
}

/// Each ink takes away its share of one primary, and black its share of all three.
fn through_ideal_inks<T: Sample>(&[cyan, magenta, yellow, black]: &[T; 4]) -> [T; 3] {
    let light = |ink: T| T::MAX - ink.into();
    [cyan, magenta, yellow].map(|ink| T::new((light(ink) * light(black) + T::MAX / 2) / T::MAX))
}
