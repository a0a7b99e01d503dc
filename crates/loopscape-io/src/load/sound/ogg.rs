//! Whether an Ogg file is all there. It states no length, so its reader ends quietly at any cut.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
};

/// The longest page, and room for a tag that some programs append.
const TAIL_BYTES: u64 = 1 << 17;
const HEADER_BYTES: usize = 27;
const END_OF_STREAM: u8 = 4;

/// Its last page must be complete, and must end either the stream or the file: some recorders
/// never mark the end.
pub fn is_whole(file: &mut File) -> io::Result<bool> {
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(TAIL_BYTES)))?;
    let mut tail = Vec::new();
    file.read_to_end(&mut tail)?;
    let last_page = memchr::memmem::rfind(&tail, b"OggS\0").map(|start| &tail[start..]);
    Ok(last_page.is_some_and(|page| match page_length(page) {
        Some(length) if page[5] & END_OF_STREAM != 0 => length <= page.len(),
        length => length == Some(page.len()),
    }))
}

fn page_length(page: &[u8]) -> Option<usize> {
    let count = usize::from(*page.get(HEADER_BYTES - 1)?);
    let segments = page[HEADER_BYTES..].get(..count)?;
    Some(HEADER_BYTES + count + segments.iter().map(|&length| usize::from(length)).sum::<usize>())
}
