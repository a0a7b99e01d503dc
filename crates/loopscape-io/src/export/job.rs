//! An export, from request to finished file.

use std::path::PathBuf;

use loopscape_engine::{
    geometry::Size,
    render::Renderer,
    scene::Settings,
    time::{FrameRate, Ticks},
};

use super::{
    Cancel, Format, Named, Request, Target,
    destination::{Destination, Numbering, Output, Seekable},
    error::Result,
    mp4::Mp4,
    pipeline::Pipeline,
    png, rgba,
    span::Span,
    y4m,
};

/// An export that has passed every check. Dropping it leaves no trace.
pub struct Export {
    // Before `destination`, so that files are closed before their folder is removed.
    sink: Sink,
    destination: Destination,
    target: Target,
    format: Format,
    size: Size,
    span: Span,
    notices: Vec<String>,
    cancel: Cancel,
}

enum Sink {
    Mp4(Mp4, Seekable),
    PngStill(Output),
    PngSequence(Numbering),
    Rgba(Output),
    Y4m(Output),
}

/// What was written.
#[derive(Clone, Debug)]
pub struct Summary {
    /// The frames' size.
    pub size: Size,
    /// How many frames.
    pub frames: u64,
    /// Their rate.
    pub fps: FrameRate,
    /// How long they last.
    pub length: Ticks,
    /// Which encoder ran, for a format that has a choice.
    pub encoder: Option<&'static str>,
}

impl Export {
    /// Checks `request` against a scene's `settings` and opens its output. `inputs` are the files
    /// that the scene reads, which are never overwritten.
    pub fn prepare(
        request: &Request,
        settings: &Settings,
        inputs: &[PathBuf],
        cancel: &Cancel,
    ) -> Result<Self> {
        cancel.explain(Self::check_and_open(request, settings, inputs, cancel))
    }

    fn check_and_open(
        request: &Request,
        settings: &Settings,
        inputs: &[PathBuf],
        cancel: &Cancel,
    ) -> Result<Self> {
        let (target, format) = (request.target.clone(), Format::of(request)?);
        let mut notices = Vec::new();
        let size = format.nearest_size(settings.size);
        if size != settings.size {
            notices.push(format!(
                "{} needs even sides, so {} becomes {size}",
                format.name(),
                settings.size
            ));
        }
        let numbering = match (format, &target) {
            (Format::Png, Target::Path(path)) => Numbering::find(path)?,
            _ => None,
        };
        let mut moving = || Span::moving(request, settings.fps, settings.period, &mut notices);
        let span = match (format, &numbering) {
            (Format::Png, None) => Span::still(request, settings.fps)?,
            (_, Some(_)) => moving()?.on_whole_frames(&mut notices),
            (_, None) => moving()?,
        };

        let destination = Destination::new(inputs, cancel)?;
        let sink = match (format, numbering) {
            (Format::Mp4, _) => Sink::Mp4(
                Mp4::choose(request, size, &span, cancel, &mut notices)?,
                destination.open_seekable(&target)?,
            ),
            (Format::Png, None) => Sink::PngStill(destination.open(&target)?),
            (Format::Png, Some(numbering)) => {
                destination.prepare_numbered(&numbering, span.frames.clone())?;
                Sink::PngSequence(numbering)
            }
            (Format::Rgba, _) => Sink::Rgba(destination.open(&target)?),
            (Format::Y4m, _) => Sink::Y4m(destination.open(&target)?),
        };
        Ok(Self { sink, destination, target, format, size, span, notices, cancel: cancel.clone() })
    }

    /// The size to build the renderer for: the scene's, or the nearest that the format holds.
    pub fn size(&self) -> Size {
        self.size
    }

    /// How many frames will be written.
    pub fn frames(&self) -> u64 {
        self.span.count()
    }

    /// How the result will differ from what was asked for, as sentences for the user.
    pub fn notices(&self, renderer: &Renderer) -> Vec<String> {
        let flattened = (!renderer.is_opaque() && !self.format.keeps_alpha()).then(|| {
            format!(
                "{} has no transparency, so the scene is laid on black; set --background, or use a \
                 format that keeps alpha: {}",
                self.format.name(),
                Format::list(Format::keeps_alpha),
            )
        });
        self.notices.iter().cloned().chain(flattened).collect()
    }

    /// Renders and writes on the current rayon pool. `progress` hears how many frames are done.
    ///
    /// # Panics
    /// If the renderer was not built for [`size`](Self::size).
    pub fn run(self, renderer: &Renderer, progress: impl Fn(u64) + Sync) -> Result<Summary> {
        assert_eq!(renderer.size(), self.size);
        let Self { sink, destination, target, size, span, cancel, .. } = self;
        let encoder = if let Sink::Mp4(mp4, _) = &sink { Some(mp4.encoder_name()) } else { None };
        let pipeline = Pipeline { renderer, span: &span, cancel: &cancel, progress: &progress };
        cancel.explain(
            sink.write(&pipeline, &destination).and_then(|()| destination.commit(&target)),
        )?;
        Ok(Summary { size, frames: span.count(), fps: span.fps, length: span.length(), encoder })
    }
}

impl Sink {
    fn write(self, pipeline: &Pipeline, destination: &Destination) -> Result<()> {
        match self {
            Self::Mp4(mp4, output) => mp4.write(pipeline, output),
            Self::PngStill(output) => png::write_still(pipeline, &output),
            Self::PngSequence(numbering) => png::write_sequence(pipeline, destination, &numbering),
            Self::Rgba(output) => rgba::write(pipeline, &output),
            Self::Y4m(output) => y4m::write(pipeline, &output),
        }
    }
}
