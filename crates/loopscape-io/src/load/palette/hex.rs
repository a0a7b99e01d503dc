//! Colours in hexadecimal: `.hex`, which puts alpha last, and Paint.NET's `.txt`, which puts it first.

use loopscape_engine::color::Color;

use super::{Flaw, lines::Line};

pub(super) fn starts_with_color(line: &Line<'_>) -> bool {
    words(line).next().and_then(|word| color(word, false)).is_some()
}

pub(super) fn colors(lines: &[Line<'_>], extension: &str) -> Result<Vec<Color>, Flaw> {
    let alpha_first = is_paint_net(lines, extension);
    let each = lines.iter().flat_map(|line| {
        words(line).map(move |word| {
            color(word, alpha_first).ok_or_else(|| {
                let long = if alpha_first { "aarrggbb" } else { "rrggbbaa" };
                line.flaw(format!(
                    "is not a colour; write rrggbb or {long} in hexadecimal, and `;` before a remark"
                ))
            })
        })
    });
    each.collect()
}

/// Eight digits fit both formats, so this goes by the comments, the extension and then the digits.
fn is_paint_net(lines: &[Line<'_>], extension: &str) -> bool {
    let comments = || lines.iter().filter(|line| line.text.starts_with(';'));
    let is_opaque = |alpha_first| {
        let mut colors = lines.iter().flat_map(words).filter_map(|word| color(word, alpha_first));
        colors.all(|color| color.opacity() == 1.0)
    };
    comments().any(|line| line.text.to_lowercase().contains("paint.net"))
        || match extension {
            "hex" => false,
            "txt" => true,
            _ => comments().next().is_some() || (is_opaque(true) && !is_opaque(false)),
        }
}

/// The words before any remark. `#` starts one only when it stands alone.
fn words<'a>(line: &Line<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let before_remark = line.before(";").before("//");
    before_remark.words().take_while(|&word| word != "#")
}

/// With `#`, it is CSS in any file, so that what `loopscape palette` prints can be read back.
fn color(word: &str, alpha_first: bool) -> Option<Color> {
    if word.starts_with('#') {
        return word.parse().ok();
    }
    if !word.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    let number = u32::from_str_radix(word, 16).ok()?;
    match word.len() {
        6 => Some(Color::hex(number)),
        8 if alpha_first => Some(Color(number.rotate_left(8).to_be_bytes())),
        8 => Some(Color(number.to_be_bytes())),
        _ => None,
    }
}
