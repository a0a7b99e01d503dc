//! Reading a small text file.

use std::{fs::File, io::Read, path::Path};

/// The largest scene or palette file.
const MAX_BYTES: u64 = 1 << 20;

/// The bytes at `path`, or the cause and the remedy.
pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("cannot read it: {error}; check the name and the folder"))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(
            "it is over 1 MB, the limit for this kind of file; check that it is the right one"
                .into(),
        );
    }
    Ok(bytes)
}

/// `bytes` as text. What is not text becomes U+FFFD, which is harmless in a comment.
pub(super) fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}
