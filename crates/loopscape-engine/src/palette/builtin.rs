//! The built-in palettes. Most run from dark to light, so that any of them can colour a flame.

use super::{Palette, css};

/// A palette that has a name.
#[derive(Clone, Copy, Debug)]
pub struct BuiltinPalette {
    /// What a scene calls it.
    pub name: &'static str,
    /// One line on how it looks.
    pub summary: &'static str,
    stops: &'static str,
}

macro_rules! palettes {
    ($($name:literal, $summary:literal, $stops:literal;)*) => {
        &[$(BuiltinPalette { name: $name, summary: $summary, stops: $stops }),*]
    };
}

/// Every built-in palette.
pub const BUILTIN_PALETTES: &[BuiltinPalette] = palettes![
    "fire", "A wood flame: black, deep red, orange, yellow and nearly white",
    "#000000, #2a0400 10%, #7c1402 24%, #cf3f05 40%, #f97c12 56%, #ffb534 72%, #ffe27d 87%, #fffbe6";
    "gas", "A gas flame: black, deep blue, azure and nearly white",
    "#000000, #04062e 12%, #0c1a8a 30%, #1447e0 50%, #2b8cff 68%, #7fd0ff 85%, #eefbff";
];

impl BuiltinPalette {
    /// The palette called `name`, in any letter case.
    pub fn find(name: &str) -> Option<Self> {
        BUILTIN_PALETTES.iter().find(|builtin| builtin.name.eq_ignore_ascii_case(name)).copied()
    }

    /// Its colours.
    pub fn palette(self) -> Palette {
        css::parse(self.stops).expect("built-in palettes are tested")
    }
}
