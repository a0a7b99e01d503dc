//! The source of an export's sound.

use std::ops::Range;

use loopscape_engine::audio::Soundscape;

/// The stretch of a mix that a file holds.
pub(super) struct Sound<'a> {
    pub soundscape: &'a Soundscape,
    /// Counted from time 0.
    pub samples: Range<u64>,
}

impl Sound<'_> {
    pub fn length(&self) -> u64 {
        self.samples.end - self.samples.start
    }

    /// Mixes from the file's `first`th sample. An encoder may also read on either side of the file,
    /// and hears there what a looping player would.
    pub fn mix(&self, first: i64, out: &mut [[f32; 2]]) {
        let first = self.samples.start as i64 + first;
        let before_time_0 = first.min(0).unsigned_abs();
        let (early, rest) = out.split_at_mut(out.len().min(before_time_0 as usize));
        if !early.is_empty() {
            let whole_periods_later = before_time_0.next_multiple_of(self.length()) - before_time_0;
            self.soundscape.mix(whole_periods_later, early);
        }
        self.soundscape.mix(first.max(0) as u64, rest);
    }
}
