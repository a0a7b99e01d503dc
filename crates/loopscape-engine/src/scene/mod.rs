//! The scene model: settings and a stack of layers, checked as they are read.

mod error;
mod layer;
mod read;
mod schema;
mod settings;
mod write;

use std::path::Path;

pub use error::{Origin, SceneError};
pub use layer::{Common, Layer};
pub use read::FORMAT_VERSION;
pub use schema::schema;
pub use settings::{SETTINGS, Setting, Settings};

use crate::{effect::Registry, suggest};

/// The most layers in a scene.
pub const MAX_LAYERS: usize = 100;

/// Everything that decides a frame, apart from the time.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Size, rate, loop, seed and background.
    pub settings: Settings,
    /// From the back to the front.
    layers: Vec<Layer>,
}

impl Scene {
    /// From the back to the front.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// Puts a layer of `effect` in front. Without a `name` it takes the effect's, or `snow-2` and so on.
    pub fn add(
        &mut self,
        registry: &Registry,
        effect: &str,
        name: Option<&str>,
        origin: Origin,
    ) -> Result<&mut Layer, SceneError> {
        let effect = registry.find(effect).map_err(|message| origin.error(message))?;
        if self.layers.len() == MAX_LAYERS {
            return Err(origin.error(format!("a scene has at most {MAX_LAYERS} layers")));
        }
        let is_free = |name: &str| self.layers.iter().all(|layer| layer.name() != name);
        let name = match name {
            Some(name) if name.is_empty() || name.contains('=') => {
                return Err(origin
                    .error(format!("`{name}` cannot name a layer; use some text without `=`")));
            }
            Some(name) if is_free(name) => name.to_owned(),
            Some(name) => {
                return Err(origin.error(format!("two layers are named `{name}`; rename one")));
            }
            None => {
                let numbered = (2..).map(|number| format!("{}-{number}", effect.name));
                std::iter::once(effect.name.to_owned())
                    .chain(numbered)
                    .find(|name| is_free(name))
                    .unwrap_or_default()
            }
        };
        Ok(self.layers.push_mut(Layer::new(name, effect, origin)))
    }

    /// Applies `LAYER.PARAM=VALUE`. A file name is taken as it stands.
    pub fn set(&mut self, assignment: &str, origin: Origin) -> Result<(), SceneError> {
        let parts = assignment
            .split_once('=')
            .and_then(|(key, value)| Some((key.trim().rsplit_once('.')?, value)));
        let ((name, param), value) =
            parts.ok_or_else(|| origin.error("write LAYER.PARAM=VALUE, such as snow.count=500"))?;
        let index = self.position(name).map_err(|message| origin.error(message))?;
        self.layers[index].set(param, &value.into(), Path::new(""), origin)
    }

    /// The index of the layer called `name`, or the remedy.
    pub fn position(&self, name: &str) -> Result<usize, String> {
        self.layers.iter().position(|layer| layer.name() == name).ok_or_else(|| {
            format!(
                "the scene has no layer `{name}`; {}",
                suggest::remedy(name, self.layers.iter().map(Layer::name))
            )
        })
    }

    /// The layer at `index`, to change.
    pub fn layer_mut(&mut self, index: usize) -> &mut Layer {
        &mut self.layers[index]
    }

    /// Every file that a layer names.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.layers
            .iter()
            .flat_map(|layer| layer.values().iter().filter_map(|(_, value)| value.file()))
    }
}
