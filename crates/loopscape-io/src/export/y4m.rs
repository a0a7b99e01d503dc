//! YUV4MPEG2: uncompressed 4:2:0 video for other encoders.

use loopscape_engine::geometry::Size;

use super::{destination::Output, error::Result, pipeline::Pipeline, yuv::Yuv420};

pub(super) fn write(pipeline: &Pipeline, output: &Output) -> Result<()> {
    let Size { width, height } = pipeline.renderer.size();
    let (frames, seconds) = pipeline.span.fps.fraction();
    // `420jpeg` means colour sampled at the centre of each square. No field can say BT.709.
    let header = format!(
        "YUV4MPEG2 W{width} H{height} F{frames}:{seconds} Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n"
    );
    output.write(header.as_bytes())?;
    pipeline.run::<Yuv420>(|_, planes| {
        output.write(b"FRAME\n")?;
        output.write(planes)
    })
}
