//! The real program: its commands, its outputs and its failures.

mod commands;
mod formats;
mod mp4;
mod palettes;
mod refusals;
mod studio;
#[cfg(unix)]
mod unix_failures;
#[cfg(unix)]
mod unix_files;
