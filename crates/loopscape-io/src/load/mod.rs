//! Reads scenes and the files that they name.

pub mod picture;
