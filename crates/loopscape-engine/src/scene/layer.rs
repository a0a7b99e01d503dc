//! One layer: an effect, a name and values.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use super::{Origin, SceneError};
use crate::{
    canvas::Blend,
    effect::{EffectType, Fault},
    geometry::Region,
    param::{MaskSource, Params, Value, Values, choice, mask, region, share, toggle},
};

crate::params! {
    /// The parameters that every layer has.
    pub struct Common {
        /// How much the layer shows.
        opacity: f64 = share(1.0),
        /// How its colours join those beneath.
        blend: Blend = choice(Blend::Normal),
        /// The rectangle that it is confined to.
        rect: Region = region(Region::WHOLE),
        /// Where it shows: the white of a picture, the opaque part of a cut-out, or a still layer's shape.
        mask: Option<MaskSource> = mask(),
        /// Whether it is drawn. A hidden layer can still be another's mask.
        visible: bool = toggle(true),
    }
}

impl Common {
    /// Whether the effect is painted as it is: not faded, masked or blended in another way.
    pub fn is_direct(&self) -> bool {
        self.opacity == 1.0 && self.blend == Blend::Normal && self.mask.is_none()
    }
}

/// An effect with its values.
#[derive(Clone, Debug)]
pub struct Layer {
    name: String,
    effect: EffectType,
    values: Values,
    origin: Origin,
    value_origins: HashMap<&'static str, Origin>,
}

impl Layer {
    pub(super) fn new(name: String, effect: EffectType, origin: Origin) -> Self {
        let values = Values::new([effect.params(), Common::declarations()].concat());
        Self { name, effect, values, origin, value_origins: HashMap::new() }
    }

    /// Its name, which no other layer of the scene has.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it draws.
    pub fn effect(&self) -> &EffectType {
        &self.effect
    }

    /// The effect's parameters, then the common ones.
    pub fn values(&self) -> &Values {
        &self.values
    }

    /// The parameters that every layer has.
    pub fn common(&self) -> Common {
        Common::read(&self.values)
    }

    /// Checks `input` and gives it to `param`. File names are taken from `folder`.
    pub fn set(
        &mut self,
        param: &str,
        input: &toml::Value,
        folder: &Path,
        origin: Origin,
    ) -> Result<(), SceneError> {
        let unknown = |remedy| {
            origin.error(format!("`{}` has no parameter `{param}`; {remedy}", self.effect.name))
        };
        let (param, value) = self.values.entry(param).map_err(unknown)?;
        let refused = |remedy| {
            origin.error(format!("{}.{} cannot be {input}; {remedy}", self.name, param.name))
        };
        *value = param.parse(input, folder).map_err(refused)?;
        self.value_origins.insert(param.name, origin);
        Ok(())
    }

    /// Gives `param` a file whose name need not be text.
    pub fn set_file(
        &mut self,
        param: &str,
        path: PathBuf,
        origin: Origin,
    ) -> Result<(), SceneError> {
        self.set(param, &"file".into(), Path::new(""), origin)?;
        if let Ok((_, Value::File(file))) = self.values.entry(param) {
            *file = path;
        }
        Ok(())
    }

    /// `fault` as a mistake at the place where its parameter was set.
    pub(crate) fn blame(&self, fault: Fault) -> SceneError {
        let origin = self.value_origins.get(fault.param).unwrap_or(&self.origin);
        origin.error(format!("{}.{}: {}", self.name, fault.param, fault.message))
    }
}
