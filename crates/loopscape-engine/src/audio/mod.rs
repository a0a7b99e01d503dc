//! Sound.

mod recording;
pub mod synth;

pub use recording::Recording;

/// Samples a second in each of the mix's two channels.
pub const SAMPLE_RATE: u32 = 48_000;
