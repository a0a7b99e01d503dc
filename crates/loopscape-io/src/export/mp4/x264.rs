//! H.264 through ffmpeg's libx264.

use std::io::Read;

use loopscape_engine::time::FrameRate;
use mp4_atom::{Atom, Avcc};

use super::{
    assembly::Assembly,
    coded::{CodedFrame, FrameSink, Setup},
    flv::{self, Tag},
    key_frames::Quantisers,
};
use crate::export::{
    Quality,
    error::{Error, Result},
    ffmpeg,
    yuv::Yuv420,
};

pub const CODEC: &str = "libx264";
/// Each run adds about 450 characters to the command line, and Windows allows 32,767.
pub const MOST_RUNS: u64 = 64;

/// ffmpeg 5 takes the tags from the output's options; later ones take them from the frames, and
/// convert frames that disagree.
const COLOUR_TAGS: &str = "-vf setparams=range=tv:color_primaries=bt709:color_trc=bt709:colorspace=bt709 \
    -color_range tv -color_primaries bt709 -color_trc bt709 -colorspace bt709 \
    -chroma_sample_location center";

/// After the first, x264 ignores a key frame's zone. It takes the mean quantiser of the frames
/// before, which is about 12 steps above the fine one, and divides its step size by this.
const KEY_FRAME_RATIO: u8 = 4;

/// x264's B-frames may refer to other B-frames, one level deep.
const REORDER_DELAY: u8 = 2;

pub fn write(assembly: &Assembly, quality: Quality) -> Result<()> {
    // Between key frames x264 picks the quantisers. `usual` is about what this rate factor gives.
    let (preset, rate_factor, quantisers) = match quality {
        Quality::Draft => ("superfast", 24, Quantisers { usual: 27, fine: 12 }),
        Quality::Good => ("faster", 18, Quantisers { usual: 24, fine: 6 }),
        Quality::Best => ("medium", 13, Quantisers { usual: 19, fine: 4 }),
    };
    let Assembly { pipeline, plan, .. } = assembly;
    let (size, fps, key_frames) = (pipeline.renderer.size(), pipeline.span.fps, plan.encoded());
    let zones = key_frames.refined(quantisers).map(|(at, step)| format!("{at},{at},q={step}"));
    let zones = zones.collect::<Vec<_>>().join("/");
    let ((frames, seconds), interval, cycle) =
        (fps.fraction(), key_frames.interval, key_frames.cycle);
    let input = format!(
        "-f rawvideo -pixel_format yuv420p -video_size {size} -framerate {frames}/{seconds}"
    );
    let output = format!(
        "{COLOUR_TAGS} -c:v {CODEC} -preset {preset} -crf {rate_factor} \
         -force_key_frames expr:eq(n,{cycle}) -forced-idr 1 \
         -x264-params keyint={interval}:scenecut=0:ipratio={KEY_FRAME_RATIO}:zones={zones} {}",
        flv::FORMAT
    );
    assembly.write(|sink| {
        ffmpeg::convert(
            [&input, &output],
            pipeline.cancel,
            |feed| pipeline.run_clips::<Yuv420>(&plan.clips(), |_, planes| feed(planes)),
            |stream| Ok(read_frames(stream, fps, sink)? == key_frames.frames),
        )
    })
}

/// Returns how many there were.
fn read_frames(stream: impl Read, fps: FrameRate, sink: FrameSink) -> Result<u64> {
    let unreadable =
        || Error::Encoder("ffmpeg's video makes no sense; try --encoder builtin".into());
    let (mut reader, mut setup, mut origin, mut count) = (flv::Reader::new(stream), None, None, 0);
    while let Some(tag) = reader.next_tag() {
        match tag {
            Tag::VideoSetup(mut body) => {
                let parameter_sets = Avcc::decode_body(&mut body).map_err(|_| unreadable())?;
                setup = Some(Setup { parameter_sets, reorder_delay: REORDER_DELAY });
            }
            Tag::Frame { bytes, is_key, shown_at_milliseconds: time } => {
                // No frame is shorter than a millisecond, so the rounded time still tells which.
                let seconds = (time - *origin.get_or_insert(time)) as f64 / 1000.0;
                let place = (seconds * fps.per_second()).round() as i64;
                let wait = u8::try_from(place + i64::from(REORDER_DELAY) - count);
                let frame = CodedFrame { bytes, is_key, wait: wait.map_err(|_| unreadable())? };
                sink(setup.as_ref().ok_or_else(unreadable)?, frame)?;
                count += 1;
            }
            Tag::SoundPacket(_) | Tag::Other => {}
        }
    }
    Ok(count as u64)
}
