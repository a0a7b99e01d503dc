//! Loopscape's files: [`load`] reads scenes and pictures, and [`export`] writes frames.

pub mod export;
pub mod load;
