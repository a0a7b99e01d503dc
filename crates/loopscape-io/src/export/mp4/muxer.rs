//! Writes H.264 frames into an MP4 file whose index comes first.
//!
//! The number of frames is known, so the index's length is too. Room is left for its tables, and
//! they are filled in as the frames go by: nothing is moved afterwards, and memory does not grow.

use std::{
    fs::File,
    io::{self, Seek, SeekFrom, Write},
};

use loopscape_engine::{geometry::Size, time::FrameRate};
use mp4_atom::{
    Avc1, Avcc, Colr, Dinf, Dref, DrefEntry, Encode, Ftyp, Hdlr, Mdhd, Mvhd, Pasp, Stsc, StscEntry,
    Stsd, Stts, SttsEntry, Tkhd, Url, Visual, Vmhd,
};

use super::BT709;

/// Keeps the index within its 32-bit length.
pub const MOST_FRAMES: u64 = 250_000_000;
const BUFFER_BYTES: usize = 1 << 16;
/// The header of an atom with a 64-bit length.
const LONG_HEADER_BYTES: u64 = 16;

/// What the index must know in advance.
pub struct Video {
    pub size: Size,
    pub fps: FrameRate,
    pub frames: u64,
    /// The first frame is a key frame, and so is each one this far after another.
    pub key_interval: u64,
    pub parameter_sets: [Vec<u8>; 2],
}

pub struct Muxer<'a> {
    sizes: Region<'a>,
    offsets: Region<'a>,
    media_header: Region<'a>,
    media: Region<'a>,
}

impl<'a> Muxer<'a> {
    pub fn new(file: &'a File, video: &Video) -> io::Result<Self> {
        let (frames, keys) = (video.frames, video.frames.div_ceil(video.key_interval));
        let key_table = Partial::table(b"stss", &[keys as u32], 4 * keys);
        let size_table = Partial::table(b"stsz", &[0, frames as u32], 4 * frames);
        let offset_table = Partial::table(b"co64", &[frames as u32], 8 * frames);
        let tables = key_table.length() + size_table.length() + offset_table.length();

        let mut head = Region::at(file, 0);
        head.append(&head_before(tables, video).map_err(io::Error::other)?)?;
        head.append(&key_table.known)?;
        for key in 0..keys {
            head.append(&((key * video.key_interval + 1) as u32).to_be_bytes())?;
        }
        head.flush()?;
        let mut sizes = Region::at(file, head.end());
        let mut offsets = Region::at(file, sizes.end() + size_table.length());
        let media_header = Region::at(file, offsets.end() + offset_table.length());
        let media = Region::at(file, media_header.end() + LONG_HEADER_BYTES);
        sizes.append(&size_table.known)?;
        offsets.append(&offset_table.known)?;
        Ok(Self { sizes, offsets, media_header, media })
    }

    pub fn add_frame<'u>(&mut self, units: impl Iterator<Item = &'u [u8]>) -> io::Result<()> {
        let start = self.media.end();
        for unit in units {
            self.media.append(&(unit.len() as u32).to_be_bytes())?;
            self.media.append(unit)?;
        }
        self.offsets.append(&start.to_be_bytes())?;
        self.sizes.append(&((self.media.end() - start) as u32).to_be_bytes())
    }

    pub fn finish(mut self) -> io::Result<()> {
        let length = self.media.end() - self.media_header.end();
        // A short length of 1 announces the long one.
        self.media_header.append(&[*b"\0\0\0\x01mdat", length.to_be_bytes()].concat())?;
        [self.sizes, self.offsets, self.media_header, self.media]
            .iter_mut()
            .try_for_each(Region::flush)
    }
}

/// A stretch of the file that is written from front to back.
struct Region<'a> {
    file: &'a File,
    /// Where `pending` belongs.
    position: u64,
    pending: Vec<u8>,
}

impl<'a> Region<'a> {
    fn at(file: &'a File, position: u64) -> Self {
        Self { file, position, pending: Vec::new() }
    }

    fn end(&self) -> u64 {
        self.position + self.pending.len() as u64
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.pending.extend_from_slice(bytes);
        if self.pending.len() < BUFFER_BYTES { Ok(()) } else { self.flush() }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(self.position))?;
        self.file.write_all(&self.pending)?;
        self.position = self.end();
        self.pending.clear();
        Ok(())
    }
}

/// Atoms whose last bytes are written later. `mp4_atom` would want them all in memory.
struct Partial {
    known: Vec<u8>,
    later: u64,
}

impl Partial {
    /// A table's header: its `fields` follow a version and flags of 0.
    fn table(kind: &[u8; 4], fields: &[u32], entry_bytes: u64) -> Self {
        let fields = [0].iter().chain(fields).flat_map(|field| field.to_be_bytes());
        Self { known: Vec::new(), later: entry_bytes }.inside(kind, fields.collect())
    }

    /// Puts it in an atom of `kind`, after `siblings`.
    fn inside(self, kind: &[u8; 4], siblings: Vec<u8>) -> Self {
        let length = (8 + siblings.len() as u64 + self.length()) as u32;
        Self { known: [&length.to_be_bytes(), kind, &siblings[..], &self.known].concat(), ..self }
    }

    fn length(&self) -> u64 {
        self.known.len() as u64 + self.later
    }
}

macro_rules! encoded {
    ($($atom:expr),+) => {{
        let mut bytes = Vec::new();
        $($atom.encode(&mut bytes)?;)+
        bytes
    }};
}

/// The file up to the long tables, which take `table_bytes`.
fn head_before(table_bytes: u64, video: &Video) -> mp4_atom::Result<Vec<u8>> {
    let (timescale, frame_length) = video.fps.fraction();
    let duration = video.frames * u64::from(frame_length);
    let brands = [b"isom", b"iso2", b"avc1", b"mp41"].map(Into::into);
    let file_type =
        Ftyp { major_brand: brands[0], minor_version: 512, compatible_brands: brands.into() };
    let movie = Mvhd {
        timescale,
        duration,
        rate: 1.into(),
        volume: 1.into(),
        next_track_id: 2,
        ..Default::default()
    };
    let track = Tkhd {
        track_id: 1,
        duration,
        enabled: true,
        in_movie: true,
        width: (video.size.width as u16).into(),
        height: (video.size.height as u16).into(),
        ..Default::default()
    };
    let media = Mdhd { timescale, duration, language: "und".into(), ..Default::default() };
    let handler = Hdlr { handler: b"vide".into(), name: "Video".into() };
    let in_this_file = Dinf { dref: Dref { entries: vec![DrefEntry::Url(Url::default())] } };
    let codec = Stsd { codecs: vec![codec(video)?.into()] };
    let even = SttsEntry { sample_count: video.frames as u32, sample_delta: frame_length };
    let one_each = StscEntry { first_chunk: 1, samples_per_chunk: 1, sample_description_index: 1 };
    let (timing, chunks) = (Stts { entries: vec![even] }, Stsc { entries: vec![one_each] });

    let index = Partial { known: Vec::new(), later: table_bytes }
        .inside(b"stbl", encoded!(codec, timing, chunks))
        .inside(b"minf", encoded!(Vmhd::default(), in_this_file))
        .inside(b"mdia", encoded!(media, handler))
        .inside(b"trak", encoded!(track))
        .inside(b"moov", encoded!(movie));
    Ok([encoded!(file_type), index.known].concat())
}

fn codec(video: &Video) -> mp4_atom::Result<Avc1> {
    let [sequence, picture] = &video.parameter_sets;
    Ok(Avc1 {
        visual: Visual {
            data_reference_index: 1,
            width: video.size.width as u16,
            height: video.size.height as u16,
            ..Default::default()
        },
        avcc: Avcc::new(sequence, picture)?,
        colr: Some(Colr::Nclx {
            colour_primaries: BT709.into(),
            transfer_characteristics: BT709.into(),
            matrix_coefficients: BT709.into(),
            full_range_flag: false,
        }),
        pasp: Some(Pasp { h_spacing: 1, v_spacing: 1 }),
        ..Default::default()
    })
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use mp4_atom::{Decode, Mdat, Moov, StszSamples};

    use super::*;

    #[test]
    fn tables_longer_than_their_buffers_lead_to_every_frame() {
        let video = Video {
            size: Size::new(64, 48),
            fps: "29.97".parse().unwrap(),
            frames: 40_000,
            key_interval: 15_000,
            parameter_sets: [vec![0x67, 77, 0, 30], vec![0x68, 1]],
        };
        let mut file = tempfile::tempfile().unwrap();
        let mut muxer = Muxer::new(&file, &video).unwrap();
        for frame in 0..video.frames {
            muxer.add_frame([frame.to_string().as_bytes()].into_iter()).unwrap();
        }
        muxer.finish().unwrap();

        let mut bytes = Vec::new();
        file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
        let mut rest = bytes.as_slice();
        Ftyp::decode(&mut rest).unwrap();
        let media = Moov::decode(&mut rest).unwrap().trak.remove(0).mdia;
        Mdat::decode(&mut rest).unwrap();
        assert!(rest.is_empty());
        assert_eq!((media.mdhd.timescale, media.mdhd.duration), (30_000, 40_040_000));

        let tables = media.minf.stbl;
        assert_eq!(tables.stss.unwrap().entries, [1, 15_001, 30_001]);
        let StszSamples::Different { sizes } = tables.stsz.samples else { panic!("one size") };
        let offsets = tables.co64.unwrap().entries;
        assert_eq!((sizes.len(), offsets.len()), (40_000, 40_000));
        for (frame, (offset, size)) in offsets.into_iter().zip(sizes).enumerate() {
            assert_eq!(&bytes[offset as usize..][4..size as usize], frame.to_string().as_bytes());
        }
    }
}
