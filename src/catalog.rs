//! `loopscape list` and `describe`: what there is to choose from.

use loopscape_engine::{
    effect::Registry,
    palette::BUILTIN_PALETTES,
    param::{Param, Params},
    scene::Common,
};
use loopscape_io::load::PRESETS;
use serde_json::json;

type Entries = Vec<(&'static str, &'static str)>;

/// The names and summaries of the presets, the effects and the palettes.
fn entries(registry: &Registry) -> [Entries; 3] {
    [
        PRESETS.iter().map(|preset| (preset.name, preset.summary())).collect(),
        registry.effects().iter().map(|effect| (effect.name, effect.summary)).collect(),
        BUILTIN_PALETTES.iter().map(|palette| (palette.name, palette.summary)).collect(),
    ]
}

pub fn list(registry: &Registry) -> String {
    let [presets, effects, palettes] = entries(registry).map(|entries| {
        entries.iter().map(|(name, summary)| format!("  {name:<17}{summary}\n")).collect::<String>()
    });
    format!(
        "Presets (loopscape render NAME):\n{presets}\nEffects (--add NAME, loopscape describe NAME):\n{effects}\n\
         Palettes (--set plasma.palette=NAME, loopscape palette NAME):\n{palettes}"
    )
}

pub fn list_json(registry: &Registry) -> serde_json::Value {
    let [presets, effects, palettes] = entries(registry).map(|entries| {
        entries
            .iter()
            .map(|(name, summary)| json!({"name": name, "summary": summary}))
            .collect::<Vec<_>>()
    });
    json!({"presets": presets, "effects": effects, "palettes": palettes})
}

pub fn describe(registry: &Registry, name: &str) -> anyhow::Result<String> {
    let effect = registry.find(name).map_err(anyhow::Error::msg)?;
    let [own, common] = [effect.params(), Common::declarations()]
        .map(|params| params.iter().map(entry).collect::<String>());
    Ok(format!("{}: {}\n\n{own}\nEvery layer also has:\n\n{common}", effect.name, effect.summary))
}

fn entry(param: &Param) -> String {
    let default = param.default.to_toml().map_or(String::new(), |value| format!(" = {value}"));
    let fields: String = param.fields().iter().map(entry).collect();
    let fields: String = fields.lines().map(|line| format!("    {line}\n")).collect();
    format!("  {}{default}  ({})\n      {}\n{fields}", param.name, param.kind, param.help)
}
