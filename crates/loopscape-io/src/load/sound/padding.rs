//! The silence that an encoder adds at both ends, which would play as a gap in a loop.

/// Above the delay and the padding of the usual MP3 and AAC encoders.
const LONGEST_PADDING: usize = 3072;
/// Padding is not quite silent, because the codec's noise spreads into it.
const SILENT_SHARE_OF_PEAK: f32 = 0.03;

/// Which of the decoded samples are the sound.
#[derive(Clone, Copy)]
pub struct Extent {
    pub start: usize,
    /// May reach past the last sample.
    pub length: usize,
}

impl Extent {
    /// For a file that does not say: all but a short silence at either end.
    pub fn audible(channels: &[Vec<f32>]) -> Self {
        let samples = channels[0].len();
        let level =
            |at: usize| channels.iter().map(|channel| channel[at].abs()).fold(0.0, f32::max);
        let start = silence((0..samples).map(level));
        let padding = silence((start..samples).rev().map(level));
        Self { start, length: samples - start - padding }
    }

    pub fn trim(&self, channels: &mut [Vec<f32>]) {
        for channel in channels {
            channel.drain(..self.start.min(channel.len()));
            channel.truncate(self.length);
        }
    }
}

/// How many of the first `levels` are silent, beside the peak that follows.
fn silence(levels: impl Iterator<Item = f32> + Clone) -> usize {
    let peak = levels.clone().take(2 * LONGEST_PADDING).fold(0.0, f32::max);
    levels.take(LONGEST_PADDING).take_while(|&level| level < peak * SILENT_SHARE_OF_PEAK).count()
}
