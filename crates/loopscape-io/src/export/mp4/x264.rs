//! MP4 through ffmpeg's libx264.

use super::key_frames::KeyFrames;
use crate::export::{
    Quality, destination::Seekable, error::Result, ffmpeg, pipeline::Pipeline, yuv::Yuv420,
};

pub const CODEC: &str = "libx264";

/// ffmpeg 5 takes the tags from the output's options; later ones take them from the frames, and
/// convert frames that disagree.
const COLOUR_TAGS: &str = "-vf setparams=range=tv:color_primaries=bt709:color_trc=bt709:colorspace=bt709 \
    -color_range tv -color_primaries bt709 -color_trc bt709 -colorspace bt709";

pub fn write(pipeline: &Pipeline, quality: Quality, output: &Seekable) -> Result<()> {
    let (preset, crf) = match quality {
        Quality::Draft => ("superfast", 23),
        Quality::Good => ("faster", 17),
        Quality::Best => ("slow", 13),
    };
    let interval = KeyFrames::new(pipeline.span).interval;
    let options = format!(
        "{COLOUR_TAGS} -c:v {CODEC} -preset {preset} -crf {crf} \
         -x264-params keyint={interval}:scenecut=0 -movflags +faststart -f mp4"
    );
    ffmpeg::encode::<Yuv420>(pipeline, "yuv420p", options.split_whitespace(), output)
}
