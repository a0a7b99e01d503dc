//! The built-in sounds, worked out from models of what makes them.

use fearless_simd::Level;

use super::Recording;
use crate::hash::Key;

/// A sound that a scene names as `builtin:NAME`.
#[derive(Clone, Copy, Debug)]
pub struct BuiltinSound {
    /// What follows `builtin:`.
    pub name: &'static str,
    /// One line on what it is.
    pub summary: &'static str,
    /// Whether it is a set of short calls, and not one long bed.
    pub is_event: bool,
    /// A bed that joins itself, or the calls to pick from.
    pub make: fn(Key, Level) -> Vec<Recording>,
}

/// Every built-in sound.
pub const BUILTIN_SOUNDS: &[BuiltinSound] = &[];
