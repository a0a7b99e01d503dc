//! TIFF. The `image` crate would flatten CMYK, and refuses palettes, grey with alpha and YCbCr.

use std::io::Cursor;

use image::metadata::Orientation;
use loopscape_engine::geometry::Size;
use tiff::{
    ColorType, TiffError,
    decoder::{BufferLayoutPreference, DecodingResult, Limits},
    tags::{ByteOrder, Tag},
};

use crate::load::picture::{
    bitmap::{Alpha, Bitmap, Model, Samples},
    error::Problem,
    format::CAMERA_RAW,
    limit, ycbcr,
};

type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

const DNG_VERSION: Tag = Tag::Unknown(50_706);
const PHOTOMETRIC_GREY: u16 = 1;
const PHOTOMETRIC_PALETTE: u16 = 3;
const ASSOCIATED_ALPHA: u16 = 1;

pub fn decode(bytes: &[u8]) -> Result<Bitmap, Problem> {
    let mut decoder = open(bytes)?;
    if decoder.find_tag(DNG_VERSION)?.is_some() {
        return Err(CAMERA_RAW);
    }
    if decoder.find_tag_unsigned(Tag::PhotometricInterpretation)? != Some(PHOTOMETRIC_PALETTE) {
        return read(&mut decoder, None);
    }
    let palette = decoder.get_tag_u16_vec(Tag::ColorMap)?;
    let as_grey = relabelled_grey(bytes, &mut decoder).ok_or(Problem::CutOff)?;
    read(&mut open(&as_grey)?, Some(&palette))
}

fn open(bytes: &[u8]) -> Result<Decoder<'_>, Problem> {
    // The size is checked before any pixel is read; the default would stop at 256 MB of them.
    let mut limits = Limits::default();
    limits.decoding_buffer_size = limit::MAX_PIXELS.saturating_mul(size_of::<[f32; 4]>());
    limits.intermediate_buffer_size = limits.decoding_buffer_size;
    let mut decoder = Decoder::new(Cursor::new(bytes))?.with_limits(limits);
    for (starts, lengths) in
        [(Tag::StripOffsets, Tag::StripByteCounts), (Tag::TileOffsets, Tag::TileByteCounts)]
    {
        let starts: Vec<u64> = decoder.find_tag_unsigned_vec(starts)?.unwrap_or_default();
        let lengths: Vec<u64> = decoder.find_tag_unsigned_vec(lengths)?.unwrap_or_default();
        let mut ends =
            starts.iter().zip(lengths).map(|(start, length)| start.saturating_add(length));
        if ends.any(|end| end > bytes.len() as u64) {
            return Err(Problem::CutOff);
        }
    }
    Ok(decoder)
}

/// The decoder refuses palette pictures, but reads their indices if they are called grey.
fn relabelled_grey(bytes: &[u8], decoder: &mut Decoder) -> Option<Vec<u8>> {
    let encode = match decoder.byte_order() {
        ByteOrder::LittleEndian => u16::to_le_bytes,
        ByteOrder::BigEndian => u16::to_be_bytes,
    };
    let is_big_tiff = bytes[2..4] == encode(43);
    let (first_entry, entry_bytes, value_at) = if is_big_tiff { (8, 20, 12) } else { (2, 12, 8) };
    let mut copy = bytes.to_vec();
    let entry = copy
        .get_mut(decoder.ifd_pointer()?.0 as usize + first_entry..)?
        .chunks_exact_mut(entry_bytes)
        .find(|entry| entry[..2] == encode(Tag::PhotometricInterpretation.to_u16()))?;
    entry[value_at..][..2].copy_from_slice(&encode(PHOTOMETRIC_GREY));
    Some(copy)
}

fn read(decoder: &mut Decoder, palette: Option<&[u16]>) -> Result<Bitmap, Problem> {
    let (width, height) = decoder.dimensions()?;
    let size = limit::checked_size(width as usize, height as usize)?;
    let color = decoder.colortype()?;
    let (model, has_alpha, bits) = match (color, palette) {
        (ColorType::Gray(bits @ (1 | 2 | 4 | 8)), Some(_)) => (Model::Rgb, false, bits),
        (ColorType::Gray(bits @ (1 | 2 | 4 | 8 | 16 | 32)), None) => (Model::Grey, false, bits),
        (ColorType::Multiband { bit_depth: bits @ (8 | 16 | 32), num_samples: 2 }, None) => {
            (Model::Grey, true, bits)
        }
        (ColorType::RGB(bits @ (8 | 16 | 32)) | ColorType::YCbCr(bits @ 8), _) => {
            (Model::Rgb, false, bits)
        }
        (ColorType::RGBA(bits @ (8 | 16 | 32)), _) => (Model::Rgb, true, bits),
        (ColorType::CMYK(bits @ (8 | 16)), _) => (Model::Cmyk, false, bits),
        (ColorType::CMYKA(bits @ (8 | 16)), _) => (Model::Cmyk, true, bits),
        _ => return Err(Problem::unsupported(format!("TIFF samples of the kind {color:?}"))),
    };
    let extras: Vec<u16> = decoder.find_tag_unsigned_vec(Tag::ExtraSamples)?.unwrap_or_default();
    let alpha = match extras.first() {
        _ if !has_alpha => Alpha::None,
        Some(&ASSOCIATED_ALPHA) => Alpha::Premultiplied,
        _ => Alpha::Straight,
    };

    let mut buffer = DecodingResult::U8(Vec::new());
    let layout = decoder.read_image_to_buffer(&mut buffer)?;
    let channels = model.channels() + usize::from(has_alpha);
    let samples = match (buffer, palette) {
        (DecodingResult::U8(packed), Some(palette)) => {
            Samples::Narrow(looked_up(&unpacked(&packed, size, bits), palette, bits)?)
        }
        (DecodingResult::U8(packed), None) if bits < 8 => {
            let step = u8::MAX / ((1 << bits) - 1);
            Samples::Narrow(unpacked(&packed, size, bits).iter().map(|grey| grey * step).collect())
        }
        (DecodingResult::U8(samples), _) => {
            let mut samples = interleaved(samples, &layout, size, channels)?;
            if matches!(color, ColorType::YCbCr(_)) {
                samples
                    .as_chunks_mut()
                    .0
                    .iter_mut()
                    .for_each(|pixel| *pixel = ycbcr::to_rgb(*pixel));
            }
            Samples::Narrow(samples)
        }
        (DecodingResult::U16(samples), _) => {
            Samples::Wide(interleaved(samples, &layout, size, channels)?)
        }
        (DecodingResult::F32(samples), _) => {
            let whole = samples.iter().map(|share| (share * 65_535.0 + 0.5) as u16).collect();
            Samples::Wide(interleaved(whole, &layout, size, channels)?)
        }
        _ => {
            let kind = layout.sample_format;
            return Err(Problem::unsupported(format!("{bits}-bit TIFF samples of type {kind:?}")));
        }
    };
    let orientation = decoder.get_tag_unsigned(Tag::Orientation).ok();
    Ok(Bitmap {
        size,
        model,
        alpha,
        samples,
        icc_profile: icc_profile(decoder)?,
        orientation: orientation
            .and_then(Orientation::from_exif)
            .unwrap_or(Orientation::NoTransforms),
    })
}

/// Profiles often come last in the file, so a missing end shows here.
fn icc_profile(decoder: &mut Decoder) -> Result<Option<Vec<u8>>, Problem> {
    match decoder.get_tag_u8_vec(Tag::IccProfile) {
        Err(TiffError::IoError(error)) => Err(Problem::while_decoding(error)),
        profile => Ok(profile.ok()),
    }
}

/// One byte for each sample of `bits`. Each packed row starts on a byte.
fn unpacked(packed: &[u8], size: Size, bits: u8) -> Vec<u8> {
    let (bits, mask) = (usize::from(bits), u8::MAX >> (8 - bits));
    packed
        .chunks_exact((size.width * bits).div_ceil(8))
        .flat_map(|row| {
            (0..size.width).map(move |x| (row[x * bits / 8] >> (8 - bits - x * bits % 8)) & mask)
        })
        .collect()
}

/// A TIFF palette lists all reds, then all greens, then all blues, in 16 bits.
fn looked_up(indices: &[u8], palette: &[u16], bits: u8) -> Result<Vec<u8>, Problem> {
    let entries = 1 << bits;
    if palette.len() != 3 * entries {
        return Err(Problem::damaged("its palette has the wrong length"));
    }
    let color = |index: &u8| {
        [0, 1, 2].map(|channel| (palette[channel * entries + usize::from(*index)] >> 8) as u8)
    };
    Ok(indices.iter().flat_map(color).collect())
}

/// Weaves planes together, if the file has a plane for each channel.
fn interleaved<T: Copy>(
    samples: Vec<T>,
    layout: &BufferLayoutPreference,
    size: Size,
    channels: usize,
) -> Result<Vec<T>, Problem> {
    let (area, count) = (size.area(), size.area() * channels);
    match layout.planes {
        1 if samples.len() == count => Ok(samples),
        2.. if samples.len() >= count => {
            Ok((0..count).map(|at| samples[at % channels * area + at / channels]).collect())
        }
        _ => Err(Problem::unsupported("an unusual arrangement of TIFF channels")),
    }
}

impl From<TiffError> for Problem {
    fn from(error: TiffError) -> Self {
        match error {
            TiffError::IoError(error) => Self::while_decoding(error),
            TiffError::UnsupportedError(feature) => Self::unsupported(feature),
            _ => Self::damaged(error),
        }
    }
}
