//! Key frames that do not show.
//!
//! A key frame is coded afresh, so its errors are unrelated to those of the frame before, and fine
//! detail jumps. The wrap of a loop is such a place. Both sides are therefore coded almost without
//! loss, and the quantiser falls to that by a step a frame, so that the approach is no jump either.

use crate::export::span::Span;

/// The longest wait for a key frame, which is what a seek may have to decode.
const LONGEST_INTERVAL_SECONDS: f64 = 30.0;

/// H.264 quantisers: 6 less halves the error.
#[derive(Clone, Copy)]
pub struct Quantisers {
    /// For most frames.
    pub usual: u8,
    /// For a key frame and the frame before it.
    pub fine: u8,
}

/// Divides a file into even runs of frames, each of which begins with a key frame.
pub struct KeyFrames {
    /// The frames in a run. The last may be shorter.
    pub interval: u64,
    frames: u64,
    quantisers: Quantisers,
}

impl KeyFrames {
    /// Runs grow longer if there would be more than `most_runs`.
    pub fn new(span: &Span, quantisers: Quantisers, most_runs: u64) -> Self {
        let frames = span.count();
        let longest = (LONGEST_INTERVAL_SECONDS * span.fps.per_second()).ceil() as u64;
        let runs = frames.div_ceil(longest).min(most_runs);
        Self { interval: frames.div_ceil(runs), frames, quantisers }
    }

    pub fn is_key(&self, index: u64) -> bool {
        index.is_multiple_of(self.interval)
    }

    /// The quantiser for the file's `index`th frame.
    pub fn quantiser(&self, index: u64) -> u8 {
        let Quantisers { usual, fine } = self.quantisers;
        let next_key = (index + 1).next_multiple_of(self.interval).min(self.frames);
        let steps = if self.is_key(index) { 0 } else { next_key - 1 - index };
        (u64::from(fine) + steps).min(usual.into()) as u8
    }

    /// Each frame whose quantiser is finer than usual, with that quantiser.
    pub fn refined(&self) -> impl Iterator<Item = (u64, u8)> {
        let approach = u64::from(self.quantisers.usual - self.quantisers.fine);
        let keys = (0..self.frames).step_by(self.interval as usize);
        keys.flat_map(move |key| {
            let end = (key + self.interval).min(self.frames);
            [key].into_iter().chain(end.saturating_sub(approach).max(key + 1)..end)
        })
        .map(|index| (index, self.quantiser(index)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quantiser_falls_toward_each_key_frame_and_the_wrap() {
        let key_frames =
            KeyFrames { interval: 7, frames: 10, quantisers: Quantisers { usual: 9, fine: 6 } };
        let expected = [6, 9, 9, 9, 8, 7, 6, 6, 7, 6];
        assert!((0..10).map(|index| key_frames.quantiser(index)).eq(expected));
        assert!(key_frames.refined().eq((0..).zip(expected).filter(|&(_, step)| step < 9)));
    }
}
