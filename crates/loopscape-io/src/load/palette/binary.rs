//! The binary formats: RIFF, and 256 bare colours with or without Photoshop's trailer.

use loopscape_engine::color::Color;

const RAW_COLORS: usize = 256;
const RAW_BYTES: usize = RAW_COLORS * 3;
/// Photoshop adds the number of colours and the index of the transparent one.
const TRAILER_BYTES: usize = 4;
const RIFF_HEADER_BYTES: usize = 12;

pub(super) fn has_raw_length(bytes: &[u8]) -> bool {
    [RAW_BYTES, RAW_BYTES + TRAILER_BYTES].contains(&bytes.len())
}

/// Bare colours with no level over 63 are a VGA card's six bits, except from Photoshop.
pub(super) fn raw(bytes: &[u8], is_photoshop: bool) -> Result<Vec<Color>, String> {
    let (levels, trailer) = bytes.split_at(RAW_BYTES);
    let is_vga = !is_photoshop && trailer.is_empty() && levels.iter().all(|&level| level < 64);
    let widened = |level: u8| if is_vga { level << 2 | level >> 4 } else { level };
    let triples = levels.as_chunks::<3>().0.iter();
    let mut colors: Vec<_> = triples.map(|triple| opaque(triple.map(widened))).collect();
    if let [count, transparent] = *trailer.as_chunks().0 {
        match u16::from_be_bytes(count) {
            // Writers that fill the whole table leave the count blank in either way.
            0 | u16::MAX => {}
            count if usize::from(count) <= RAW_COLORS => colors.truncate(count.into()),
            count => {
                return Err(format!(
                    "it claims {count} colours, but a colour table holds {RAW_COLORS}; save it again"
                ));
            }
        }
        if let Some(color) = colors.get_mut(usize::from(u16::from_be_bytes(transparent))) {
            color.0[3] = 0;
        }
    }
    Ok(colors)
}

pub(super) fn is_riff(bytes: &[u8]) -> bool {
    bytes.starts_with(b"RIFF") && bytes.get(8..RIFF_HEADER_BYTES) == Some(b"PAL ")
}

pub(super) fn riff(bytes: &[u8]) -> Result<Vec<Color>, String> {
    riff_colors(bytes).ok_or_else(|| "this RIFF palette is cut short; save it again".into())
}

fn riff_colors(bytes: &[u8]) -> Option<Vec<Color>> {
    let mut chunks = &bytes[RIFF_HEADER_BYTES..];
    while !chunks.starts_with(b"data") {
        let length = u32::from_le_bytes(*chunks.get(4..)?.first_chunk()?);
        chunks = chunks.get(8..)?.get(length.checked_next_multiple_of(2)? as usize..)?;
    }
    // The chunk's name, its length and a version come first. An entry's fourth byte is flags, not alpha.
    let (count, entries) = chunks.get(10..)?.split_first_chunk()?;
    let entries = entries.as_chunks().0.get(..u16::from_le_bytes(*count).into())?;
    Some(entries.iter().map(|&[red, green, blue, _]| opaque([red, green, blue])).collect())
}

fn opaque([red, green, blue]: [u8; 3]) -> Color {
    Color([red, green, blue, u8::MAX])
}
