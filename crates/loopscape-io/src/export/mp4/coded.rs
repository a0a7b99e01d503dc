//! What the encoders give.

use mp4_atom::Avcc;

use crate::export::error::Result;

/// What a decoder must know first.
#[derive(Clone)]
pub struct Setup {
    pub parameter_sets: Avcc,
    /// How many frames the showing lags the decoding, to make room for B-frames.
    pub reorder_delay: u8,
}

/// A compressed frame, or a packet of sound. They come in the order of decoding.
#[derive(Clone, Copy)]
pub struct CodedFrame<'a> {
    /// For video, NAL units, each after its length.
    pub bytes: &'a [u8],
    pub is_key: bool,
    /// How many frames after its decoding it is shown.
    pub wait: u8,
}

pub type FrameSink<'a> = &'a mut (dyn FnMut(&Setup, CodedFrame) -> Result<()> + Send);
