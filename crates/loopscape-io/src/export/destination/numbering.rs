//! File names with a place for the frame number, such as `out/%04d.png`.

use std::{
    ffi::OsString,
    ops::Range,
    path::{Path, PathBuf},
};

use crate::export::error::{Result, refuse};

/// The names of a sequence's files.
pub struct Numbering {
    pattern: PathBuf,
    before: OsString,
    digits: usize,
    after: OsString,
}

impl Numbering {
    /// The numbering in `pattern`'s file name, or `None` if it is a plain name.
    pub fn find(pattern: &Path) -> Result<Option<Self>> {
        let name = pattern.file_name().unwrap_or_default().as_encoded_bytes();
        let mut places = (0..name.len()).filter_map(|start| place_at(name, start));
        let Some((place, digits)) = places.next() else { return Ok(None) };
        if places.next().is_some() {
            refuse!("{} has two places for the frame number; keep one", pattern.display());
        }
        let (before, after) = (os_string(&name[..place.start]), os_string(&name[place.end..]));
        Ok(Some(Self { pattern: pattern.to_path_buf(), before, digits, after }))
    }

    pub fn folder(&self) -> &Path {
        self.pattern.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
    }

    pub fn path(&self, number: u64) -> PathBuf {
        let mut name = self.before.clone();
        name.push(format!("{number:0digits$}", digits = self.digits));
        name.push(&self.after);
        self.pattern.with_file_name(name)
    }
}

/// The extent and width of the `%d` or `%04d` at `start`, if there is one.
fn place_at(name: &[u8], start: usize) -> Option<(Range<usize>, usize)> {
    let rest = name[start..].strip_prefix(b"%")?;
    let (width, rest) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let rest = rest.strip_prefix(b"d")?;
    // `50%done.png` and `my%20dog.png` are plain names.
    let begins_word = rest.first().is_some_and(u8::is_ascii_alphabetic) && !width.starts_with(b"0");
    (width.len() <= 3 && !begins_word).then(|| {
        let digits = width.iter().fold(0, |total, digit| total * 10 + usize::from(digit - b'0'));
        (start..name.len() - rest.len(), digits)
    })
}

#[cfg(unix)]
fn os_string(bytes: &[u8]) -> OsString {
    std::os::unix::ffi::OsStringExt::from_vec(bytes.to_vec())
}

#[cfg(not(unix))]
fn os_string(bytes: &[u8]) -> OsString {
    String::from_utf8_lossy(bytes).into_owned().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seventh(pattern: &str) -> Option<PathBuf> {
        Numbering::find(Path::new(pattern)).unwrap().map(|numbering| numbering.path(7))
    }

    #[test]
    fn the_number_takes_its_place() {
        for (pattern, path) in [
            ("out/%04d.png", "out/0007.png"),
            ("%d.png", "7.png"),
            ("a%3d_b.png", "a007_b.png"),
            ("%02dleft.png", "07left.png"),
            ("100% %02d.png", "100% 07.png"),
        ] {
            assert_eq!(seventh(pattern), Some(path.into()));
        }
    }

    #[test]
    fn other_percent_signs_are_literal() {
        for name in
            ["100%.png", "50%done.png", "my%20dog.png", "%s.png", "%04d/a.png", "%99999d.png"]
        {
            assert_eq!(seventh(name), None, "{name}");
        }
    }
}
