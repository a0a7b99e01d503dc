//! `loopscape render`: exports a scene.

use std::io::Write;

use loopscape_engine::render::{Alpha, Frame};

use crate::scene_args::SceneArgs;

#[derive(clap::Args)]
pub struct Args {
    /// Frames to write
    #[arg(long, default_value = "1")]
    count: u64,
    #[command(flatten)]
    scene: SceneArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let loaded = args.scene.load()?;
    loaded.announce_stretch();
    let settings = loaded.scene.settings;
    let (_inputs, renderer) = (loaded.inputs(), loaded.renderer(settings.size)?);
    let mut frame = Frame::new(settings.size, Alpha::Straight);
    for index in 0..args.count {
        renderer.render(settings.fps.time_of(index), &mut frame);
        std::io::stdout().write_all(frame.bytes())?;
    }
    Ok(())
}
