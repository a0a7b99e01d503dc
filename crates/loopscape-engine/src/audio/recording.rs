//! A decoded sound.

/// One or two channels of samples from -1 to 1, at any rate.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    rate: u32,
    channels: Vec<Vec<f32>>,
}

impl Recording {
    /// The least and the most samples a second.
    pub const RATES: std::ops::RangeInclusive<u32> = 1000..=768_000;

    /// A recording, or why these samples are none.
    pub fn new(rate: u32, channels: Vec<Vec<f32>>) -> Result<Self, String> {
        if !Self::RATES.contains(&rate) {
            return Err(format!("its rate is {rate} Hz; convert it to 48000 Hz"));
        }
        if !(1..=2).contains(&channels.len())
            || channels.iter().any(|channel| channel.len() != channels[0].len())
        {
            return Err(format!(
                "it has {} channels; convert it to mono or stereo",
                channels.len()
            ));
        }
        if channels[0].is_empty() {
            return Err("it holds no sound; export it again".into());
        }
        // Far above any real level, and far below where sums would overflow.
        if !channels.iter().flatten().fold(true, |sane, sample| sane & (sample.abs() <= 1e6)) {
            return Err("some of its samples are not numbers; export it again".into());
        }
        Ok(Self { rate, channels })
    }

    /// Samples a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// One for mono; or left, then right. They are of one length, and never empty.
    pub fn channels(&self) -> &[Vec<f32>] {
        &self.channels
    }

    /// Samples in each channel.
    pub fn samples(&self) -> usize {
        self.channels[0].len()
    }
}
