//! The system's fonts, found only when a drawing has text.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, Ordering},
};

use resvg::usvg::{
    FontdbResolver,
    fontdb::{Database, Family},
};

static INSTALLED: LazyLock<Arc<Database>> = LazyLock::new(|| Arc::new(find_installed()));

/// The fonts for one drawing.
pub(super) struct SystemFonts {
    resolver: FontdbResolver,
    needed: Arc<AtomicBool>,
}

impl SystemFonts {
    pub(super) fn new() -> Self {
        let needed = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&needed);
        let resolver = FontdbResolver::new(move || {
            flag.store(true, Ordering::Relaxed);
            Arc::clone(&INSTALLED)
        });
        Self { resolver, needed }
    }

    pub(super) fn resolver(&self) -> &FontdbResolver {
        &self.resolver
    }

    pub(super) fn were_needed_in_vain(&self) -> bool {
        self.needed.load(Ordering::Relaxed) && INSTALLED.is_empty()
    }
}

/// The database maps `serif` and the like to families that may not be installed, and text in those
/// would vanish. Serif is also what any unknown family falls back to.
fn find_installed() -> Database {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    let serif = ["Times New Roman", "Liberation Serif", "DejaVu Serif", "Noto Serif"];
    let sans = ["Arial", "Liberation Sans", "DejaVu Sans", "Noto Sans"];
    let mono = ["Courier New", "Liberation Mono", "DejaVu Sans Mono", "Noto Sans Mono"];
    fonts.set_serif_family(installed_family(&fonts, Family::Serif, &serif));
    fonts.set_sans_serif_family(installed_family(&fonts, Family::SansSerif, &sans));
    fonts.set_monospace_family(installed_family(&fonts, Family::Monospace, &mono));
    fonts
}

/// The system's choice for `generic` if it is installed, else the first of `usual`, else any.
fn installed_family(fonts: &Database, generic: Family, usual: &[&str]) -> String {
    let installed = || fonts.faces().flat_map(|face| &face.families).map(|(name, _)| name.as_str());
    std::iter::once(fonts.family_name(&generic))
        .chain(usual.iter().copied())
        .find(|wanted| installed().any(|name| name == *wanted))
        .or_else(|| installed().min())
        .unwrap_or_default()
        .to_owned()
}
