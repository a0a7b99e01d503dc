//! Where key frames go.

use crate::export::span::Span;

pub struct KeyFrames {
    pub interval: u64,
}

impl KeyFrames {
    pub fn new(span: &Span) -> Self {
        let frames = span.count();
        let most = (30.0 * span.fps.per_second()) as u64;
        Self { interval: frames.div_ceil(frames.div_ceil(most)) }
    }
}
