//! MP4 through ffmpeg's libx264.

use super::key_frames::{KeyFrames, Quantisers};
use crate::export::{
    Quality, destination::Seekable, error::Result, ffmpeg, pipeline::Pipeline, yuv::Yuv420,
};

pub const CODEC: &str = "libx264";

/// ffmpeg 5 takes the tags from the output's options; later ones take them from the frames, and
/// convert frames that disagree.
const COLOUR_TAGS: &str = "-vf setparams=range=tv:color_primaries=bt709:color_trc=bt709:colorspace=bt709 \
    -color_range tv -color_primaries bt709 -color_trc bt709 -colorspace bt709 \
    -chroma_sample_location center";

/// Each run adds about 450 characters to the command line, and Windows allows 32,767.
const MOST_RUNS: u64 = 64;

pub fn write(pipeline: &Pipeline, quality: Quality, output: &Seekable) -> Result<()> {
    // Between key frames x264 picks the quantisers. `usual` is about what this rate factor gives.
    let (preset, rate_factor, quantisers) = match quality {
        Quality::Draft => ("superfast", 24, Quantisers { usual: 27, fine: 12 }),
        Quality::Good => ("faster", 18, Quantisers { usual: 24, fine: 6 }),
        Quality::Best => ("medium", 13, Quantisers { usual: 19, fine: 4 }),
    };
    let key_frames = KeyFrames::new(pipeline.span, quantisers, MOST_RUNS);
    let zones = key_frames.refined().map(|(index, step)| format!("{index},{index},q={step}"));
    let (interval, zones) = (key_frames.interval, zones.collect::<Vec<_>>().join("/"));
    let options = format!(
        "{COLOUR_TAGS} -c:v {CODEC} -preset {preset} -crf {rate_factor} \
         -x264-params keyint={interval}:scenecut=0:zones={zones} -movflags +faststart -f mp4"
    );
    ffmpeg::encode::<Yuv420>(pipeline, "yuv420p", options.split_whitespace(), output)
}
