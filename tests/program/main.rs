//! The real program: its commands, its outputs and its failures.

mod commands;
mod formats;
mod long_files;
mod loudness;
mod mp4;
mod palettes;
mod refusals;
mod sound;
mod studio;
#[cfg(unix)]
mod unix_failures;
#[cfg(unix)]
mod unix_files;
