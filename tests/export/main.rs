//! `loopscape render`'s outputs, through the real program.

mod formats;
mod mp4;
mod refusals;
mod studio;
#[cfg(unix)]
mod unix_failures;
#[cfg(unix)]
mod unix_files;
