//! MP4: H.264 in 4:2:0, BT.709 limited range, with its index first.

mod builtin;
mod key_frames;
mod muxer;
mod openh264;
mod x264;

use loopscape_engine::geometry::Size;

use super::{
    Cancel, Encoder, Quality, Request,
    destination::Seekable,
    error::{Result, refuse},
    ffmpeg::{self, Support},
    pipeline::Pipeline,
    span::Span,
};

/// H.273's code for BT.709, as primaries, transfer and matrix alike.
const BT709: u8 = 1;

/// The encoder that was chosen, and its setting.
pub(super) struct Mp4 {
    uses_ffmpeg: bool,
    quality: Quality,
}

impl Mp4 {
    pub fn choose(
        request: &Request,
        size: Size,
        span: &Span,
        cancel: &Cancel,
        notices: &mut Vec<String>,
    ) -> Result<Self> {
        const REMEDY: &str = "install an ffmpeg that has libx264, or use --encoder builtin";
        let uses_ffmpeg = match request.encoder.unwrap_or_default() {
            Encoder::Builtin => false,
            wanted => match (ffmpeg::support_for(x264::CODEC, cancel)?, wanted) {
                (Support::Yes, _) => true,
                (Support::NotInstalled, Encoder::Auto) => false,
                (Support::NotInstalled, _) => refuse!("ffmpeg is not on the PATH; {REMEDY}"),
                (Support::Unusable(why), Encoder::Auto) => {
                    notices.push(format!("using the built-in encoder, because {why}"));
                    false
                }
                (Support::Unusable(why), _) => refuse!("{why}; {REMEDY}"),
            },
        };
        if !uses_ffmpeg {
            builtin::check_limits(size, span)?;
        }
        Ok(Self { uses_ffmpeg, quality: request.quality.unwrap_or_default() })
    }

    pub fn encoder_name(&self) -> &'static str {
        if self.uses_ffmpeg { "ffmpeg (libx264)" } else { "the built-in encoder (OpenH264)" }
    }

    pub fn write(&self, pipeline: &Pipeline, output: Seekable) -> Result<()> {
        let write = if self.uses_ffmpeg { x264::write } else { builtin::write };
        write(pipeline, self.quality, &output)?;
        output.finish()
    }
}
