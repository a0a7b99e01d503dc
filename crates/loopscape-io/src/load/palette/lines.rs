//! The numbered lines of a text palette.

use std::fmt::Display;

use super::Flaw;

/// DOS programs end a text with this.
const END_OF_FILE: char = '\x1a';
/// The most characters of a line that a message repeats.
const MAX_QUOTED: usize = 60;

/// A line that is not blank, trimmed.
pub(super) struct Line<'a> {
    number: usize,
    pub text: &'a str,
}

pub(super) fn is_text(text: &str) -> bool {
    let mut letters = text.trim_end_matches(END_OF_FILE).chars();
    letters.all(|letter| !letter.is_control() || letter.is_whitespace())
}

pub(super) fn split(text: &str) -> Vec<Line<'_>> {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    let lines = text.trim_end_matches(END_OF_FILE).split(ending).map(str::trim).zip(1..);
    lines.filter(|(text, _)| !text.is_empty()).map(|(text, number)| Line { number, text }).collect()
}

impl<'a> Line<'a> {
    pub fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let words = self.text.split(|letter: char| letter.is_whitespace() || letter == ',');
        words.filter(|word| !word.is_empty())
    }

    /// Whether it has just the words of `header`, in any letter case.
    pub fn is(&self, header: &str) -> bool {
        self.words().collect::<Vec<_>>().join(" ").eq_ignore_ascii_case(header)
    }

    /// What follows `name:`, if it starts so.
    pub fn field(&self, name: &str) -> Option<&'a str> {
        let (key, value) = self.text.split_once(':')?;
        key.trim().eq_ignore_ascii_case(name).then(|| value.trim())
    }

    /// The part before `mark`, or all of it.
    pub fn before(&self, mark: &str) -> Self {
        Self { text: self.text.split_once(mark).map_or(self.text, |(start, _)| start), ..*self }
    }

    pub fn is_comment(&self) -> bool {
        ["#", ";", "//"].iter().any(|mark| self.text.starts_with(mark))
    }

    /// A flaw whose message is this line, then `complaint`.
    pub fn flaw(&self, complaint: impl Display) -> Flaw {
        let quoted: String = self.text.chars().take(MAX_QUOTED).collect();
        let quoted = quoted.replace(char::is_whitespace, " ");
        Flaw { line: Some(self.number), message: format!("`{quoted}` {complaint}") }
    }
}

/// Reads each line after the first of `lines`, which says how many `things` there are.
pub(super) fn counted<T>(
    header: &Line<'_>,
    lines: &[&Line<'_>],
    things: &str,
    read: impl FnMut(&Line<'_>) -> Result<T, Flaw>,
) -> Result<Vec<T>, Flaw> {
    let (count, rest) = (lines.split_first())
        .ok_or_else(|| header.flaw(format!("is followed by no {things}; save the file again")))?;
    let promised: usize =
        count.text.parse().map_err(|_| count.flaw(format!("should be the number of {things}")))?;
    let items = rest.iter().copied().map(read).collect::<Result<Vec<_>, _>>()?;
    if items.len() != promised {
        return Err(count.flaw(format!(
            "is the number of {things}, but the file has {}; correct it, or save the file again",
            items.len()
        )));
    }
    Ok(items)
}
