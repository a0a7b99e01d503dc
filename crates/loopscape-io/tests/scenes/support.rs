//! Making scenes and pictures, and measuring frames.

use std::path::Path;

use loopscape_engine::{
    canvas::Pixmap,
    effect::Registry,
    geometry::Size,
    render::{Alpha, Frame, Renderer, Tuning},
    scene::{Scene, SceneError},
    time::Ticks,
};
use loopscape_io::load::{Library, Preset};

/// A folder for a test's pictures and the scenes that name them.
pub struct Studio(tempfile::TempDir);

impl Studio {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    /// Saves a picture with straight alpha.
    pub fn picture(
        &self,
        name: &str,
        width: u32,
        height: u32,
        pixel: impl Fn(u32, u32) -> [u8; 4],
    ) -> &Self {
        let picture = ::image::RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into());
        picture.save(self.folder().join(name)).unwrap();
        self
    }

    pub fn try_scene(&self, text: &str) -> Result<Scene, SceneError> {
        Scene::from_toml(text, "scene.toml", self.folder(), &Registry::builtin())
    }

    pub fn renderer(&self, text: &str) -> Renderer {
        renderer(&self.try_scene(text).unwrap())
    }

    /// The message for a scene that cannot be read or built.
    pub fn error(&self, text: &str) -> String {
        let built = self
            .try_scene(text)
            .and_then(|scene| Renderer::new(&scene, &Library::default(), Tuning::default()));
        built.err().unwrap_or_else(|| panic!("accepted: {text}")).to_string()
    }
}

pub fn preset(name: &str) -> Scene {
    Preset::find(name).unwrap().scene(&Registry::builtin()).unwrap()
}

/// `scene` at `size`, with `LAYER.PARAM=VALUE` changes.
pub fn changed(scene: &Scene, size: Size, assignments: &[&str]) -> Scene {
    let mut scene = scene.clone();
    scene.settings.size = size;
    assignments.iter().for_each(|assignment| scene.set(assignment, "test".into()).unwrap());
    scene
}

thread_local! {
    /// Spares each test from decoding the landscape again and again.
    static LIBRARY: Library = Library::default();
}

pub fn tuned(scene: &Scene, tuning: Tuning) -> Renderer {
    LIBRARY.with(|library| Renderer::new(scene, library, tuning)).unwrap()
}

pub fn renderer(scene: &Scene) -> Renderer {
    tuned(scene, Tuning::default())
}

/// A premultiplied frame, rendered from cold.
pub fn frame_at(renderer: &Renderer, time: Ticks) -> Pixmap {
    let mut frame = Frame::new(renderer.size(), Alpha::Premultiplied);
    renderer.render(time, &mut frame);
    Pixmap::from_pixels(frame.size(), frame.pixels().to_vec())
}

pub fn frame(renderer: &Renderer, seconds: f64) -> Pixmap {
    frame_at(renderer, Ticks::from_seconds(seconds))
}

pub fn at(pixmap: &Pixmap, x: usize, y: usize) -> [u8; 4] {
    pixmap.row(y)[x].0
}

pub fn bytes(pixmap: &Pixmap) -> &[u8] {
    bytemuck::cast_slice(pixmap.pixels())
}

/// Where every pixel with any colour is.
pub fn lit(pixmap: &Pixmap) -> impl Iterator<Item = (usize, usize)> {
    let (width, pixels) = (pixmap.size().width, pixmap.pixels().iter().enumerate());
    pixels.filter(|(_, pixel)| pixel.0[..3] != [0; 3]).map(move |(at, _)| (at % width, at / width))
}

/// Lit pixels that touch one another.
pub struct Blob {
    /// The light-weighted middle, where 0.5 is the middle of the first pixel.
    pub x: f64,
    pub y: f64,
    /// Of its green channel, in white pixels.
    pub light: f64,
    pub peak: u8,
    pub pixels: Vec<(usize, usize)>,
}

pub fn blobs(pixmap: &Pixmap) -> Vec<Blob> {
    let mut left: std::collections::BTreeSet<_> = lit(pixmap).collect();
    let mut blobs = Vec::new();
    while let Some(first) = left.pop_first() {
        let (mut pixels, mut next) = (vec![first], 0);
        while let Some(&(x, y)) = pixels.get(next) {
            pixels.extend((0..9).filter_map(|at| {
                left.take(&((x + at % 3).wrapping_sub(1), (y + at / 3).wrapping_sub(1)))
            }));
            next += 1;
        }
        let sum = |weigh: fn(usize, usize) -> f64| {
            pixels.iter().map(|&(x, y)| weigh(x, y) * linear(at(pixmap, x, y)[1])).sum::<f64>()
        };
        let (light, peak) =
            (sum(|_, _| 1.0), pixels.iter().map(|&(x, y)| at(pixmap, x, y)[1]).max().unwrap());
        blobs.push(Blob {
            x: sum(|x, _| x as f64 + 0.5) / light,
            y: sum(|_, y| y as f64 + 0.5) / light,
            light,
            peak,
            pixels,
        });
    }
    blobs
}

/// The mean difference of a channel, in levels.
pub fn difference(a: &Pixmap, b: &Pixmap) -> f64 {
    bytes(a).iter().zip(bytes(b)).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>()
        / bytes(a).len() as f64
}

/// The light of an sRGB level, from 0 to 1.
pub fn linear(level: u8) -> f64 {
    let level = f64::from(level) / 255.0;
    if level <= 0.04045 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) }
}
