//! Writing a scene as TOML that explains itself.

use std::path::{Path, PathBuf};

use super::{FORMAT_VERSION, Layer, SETTINGS, Scene};
use crate::param::{AUTO, Param};

impl Scene {
    /// The scene with every parameter and its help; those at their defaults are commented out.
    /// `relocate` gives the name to write for each file.
    pub fn to_commented_toml(&self, relocate: impl Fn(&Path) -> PathBuf) -> String {
        let mut text = format!(
            "# A Loopscape scene. Layers go from the back to the front.\n\
             # A line such as `# opacity = 1.0` shows a default: remove the # to change it.\n\n\
             version = {FORMAT_VERSION}\n"
        );
        for setting in &SETTINGS {
            text += &format!(
                "\n# {}\n{} = {}\n",
                setting.help,
                setting.name,
                (setting.get)(&self.settings)
            );
        }
        for layer in self.layers() {
            text += &layer_text(layer, &relocate);
        }
        text
    }
}

fn layer_text(layer: &Layer, relocate: &impl Fn(&Path) -> PathBuf) -> String {
    let effect = layer.effect();
    let mut text = format!("\n\n# {}.\n[[layer]]\neffect = \"{}\"\n", effect.summary, effect.name);
    if layer.name() != effect.name {
        text += &format!("name = {}\n", toml::Value::from(layer.name()));
    }
    for (param, value) in layer.values().iter() {
        let literal = value.relocated(relocate).to_toml().unwrap_or_else(|| unset(param));
        let mark = if *value == param.default { "# " } else { "" };
        text += &format!(
            "\n# {} Takes {}.\n{mark}{} = {literal}\n",
            param.help, param.kind, param.name
        );
    }
    text
}

/// How a scene leaves `param` unset.
fn unset(param: &Param) -> toml::Value {
    if param.is_automatic() { AUTO } else { "" }.into()
}
