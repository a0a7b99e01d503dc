//! `loopscape palette`: prints a palette's own colours.

use std::{
    io::IsTerminal,
    path::{Path, PathBuf},
};

use loopscape_engine::{
    color::Color,
    palette::{BuiltinPalette, PaletteSource},
};
use loopscape_io::load::Library;

use crate::report;

#[derive(clap::Args)]
pub struct Args {
    /// A built-in palette (see `loopscape list`), a palette file, a list of colours or a CSS gradient
    palette: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let palette = source(&args.palette)?.load(&Library::default()).map_err(anyhow::Error::msg)?;
    let has_swatches = std::io::stdout().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let line = |color: Color| match has_swatches {
        true => format!("{:<11}{}\n", color.to_string(), swatch(color)),
        false => format!("{color}\n"),
    };
    report::print(&palette.colors().map(line).collect::<String>())
}

/// As a scene would read `name`, except that a file needs no extension here.
fn source(name: &Path) -> anyhow::Result<PaletteSource> {
    let text = name.to_string_lossy();
    if name.is_file() && BuiltinPalette::find(&text).is_none() {
        return Ok(PaletteSource::File(name.into()));
    }
    PaletteSource::parse(&(*text).into(), Path::new(""))
        .map_err(|remedy| anyhow::anyhow!("`{text}` is not a palette; {remedy}"))
}

/// The colour over black and over white, which differ if it has alpha.
fn swatch(color: Color) -> String {
    let [red, green, blue, alpha] = color.pixel().0;
    let [dark, light] = [0, u8::MAX - alpha].map(|through| {
        format!("\x1b[48;2;{};{};{}m    ", red + through, green + through, blue + through)
    });
    format!("{dark}{light}\x1b[0m")
}
