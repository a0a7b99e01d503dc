//! MP4: H.264 in 4:2:0, BT.709 limited range, with its index first.
//!
//! ffmpeg and the built-in encoders only compress. The file is always put together here.

mod assembly;
mod builtin;
mod coded;
mod flv;
mod key_frames;
mod muxer;
mod openh264;
mod plan;
mod sound;
mod spool;
mod x264;

use loopscape_engine::{geometry::Size, scene::Scene};

use self::{
    assembly::Assembly,
    plan::Plan,
    sound::{Codec, SoundTrack},
};
use super::{
    Cancel, Encoder, Quality, Request,
    destination::Seekable,
    error::{Result, refuse},
    ffmpeg::{self, Support},
    pipeline::Pipeline,
    sound::Sound,
    span::Span,
};

/// H.273's code for BT.709, as primaries, transfer and matrix alike.
const BT709: u8 = 1;

/// The encoder that was chosen, and its setting.
pub(super) struct Mp4 {
    uses_ffmpeg: bool,
    quality: Quality,
    plan: Plan,
}

impl Mp4 {
    pub fn choose(
        request: &Request,
        scene: &Scene,
        size: Size,
        span: &Span,
        cancel: &Cancel,
        notices: &mut Vec<String>,
    ) -> Result<Self> {
        const REMEDY: &str = "install an ffmpeg that has libx264, or use --encoder builtin";
        if span.count() > muxer::MOST_FRAMES {
            let most = muxer::MOST_FRAMES;
            refuse!("an MP4 holds at most {most} frames; make it shorter, or lower --fps");
        }
        let codecs: &[_] =
            if scene.has_sound() { &[x264::CODEC, sound::FFMPEG_CODEC] } else { &[x264::CODEC] };
        let uses_ffmpeg = match request.encoder.unwrap_or_default() {
            Encoder::Builtin => false,
            wanted => match (ffmpeg::support_for(codecs, cancel)?, wanted) {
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
            builtin::check_limits(size)?;
        }
        let most_runs = if uses_ffmpeg { x264::MOST_RUNS } else { u64::MAX };
        let plan = Plan::new(span, scene.settings.period, most_runs);
        Ok(Self { uses_ffmpeg, quality: request.quality.unwrap_or_default(), plan })
    }

    pub fn encoder_name(&self) -> &'static str {
        if self.uses_ffmpeg { "ffmpeg (libx264)" } else { "the built-in encoder (OpenH264)" }
    }

    pub fn write(
        &self,
        pipeline: &Pipeline,
        sound: Option<&Sound>,
        output: Seekable,
    ) -> Result<()> {
        let write = if self.uses_ffmpeg { x264::write } else { builtin::write };
        let codec = if self.uses_ffmpeg { Codec::Aac } else { Codec::Opus };
        let sound = sound
            .map(|sound| SoundTrack::new(sound, codec, self.quality, &output, pipeline.cancel));
        write(&Assembly { pipeline, plan: &self.plan, sound, output: &output }, self.quality)?;
        output.finish()
    }
}
