//! Where the sound begins and ends in an M4A file: by iTunes' note, or by the track's edit list.

use std::{
    fs::File,
    io::{Read, Seek},
    iter,
};

use memchr::memmem;
use mp4_atom::{Atom, Decode, Elst, Header, Mdhd, Mvhd, ReadFrom, Stts, Tkhd};

use super::{error::Problem, padding::Extent};

/// The body of the `moov` atom. Only the atoms that matter are parsed, so no other can fail.
pub struct Index(Vec<u8>);

impl Index {
    /// Also finds whether the file is cut off.
    pub fn read(file: &mut File) -> Result<Self, Problem> {
        let (end, mut index) = (file.metadata()?.len(), None);
        file.rewind()?;
        while let Ok(header) = Header::read_from(file) {
            let rest = end.saturating_sub(file.stream_position()?);
            let length = header.size.map_or(rest, |size| size as u64);
            if header.kind == b"moov".into() && length <= rest {
                file.by_ref().take(length).read_to_end(index.insert(Vec::new()))?;
            } else if length <= rest {
                file.seek_relative(length as i64)?;
            } else if header.kind == b"mdat".into() {
                return Err(Problem::CutOff);
            } else {
                break;
            }
        }
        // Most programs write the index last.
        index.map(Self).ok_or(Problem::CutOff)
    }

    /// In samples at `rate`, if the file says.
    pub fn extent(&self, track_id: u32, rate: u32) -> Option<Extent> {
        let is_wanted =
            |track: &&[u8]| parse(track).is_some_and(|it: Tkhd| it.track_id == track_id);
        let track = children(&self.0, b"trak").find(is_wanted)?;
        let media = child(track, b"mdia")?;
        let timescale = parse::<Mdhd>(media)?.timescale;
        let (start, length) = self.itunes_note().or_else(|| self.edit(track, media, timescale))?;
        let samples = |time| rescale(time, timescale, rate).and_then(|it| it.try_into().ok());
        Some(Extent { start: samples(start)?, length: samples(length).unwrap_or(usize::MAX) })
    }

    /// Hexadecimal numbers: nothing, the delay, the padding, the length.
    fn itunes_note(&self) -> Option<(u64, u64)> {
        const NAME: &[u8] = b"iTunSMPB";
        let after_name = &self.0[memmem::find(&self.0, NAME)? + NAME.len()..];
        let text = str::from_utf8(child(after_name, b"data")?.get(8..)?).ok()?;
        let number = |index| u64::from_str_radix(text.split_whitespace().nth(index)?, 16).ok();
        Some((number(1)?, number(3).filter(|&length| length > 0)?))
    }

    fn edit(&self, track: &[u8], media: &[u8], timescale: u32) -> Option<(u64, u64)> {
        let edits = parse::<Elst>(child(track, b"edts")?)?.entries;
        let (start, edit) = edits.iter().find_map(|edit| Some((edit.media_time?, edit)))?;
        let movie_timescale = parse::<Mvhd>(&self.0)?.timescale;
        let length = rescale(edit.segment_duration, movie_timescale, timescale)?;

        // An edit's length is often in milliseconds, where the packets' own times are exact.
        let runs = parse::<Stts>(child(child(media, b"minf")?, b"stbl")?)?.entries;
        let times =
            runs.iter().map(|run| u64::from(run.sample_count) * u64::from(run.sample_delta));
        let to_end = times.fold(0, u64::saturating_add).saturating_sub(start);
        let is_to_end = length.abs_diff(to_end) < timescale.div_ceil(movie_timescale).into();
        // A file in fragments does not know its length when it writes its index.
        let is_open = length == 0;
        Some((
            start,
            if is_open {
                u64::MAX
            } else if is_to_end {
                to_end
            } else {
                length
            },
        ))
    }
}

fn rescale(time: u64, from: u32, to: u32) -> Option<u64> {
    time.checked_mul(to.into())?.saturating_add(u64::from(from / 2)).checked_div(from.into())
}

/// The bodies of the atoms of one kind in `parent`.
fn children<'a>(mut parent: &'a [u8], kind: &[u8; 4]) -> impl Iterator<Item = &'a [u8]> {
    let atoms = iter::from_fn(move || {
        let header = Header::decode(&mut parent).ok()?;
        Some((header.kind, parent.split_off(..header.size?)?))
    });
    atoms.filter(move |(own, _)| *own == kind.into()).map(|(_, body)| body)
}

fn child<'a>(parent: &'a [u8], kind: &[u8; 4]) -> Option<&'a [u8]> {
    children(parent, kind).next()
}

fn parse<A: Atom>(parent: &[u8]) -> Option<A> {
    A::decode_body(&mut child(parent, &A::KIND.into())?).ok()
}
