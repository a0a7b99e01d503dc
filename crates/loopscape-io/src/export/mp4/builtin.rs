//! MP4 with no other program: OpenH264, and our own muxer.

use loopscape_engine::geometry::Size;

use super::{
    key_frames::{KeyFrames, Quantisers},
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
const COARSEST_FINE_QUANTISER: u8 = 40;

pub fn check_limits(size: Size, span: &Span) -> Result<()> {
    const REMEDY: &str = "or use an ffmpeg that has libx264";
    let (long, short) = (size.width.max(size.height), size.width.min(size.height));
    if !(SMALLEST.height..=LARGEST.height).contains(&short) || long > LARGEST.width {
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
    let mut quantisers = match quality {
        Quality::Draft => Quantisers { usual: 28, fine: 12 },
        Quality::Good => Quantisers { usual: 21, fine: 4 },
        Quality::Best => Quantisers { usual: 15, fine: 2 },
    };
    let (size, fps) = (pipeline.renderer.size(), pipeline.span.fps);
    loop {
        let mut encoder = OpenH264::new(size, fps, rayon::current_num_threads())?;
        let written = encode(pipeline, &mut encoder, quantisers, output);
        if !encoder.has_overflowed() || quantisers.fine >= COARSEST_FINE_QUANTISER {
            return written;
        }
        // Noise or a dithered picture can code larger than it is raw, and OpenH264 then gives up.
        // That shows on the first frame, so beginning again costs little.
        quantisers.fine += 6;
        quantisers.usual = quantisers.usual.max(quantisers.fine);
        output.file.set_len(0).map_err(Error::writing(&output.name))?;
    }
}

fn encode(
    pipeline: &Pipeline,
    encoder: &mut OpenH264,
    quantisers: Quantisers,
    output: &Seekable,
) -> Result<()> {
    let span = pipeline.span;
    let key_frames = KeyFrames::new(span, quantisers, u64::MAX);
    let video = Video {
        size: pipeline.renderer.size(),
        fps: span.fps,
        frames: span.count(),
        key_interval: key_frames.interval,
        parameter_sets: encoder.parameter_sets()?,
    };
    let mut muxer = Muxer::new(&output.file, &video).map_err(Error::writing(&output.name))?;
    pipeline.run::<Yuv420>(|number, planes| {
        let index = number - span.frames.start;
        let slices =
            encoder.encode(planes, key_frames.quantiser(index), key_frames.is_key(index))?;
        muxer.add_frame(slices).map_err(Error::writing(&output.name))
    })?;
    muxer.finish().map_err(Error::writing(&output.name))
}
