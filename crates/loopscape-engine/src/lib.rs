//! Loopscape's engine.

#![forbid(unsafe_code)]

pub mod assets;
pub mod canvas;
pub mod geometry;
pub mod time;
