//! Uncompressed big-endian TIFFs, with the pixels first and the tags' values last.

use std::collections::BTreeMap;

pub const WHITE_IS_ZERO: u16 = 0;
pub const GREY: u16 = 1;
pub const RGB: u16 = 2;
pub const PALETTE: u16 = 3;
pub const CMYK: u16 = 5;
pub const YCBCR: u16 = 6;

pub const ORIENTATION: u16 = 274;
pub const PLANAR: u16 = 284;
pub const COLOR_MAP: u16 = 320;
pub const EXTRA_SAMPLES: u16 = 338;
pub const SUBSAMPLING: u16 = 530;
pub const DNG_VERSION: u16 = 50_706;

const SHORT: u16 = 3;
const UNDEFINED: u16 = 7;

/// Each tag's type, count and bytes.
pub struct Tiff(BTreeMap<u16, (u16, usize, Vec<u8>)>);

impl Tiff {
    pub fn new(width: u16, height: u16, photometric: u16, bits: &[u16]) -> Self {
        Self(BTreeMap::new())
            .with(256, &[width])
            .with(257, &[height])
            .with(258, bits)
            .with(262, &[photometric])
            .with(277, &[bits.len() as u16])
    }

    pub fn with(mut self, tag: u16, values: &[u16]) -> Self {
        let bytes = values.iter().flat_map(|value| value.to_be_bytes()).collect();
        self.0.insert(tag, (SHORT, values.len(), bytes));
        self
    }

    pub fn with_profile(mut self, profile: &[u8]) -> Self {
        self.0.insert(34_675, (UNDEFINED, profile.len(), profile.to_vec()));
        self
    }

    pub fn file(self, pixels: &[u8]) -> Vec<u8> {
        self.file_of_strips(pixels, 1)
    }

    pub fn file_of_strips(self, pixels: &[u8], strips: usize) -> Vec<u8> {
        let length = (pixels.len() / strips) as u16;
        let starts = Vec::from_iter((0..strips as u16).map(|strip| 8 + strip * length));
        let tags = self.with(273, &starts).with(279, &vec![length; strips]).0;
        let mut file = [b"MM\0*", &(8 + pixels.len() as u32).to_be_bytes(), pixels].concat();
        file.extend((tags.len() as u16).to_be_bytes());
        let (values_at, mut values) = (file.len() + tags.len() * 12 + 4, Vec::new());
        for (tag, (kind, count, mut bytes)) in tags {
            file.extend([tag.to_be_bytes(), kind.to_be_bytes()].concat());
            file.extend((count as u32).to_be_bytes());
            if bytes.len() > 4 {
                file.extend(((values_at + values.len()) as u32).to_be_bytes());
                values.extend(bytes);
            } else {
                bytes.resize(4, 0);
                file.extend(bytes);
            }
        }
        [file, vec![0; 4], values].concat()
    }
}
