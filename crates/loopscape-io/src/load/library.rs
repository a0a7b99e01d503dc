//! The engine's assets, from files and from what is built in.

use std::{
    borrow::Cow,
    cell::RefCell,
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use loopscape_engine::{
    assets::{Assets, BUILTIN_PREFIX, Picture},
    palette::Palette,
    suggest,
};

use super::{palette, picture, text};

const BUILTIN_PICTURES: &[(&str, &[u8])] = &[
    ("builtin:lake", include_bytes!("../../assets/lake.jpg")),
    ("builtin:hearth", include_bytes!("../../assets/hearth.jpg")),
    ("builtin:logs", include_bytes!("../../assets/logs.webp")),
];

const BUILTIN_FONTS: &[(&str, &[u8])] =
    &[("builtin:sans", include_bytes!("../../assets/sans.otf"))];
/// Twice the largest collections of Chinese, Japanese and Korean.
const MAX_FONT_MEGABYTES: u64 = 256;

/// Reads each picture once, and keeps it.
#[derive(Default)]
pub struct Library {
    pictures: RefCell<HashMap<PathBuf, Arc<dyn Picture>>>,
}

impl Library {
    /// Frees what it has read.
    pub fn clear(&self) {
        self.pictures.take();
    }
}

impl Assets for Library {
    fn picture(&self, path: &Path) -> Result<Arc<dyn Picture>, String> {
        if let Some(picture) = self.pictures.borrow().get(path) {
            return Ok(Arc::clone(picture));
        }
        let picture = if is_builtin(path) {
            let name = path.to_string_lossy();
            picture::decode(builtin(BUILTIN_PICTURES, &name)?, &name)
        } else {
            picture::open(path)
        };
        let picture = picture.map_err(|error| error.to_string())?;
        self.pictures.borrow_mut().insert(path.into(), Arc::clone(&picture));
        Ok(picture)
    }

    fn palette(&self, path: &Path) -> Result<Palette, String> {
        palette::open(path)
    }

    fn font(&self, path: &Path) -> Result<Cow<'static, [u8]>, String> {
        if is_builtin(path) {
            return builtin(BUILTIN_FONTS, &path.to_string_lossy()).map(Cow::Borrowed);
        }
        text::read_bytes(path, MAX_FONT_MEGABYTES)
            .map(Cow::Owned)
            .map_err(|message| format!("{}: {message}", path.display()))
    }
}

/// Whether `path` names something built in, and not a file.
pub fn is_builtin(path: &Path) -> bool {
    path.to_string_lossy().starts_with(BUILTIN_PREFIX)
}

fn builtin(known: &[(&str, &'static [u8])], name: &str) -> Result<&'static [u8], String> {
    known.iter().find(|(own, _)| *own == name).map(|(_, bytes)| *bytes).ok_or_else(|| {
        format!(
            "there is no `{name}`; {}",
            suggest::remedy(name, known.iter().map(|(name, _)| *name))
        )
    })
}
