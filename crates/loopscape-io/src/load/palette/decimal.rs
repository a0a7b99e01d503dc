//! The formats with red, green and blue in decimal on each line: GIMP, JASC and Fractint.

use loopscape_engine::color::Color;

use super::{
    Flaw,
    lines::{self, Line},
};

/// The lines after `GIMP Palette`. Only `Channels: RGBA` makes a fourth number alpha, and not a name.
pub(super) fn gimp(lines: &[Line<'_>]) -> Result<Vec<Color>, Flaw> {
    let (mut colors, mut has_alpha) = (Vec::new(), false);
    for line in lines.iter().filter(|line| !line.is_comment()) {
        if let Some(channels) = line.field("Channels") {
            has_alpha = channels.eq_ignore_ascii_case("RGBA");
            if !has_alpha && !channels.eq_ignore_ascii_case("RGB") {
                return Err(line.flaw("names channels that are not known; use RGB or RGBA"));
            }
        } else if line.field("Name").or(line.field("Columns")).is_none() {
            colors.push(color(line, has_alpha)?);
        }
    }
    Ok(colors)
}

/// The lines after `JASC-PAL`: a version, a count and the colours, to which some editors add alpha.
pub(super) fn jasc(header: &Line<'_>, lines: &[Line<'_>]) -> Result<Vec<Color>, Flaw> {
    let after_version: Vec<_> = lines.iter().filter(|line| !line.is_comment()).skip(1).collect();
    lines::counted(header, &after_version, "colours", |line| {
        color(line, line.words().nth(3).is_some_and(|word| word.parse::<f64>().is_ok()))
    })
}

/// Colours alone, each with any remark after it.
pub(super) fn fractint(lines: &[Line<'_>]) -> Result<Vec<Color>, Flaw> {
    lines.iter().filter(|line| !line.is_comment()).map(|line| color(line, false)).collect()
}

pub(super) fn is_color(line: &Line<'_>) -> bool {
    color(line, false).is_ok()
}

fn color(line: &Line<'_>, has_alpha: bool) -> Result<Color, Flaw> {
    let (channels, names) =
        if has_alpha { (4, "red, green, blue and alpha") } else { (3, "red, green and blue") };
    let (mut levels, mut words) = ([u8::MAX; 4], line.words());
    for level in &mut levels[..channels] {
        *level = words.next().and_then(|word| word.parse().ok()).ok_or_else(|| {
            line.flaw(format!("is not a colour; write {names} as whole numbers from 0 to 255"))
        })?;
    }
    Ok(Color(levels))
}
