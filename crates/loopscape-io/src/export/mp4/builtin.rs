//! MP4 with no other program: OpenH264, and our own muxer.

use loopscape_engine::geometry::Size;

use super::{
    key_frames::KeyFrames,
    muxer::{self, Muxer, Video},
    openh264::OpenH264,
};
use crate::export::{
    Quality,
    destination::Seekable,
    error::{Error, Result, refuse},
    pipeline::Pipeline,
    span::Span,
    yuv::Yuv420,
};

const SMALLEST: Size = Size::new(16, 16);
/// Lying or standing.
const LARGEST: Size = Size::new(3840, 2160);

pub fn check_limits(size: Size, span: &Span) -> Result<()> {
    const REMEDY: &str = "or use an ffmpeg that has libx264";
    let (long, short) = (size.width.max(size.height), size.width.min(size.height));
    if short < SMALLEST.height || short > LARGEST.height || long > LARGEST.width {
        refuse!(
            "the built-in encoder takes {SMALLEST} to {LARGEST}, either way up, but not {size}; \
             change --size, {REMEDY}"
        );
    }
    if span.count() > muxer::MOST_FRAMES {
        let most = muxer::MOST_FRAMES;
        refuse!("the built-in encoder takes at most {most} frames; make it shorter, {REMEDY}");
    }
    Ok(())
}

pub fn write(pipeline: &Pipeline, quality: Quality, output: &Seekable) -> Result<()> {
    let quantiser = match quality {
        Quality::Draft => 26,
        Quality::Good => 19,
        Quality::Best => 14,
    };
    let (size, span) = (pipeline.renderer.size(), pipeline.span);
    let key_frames = KeyFrames::new(span);
    let mut encoder = OpenH264::new(size, span.fps, rayon::current_num_threads())?;
    let video = Video {
        size,
        fps: span.fps,
        frames: span.count(),
        key_interval: key_frames.interval,
        parameter_sets: encoder.parameter_sets()?,
    };
    let mut muxer = Muxer::new(&output.file, &video).map_err(Error::writing(&output.name))?;
    pipeline.run::<Yuv420>(|number, planes| {
        let index = number - span.frames.start;
        let is_key = index.is_multiple_of(key_frames.interval);
        let slices = encoder.encode(planes, quantiser, is_key)?;
        muxer.add_frame(slices).map_err(Error::writing(&output.name))
    })?;
    muxer.finish().map_err(Error::writing(&output.name))
}
