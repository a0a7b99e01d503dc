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
    "dusk", "Midnight blue through violet and rose to peach",
    "#06051a, #151144 18%, #311e78 37%, #662b9b 55%, #ad3b9e 70%, #ee6489 82%, #ffa07e 92%, #ffdcb0";
    "ocean", "The deep sea through blue and turquoise to foam",
    "#020814, #041c3d, #063a6b, #08649a, #1295b8, #45c6cb, #a5ecdf, #f2fff8";
    "aurora", "Night through indigo and teal to a pale green",
    "#06041a, #1b1050, #22308c, #16649f, #109b9c, #3ccf94, #b4f2a8, #f4ffe0";
    "nebula", "Dark enough for stars or a title: black, navy, plum and a dusty rose",
    "#010108, #040518 20%, #0b0f33 38%, #1c1650 54%, #3f1c66 69%, #732a72 83%, #b04f7c 94%, #d98a8c";
    "amber", "Dark bronze through gold to champagne",
    "#0a0502, #261305, #52290a, #8a4e12, #c4841f, #eab648, #fae092, #fffae3";
    "ruby", "Wine and crimson to a pale blush",
    "#0d0106, #2e0311, #5c051c, #930b26, #c91d35, #ef5053, #ff9c8c, #ffe3d8";
    "jade", "Forest shade through emerald to mint",
    "#010b09, #03231c, #054232, #0a6947, #1c955d, #57c07e, #a9e4ab, #f0fbdf";
    "ice", "Slate through glacier blue to white",
    "#070d1c, #16264a, #2c4a7c, #4f78ab, #7fa9d2, #b0d3ea, #dbf0f8, #ffffff";
    "neon", "Black through electric blue and magenta to cyan",
    "#03010f, #10065a, #3a0fc0, #8f17e8, #ee2fc4, #b58cff, #4fe3ff, #dcffff";
    "pearl", "Pale and iridescent: periwinkle, lilac, pink, cream and mint",
    "#6f7fd6, #93a0ec, #bfaef2, #ecb8e6, #ffcfd2, #ffe9d0, #e6f9ec, #ffffff";
    "steel", "Graphite to silver",
    "#050608, #15181e, #2b313b, #4a5360, #737e8c, #a3adb9, #d3d9e0, #ffffff";
    "mist", "White that fades in from nothing, to lay over a picture",
    "#c8d8f000, #c8d8f008 25%, #d6e2f438 55%, #e8eff988 80%, #ffffffd0";
    "spectrum", "Every hue, ending as it begins",
    "#3b1e8f, #1f6fe0, #19c2d6, #5fe0a0, #f7ec7a, #ffa24a, #f7506e, #b02aa6, #3b1e8f";
    "vga", "31 colours from blue through red to yellow, for flat bands with no interpolation",
    "#000041, #000859, #000c75, #00148e, #0018aa, #0020c3, #1418cf, #2814db, #380ce7, #4d08f3, \
     #6100ff, #7900ef, #9600df, #ae00d3, #cb00c3, #e300b2, #e71096, #ef2079, #f33059, #fb413c, \
     #ff5120, #ff6918, #ff7d14, #ff960c, #ffaa08, #ffc300, #ffcf24, #ffdb49, #ffe769, #fff38e, \
     #ffffb2";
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
