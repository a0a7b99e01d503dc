//! Palette files, recognised by what is in them.

mod binary;
mod decimal;
mod gradient;
mod hex;
mod lines;

use std::path::Path;

use lines::Line;
use loopscape_engine::{color::Color, palette::Palette};

use super::text;

const FORMATS: &str = "use a GIMP .gpl or .ggr, a .pal, .act, .map or .hex, or a Paint.NET .txt";

/// What is wrong with a file, and the remedy.
struct Flaw {
    line: Option<usize>,
    message: String,
}

impl From<String> for Flaw {
    fn from(message: String) -> Self {
        Self { line: None, message }
    }
}

/// The palette in the file at `path`. A failure's message names the file, the line and the remedy.
pub fn open(path: &Path) -> Result<Palette, String> {
    let bytes = text::read_bytes(path, text::MAX_TEXT_MEGABYTES)
        .map_err(|message| format!("{}: {message}", path.display()))?;
    decode(&bytes, path)
}

/// The palette in `bytes`. The extension of `name` decides only what they leave open.
pub fn decode(bytes: &[u8], name: &Path) -> Result<Palette, String> {
    let extension = name.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    read(bytes, &extension).map_err(|Flaw { line, message }| {
        let line = line.map_or(String::new(), |line| format!(":{line}"));
        format!("{}{line}: {message}", name.display())
    })
}

fn read(bytes: &[u8], extension: &str) -> Result<Palette, Flaw> {
    if binary::is_riff(bytes) {
        return evenly_spaced(&binary::riff(bytes)?);
    }
    let text = text::decode(bytes);
    // A text can have a raw palette's length: 96 lines of hexadecimal with CRLF do.
    if binary::has_raw_length(bytes) && !(lines::is_text(&text) && text.contains(['\n', '\r'])) {
        return evenly_spaced(&binary::raw(bytes, extension == "act")?);
    }
    let lines = lines::split(&text);
    match lines.split_first() {
        Some((first, rest)) if first.is("GIMP Palette") => evenly_spaced(&decimal::gimp(rest)?),
        Some((first, rest)) if first.is("JASC-PAL") => evenly_spaced(&decimal::jasc(first, rest)?),
        Some((first, rest)) if first.is("GIMP Gradient") => {
            Ok(Palette::from_stops(gradient::stops(first, rest)?)?)
        }
        _ => evenly_spaced(&headerless(&lines, bytes.len(), extension)?),
    }
}

fn headerless(lines: &[Line<'_>], length: usize, extension: &str) -> Result<Vec<Color>, Flaw> {
    match lines.iter().find(|line| !line.is_comment() || hex::starts_with_color(line)) {
        None => Ok(Vec::new()),
        // A faulty first line should not make it another format.
        Some(first) if !decimal::is_color(first) && lines.iter().any(hex::starts_with_color) => {
            hex::colors(lines, extension)
        }
        Some(first) if first.text.starts_with(|letter: char| letter.is_ascii_digit()) => {
            decimal::fractint(lines)
        }
        Some(_) if !lines.iter().all(|line| lines::is_text(line.text)) => Err(format!(
            "it is not text, and a raw palette has 768 or 772 bytes, not {length}; {FORMATS}"
        )
        .into()),
        Some(first) => Err(first.flaw(format!("starts no palette that is known; {FORMATS}"))),
    }
}

fn evenly_spaced(colors: &[Color]) -> Result<Palette, Flaw> {
    Ok(Palette::from_colors(colors)?)
}
