//! A finished picture, and the memory that went into it.

use std::sync::Arc;

use super::pass::Pass;
use crate::{
    canvas::{Alpha, Pixel, Pixmap},
    effect::Scratch,
    geometry::Size,
};

/// What rendering needs besides the picture itself.
#[derive(Default)]
pub(super) struct Memory {
    /// The result of each pass but the last.
    pub backdrops: Vec<Pixmap>,
    /// For each layer of each pass.
    pub scratch: Vec<Vec<Scratch>>,
    owner: Arc<()>,
}

/// RGBA pixels for a [`Renderer`](super::Renderer) to fill. Keep one and use it again.
pub struct Frame {
    pixmap: Pixmap,
    pub(super) alpha: Alpha,
    memory: Memory,
}

impl Frame {
    /// A transparent frame.
    pub fn new(size: Size, alpha: Alpha) -> Self {
        Self { pixmap: Pixmap::new(size), alpha, memory: Memory::default() }
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.pixmap.size()
    }

    /// Its pixels, row by row from the top.
    pub fn pixels(&self) -> &[Pixel] {
        self.pixmap.pixels()
    }

    /// The same as R, G, B, A bytes.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(self.pixels())
    }

    /// The parts to paint, and whether `renderer` has yet to paint them for the first time.
    pub(super) fn open(
        &mut self,
        renderer: &Arc<()>,
        passes: &[Pass],
    ) -> (&mut Pixmap, &mut Memory, bool) {
        let is_fresh = !Arc::ptr_eq(&self.memory.owner, renderer);
        if is_fresh {
            self.memory = Memory {
                backdrops: passes[1..].iter().map(|_| Pixmap::new(self.size())).collect(),
                scratch: passes.iter().map(Pass::new_scratch).collect(),
                owner: Arc::clone(renderer),
            };
        }
        (&mut self.pixmap, &mut self.memory, is_fresh)
    }
}
