//! Tells what a file is from its first bytes.

use std::path::Path;

use super::error::Problem;

const READABLE_EXTENSIONS: &[&str] = &[
    "apng", "bmp", "dib", "gif", "jfif", "jpe", "jpeg", "jpg", "mpo", "png", "svg", "svgz", "tif",
    "tiff", "webp",
];
const FOREIGN_EXTENSIONS: &[&str] = &[
    "ai", "avif", "dds", "eps", "exr", "hdr", "heic", "heif", "hif", "ico", "j2k", "jp2", "jxl",
    "kra", "ora", "pam", "pbm", "pcx", "pdf", "pgm", "pnm", "ppm", "psb", "psd", "qoi", "tga",
    "xcf",
];
const RAW_EXTENSIONS: &[&str] = &[
    "3fr", "arw", "cr2", "cr3", "crw", "dng", "erf", "iiq", "kdc", "mrw", "nef", "nrw", "orf",
    "pef", "raf", "raw", "rw2", "rwl", "sr2", "srw", "x3f",
];

/// Whether `path` is named like a picture, in any letter case. That includes kinds that cannot be
/// read, such as HEIC, so that opening them explains what to do.
pub fn has_picture_extension(path: &Path) -> bool {
    [READABLE_EXTENSIONS, FOREIGN_EXTENSIONS, RAW_EXTENSIONS]
        .iter()
        .any(|extensions| has_extension(path, extensions))
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| extensions.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Jpeg,
    Png,
    WebP,
    Gif,
    Bmp,
    Tiff,
    Svg,
    Svgz,
}

impl Format {
    /// As much of a file as [`Self::recognise`] needs.
    pub(super) const HEAD_BYTES: usize = 4096;

    pub(super) fn recognise(bytes: &[u8], path: &Path) -> Result<Self, Problem> {
        let head = Head(&bytes[..bytes.len().min(Self::HEAD_BYTES)]);
        if bytes.is_empty() {
            return Err(Problem::Empty);
        }
        // Most RAW files are TIFFs whose first picture is a thumbnail, so their name must count.
        let named_raw = has_extension(path, RAW_EXTENSIONS);
        match head.readable() {
            Some(Self::Tiff) if named_raw || head.has(8, b"CR\x02") => Err(CAMERA_RAW),
            Some(format) => Ok(format),
            None if named_raw => Err(head.foreign().unwrap_or(CAMERA_RAW)),
            None => Err(head.foreign().unwrap_or(Problem::Unrecognised)),
        }
    }
}

const fn foreign(what: &'static str, remedy: &'static str) -> Problem {
    Problem::Foreign { what, remedy }
}

const CONVERT: &str = "convert it to JPEG or PNG, for example with `magick INPUT picture.png`";
const EXPORT: &str = "export it as PNG or JPEG from the program that made it";
pub(super) const CAMERA_RAW: Problem =
    foreign("a camera RAW file", "develop it in a photo editor and export a JPEG or TIFF");
const HEIC: Problem = foreign(
    "a HEIC photo",
    "export it as JPEG from your photo app, or convert it with `magick INPUT picture.jpg`",
);
const VIDEO: Problem = foreign(
    "a video or a sound",
    "to use a frame of a video, save it with `ffmpeg -i INPUT -frames:v 1 frame.png`",
);

/// The first bytes of a file.
struct Head<'a>(&'a [u8]);

impl Head<'_> {
    fn has(&self, offset: usize, signature: &[u8]) -> bool {
        self.0.get(offset..).is_some_and(|rest| rest.starts_with(signature))
    }

    fn starts(&self, signatures: &[&[u8]]) -> bool {
        signatures.iter().any(|signature| self.has(0, signature))
    }

    /// The text from its first `<`, in lower case, if nothing but white space comes before.
    fn markup(&self) -> Option<Vec<u8>> {
        let text = self.0.strip_prefix("\u{feff}".as_bytes()).unwrap_or(self.0).trim_ascii_start();
        text.starts_with(b"<").then(|| text.to_ascii_lowercase())
    }

    fn is_web_page(&self) -> bool {
        self.markup()
            .is_some_and(|text| text.starts_with(b"<!doctype html") || text.starts_with(b"<html"))
    }

    fn readable(&self) -> Option<Format> {
        Some(match self.0 {
            [0xff, 0xd8, ..] => Format::Jpeg,
            [0x89, b'P', b'N', b'G', ..] => Format::Png,
            [b'G', b'I', b'F', b'8', ..] => Format::Gif,
            // Text may start with "BM" too, but the info header's length is a small number.
            [b'B', b'M', ..] if self.0.len() < 18 || self.has(15, &[0; 3]) => Format::Bmp,
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Format::Tiff,
            [0x1f, 0x8b, ..] => Format::Svgz,
            _ if self.has(0, b"RIFF") && self.has(8, b"WEBP") => Format::WebP,
            _ if self.markup().is_some() && !self.is_web_page() => Format::Svg,
            _ => return None,
        })
    }

    fn foreign(&self) -> Option<Problem> {
        Some(if self.has(4, b"ftyp") {
            self.iso_media()
        } else if self.starts(&[b"\xff\x0a", b"\0\0\0\x0cJXL "]) {
            foreign("a JPEG XL picture", "convert it, for example with `djxl INPUT picture.png`")
        } else if self.starts(&[b"\xff\x4f\xff\x51", b"\0\0\0\x0cjP  "]) {
            foreign("a JPEG 2000 picture", CONVERT)
        } else if self.starts(&[b"8BPS"]) {
            foreign("a Photoshop (PSD) document", EXPORT)
        } else if self.starts(&[b"gimp xcf"]) {
            foreign("a GIMP document", EXPORT)
        } else if self.starts(&[b"%PDF"]) {
            foreign("a PDF document", "save a page as PNG, for example with `pdftoppm -png`")
        } else if self.starts(&[b"%!PS", b"\xc5\xd0\xd3\xc6"]) {
            foreign("a PostScript drawing", "export it as SVG or PNG from a drawing program")
        } else if self.starts(&[b"\x76\x2f\x31\x01", b"#?RADIANCE"]) {
            foreign("a high-dynamic-range (EXR or HDR) picture", CONVERT)
        } else if self.starts(&[b"FUJIFILMCCD-RAW", b"IIRO", b"IIRS", b"MMOR", b"IIU\0", b"FOVb"]) {
            CAMERA_RAW
        } else if self.starts(&[b"\x1a\x45\xdf\xa3", b"OggS", b"FLV\x01", b"\0\0\x01\xba"])
            || self.has(8, b"AVI ")
            || self.has(8, b"WAVE")
            || self.has(4, b"moov")
        {
            VIDEO
        } else if self.is_web_page() {
            foreign("a web page", "open it in a browser and save the picture itself")
        } else if self.starts(&[b"version https://git-lfs"]) {
            foreign("a Git LFS pointer", "fetch the picture with `git lfs pull`")
        } else {
            return None;
        })
    }

    /// HEIC, AVIF, CR3 and MP4 share one container, and differ in the brands that its first box lists.
    fn iso_media(&self) -> Problem {
        let end = usize::from(self.0[3]).min(self.0.len());
        let lists = |brands: &[&[u8; 4]]| {
            (8..end).step_by(4).any(|offset| brands.iter().any(|brand| self.has(offset, *brand)))
        };
        if lists(&[b"avif", b"avis"]) {
            foreign("an AVIF picture", CONVERT)
        } else if lists(&[b"heic", b"heix", b"hevc", b"mif1", b"msf1"]) {
            HEIC
        } else if lists(&[b"crx "]) {
            CAMERA_RAW
        } else {
            VIDEO
        }
    }
}
