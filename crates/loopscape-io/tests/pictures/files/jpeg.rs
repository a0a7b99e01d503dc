//! JPEGs whose 8x8 blocks are flat. With a quantiser of 8, those lose nothing.

pub struct Jpeg {
    width: u16,
    height: u16,
    /// For each component, its blocks in a unit: across in the high four bits, down in the low.
    sampling: Vec<u8>,
    metadata: Vec<u8>,
}

pub fn segment(marker: u8, body: &[u8]) -> Vec<u8> {
    [&[0xff, marker], &(body.len() as u16 + 2).to_be_bytes(), body].concat()
}

impl Jpeg {
    pub fn new(width: u16, height: u16, sampling: &[u8]) -> Self {
        Self { width, height, sampling: sampling.to_vec(), metadata: Vec::new() }
    }

    pub fn with(mut self, marker: u8, body: &[&[u8]]) -> Self {
        self.metadata.extend(segment(marker, &body.concat()));
        self
    }

    /// In two segments, as large profiles are.
    pub fn with_profile(self, profile: &[u8]) -> Self {
        let (first, second) = profile.split_at(profile.len() / 2);
        self.with(0xe2, &[b"ICC_PROFILE\0\x01\x02", first])
            .with(0xe2, &[b"ICC_PROFILE\0\x02\x02", second])
    }

    /// Transform 0 is RGB or CMYK, and 2 is YCCK.
    pub fn adobe(self, transform: u8) -> Self {
        self.with(0xee, &[b"Adobe\0\x64\0\0\0\0", &[transform]])
    }

    /// `value` gives the sample of a component in the block at a column and a row.
    pub fn baseline(&self, value: impl Fn(usize, u32, u32) -> u8) -> Vec<u8> {
        [self.header(0xc0), self.scan([0, 63, 0], value), vec![0xff, 0xd9]].concat()
    }

    /// The high bits of each block's mean, then the lowest, then each component's detail.
    pub fn progressive(&self, value: impl Fn(usize, u32, u32) -> u8) -> Vec<u8> {
        let means = [self.scan([0, 0, 0x01], &value), self.scan([0, 0, 0x10], &value)];
        let details = Vec::from_iter((0..self.sampling.len()).flat_map(|at| self.no_detail(at)));
        [self.header(0xc2), means.concat(), details, vec![0xff, 0xd9]].concat()
    }

    /// A scan that ends each block of `component` at once.
    fn no_detail(&self, component: usize) -> Vec<u8> {
        let blocks = |length: u16, shift: u8| {
            let factor = |at: usize| usize::from(self.sampling[at] >> shift & 15);
            (usize::from(length) * factor(component)).div_ceil(8 * factor(0))
        };
        let bits = blocks(self.width, 4) * blocks(self.height, 0);
        let mut scan = segment(0xda, &[1, component as u8 + 1, 0, 1, 63, 0]);
        scan.extend(vec![0; bits / 8]);
        scan.extend((bits % 8 > 0).then_some(0xff >> (bits % 8)));
        scan
    }

    pub fn header(&self, kind: u8) -> Vec<u8> {
        let mut frame = [&[8][..], &self.height.to_be_bytes(), &self.width.to_be_bytes()].concat();
        frame.push(self.sampling.len() as u8);
        frame.extend((1..).zip(&self.sampling).flat_map(|(id, &sampling)| [id, sampling, 0]));
        // A difference's length in bits is coded as itself in four bits; "end of block" is one 0.
        let lengths = [&[0x00, 0, 0, 0, 12][..], &[0; 12], &Vec::from_iter(0..12)].concat();
        let end_of_block = [&[0x10, 1][..], &[0; 16]].concat();
        [
            vec![0xff, 0xd8],
            self.metadata.clone(),
            segment(0xdb, &[&[0][..], &[8; 64]].concat()),
            segment(kind, &frame),
            segment(0xc4, &lengths),
            segment(0xc4, &end_of_block),
        ]
        .concat()
    }

    /// Each block as (component, column, row), in the order of a scan.
    fn blocks(&self) -> Vec<(usize, u32, u32)> {
        let factors = |sampling: u8| (u32::from(sampling >> 4), u32::from(sampling & 15));
        let (most_across, most_down) = factors(self.sampling[0]);
        let mut blocks = Vec::new();
        for row in 0..u32::from(self.height).div_ceil(8 * most_down) {
            for column in 0..u32::from(self.width).div_ceil(8 * most_across) {
                for (component, &sampling) in self.sampling.iter().enumerate() {
                    let (across, down) = factors(sampling);
                    let block =
                        |at| (component, column * across + at % across, row * down + at / across);
                    blocks.extend((0..across * down).map(block));
                }
            }
        }
        blocks
    }

    fn scan(&self, band: [u8; 3], value: impl Fn(usize, u32, u32) -> u8) -> Vec<u8> {
        let [_, last_coefficient, approximation] = band;
        let mut bits = Vec::new();
        let mut put = |code: i32, length: u32| {
            bits.extend((0..length).rev().map(|at| (code >> at) as u8 & 1))
        };
        let mut previous = [0; 4];
        for (component, column, row) in self.blocks() {
            let mean = (i32::from(value(component, column, row)) - 128) >> (approximation & 15);
            if approximation >= 0x10 {
                put(mean, 1);
                continue;
            }
            let difference = mean - std::mem::replace(&mut previous[component], mean);
            let length = 32 - difference.abs().leading_zeros();
            put(length as i32, 4);
            put(difference - i32::from(difference < 0), length);
            put(0, u32::from(last_coefficient > 0));
        }
        bits.resize(bits.len().next_multiple_of(8), 1);

        let count = self.sampling.len() as u8;
        let components = Vec::from_iter((1..=count).flat_map(|id| [id, 0]));
        let mut scan = segment(0xda, &[&[count][..], &components, &band].concat());
        for byte in bits.chunks(8).map(|bits| bits.iter().fold(0, |byte, bit| byte << 1 | bit)) {
            scan.push(byte);
            scan.extend((byte == 0xff).then_some(0));
        }
        scan
    }
}
