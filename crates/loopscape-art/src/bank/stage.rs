//! Draws triangles as the camera sees them, and as each light does, which gives the shadows.

use crate::math::{Colour, Vec3};

pub const EYE: Vec3 = Vec3(0.0, 1.25, -14.0);
/// In metres, at the waterline.
const FRAME_HEIGHT: f32 = 3.9;
pub const SUN: Vec3 = Vec3(0.6, 0.55, 0.581);
/// The parts of the sky that light the bank; most are over the open water.
const SKY: [Vec3; 5] = [
    Vec3(0.1, 1.0, -0.1),
    Vec3(-0.8, 0.7, -0.6),
    Vec3(0.9, 0.6, -0.45),
    Vec3(0.1, 0.55, -1.0),
    Vec3(-0.2, 0.9, 0.6),
];
/// A shadow map spends half of its width on what is within this of the middle.
const SHARP_SHADOWS: f32 = 9.0;

/// The depth of the nearest thing at each point of a grid.
struct Depths {
    width: usize,
    height: usize,
    nearest: Vec<f32>,
}

impl Depths {
    fn new(width: usize, height: usize) -> Self {
        Self { width, height, nearest: vec![f32::MAX; width * height] }
    }

    /// Takes corners as column, row and depth, and reports each place where they are nearest.
    fn draw(&mut self, [a, b, c]: [Vec3; 3], mut report: impl FnMut(usize)) {
        let span = |a: f32, b: f32, c: f32, size: usize| {
            (a.min(b).min(c) + 0.5) as usize..((a.max(b).max(c) + 0.5) as usize).min(size)
        };
        let (columns, area) = (span(a.0, b.0, c.0, self.width), (b - a).cross(c - a).2);
        for row in span(a.1, b.1, c.1, self.height) {
            for column in columns.clone() {
                let at = Vec3(column as f32 + 0.5, row as f32 + 0.5, 0.0) - a;
                let (to_b, to_c) = (at.cross(c - a).2 / area, (b - a).cross(at).2 / area);
                let depth = a.2 + to_b * (b.2 - a.2) + to_c * (c.2 - a.2);
                let place = row * self.width + column;
                if to_b >= 0.0 && to_c >= 0.0 && to_b + to_c <= 1.0 && depth < self.nearest[place] {
                    self.nearest[place] = depth;
                    report(place);
                }
            }
        }
    }
}

pub struct Lamp {
    /// Across its beam, up its beam, and towards it.
    pub axes: [Vec3; 3],
    depths: Depths,
}

impl Lamp {
    fn new(towards: Vec3, size: usize) -> Self {
        let across = towards.cross(Vec3(0.0, 1.0, 0.0)).unit();
        let axes = [across, across.cross(towards).unit(), towards.unit()];
        Self { axes, depths: Depths::new(size, size) }
    }

    fn project(&self, point: Vec3) -> Vec3 {
        let [x, y, near] = self.axes.map(|axis| axis.dot(point));
        let squeeze =
            |v: f32| (0.5 + 0.5 * v / (v.abs() + SHARP_SHADOWS)) * self.depths.width as f32;
        Vec3(squeeze(x), squeeze(y), -near)
    }

    /// How far a point lies behind the first thing that this light meets.
    pub fn buried(&self, point: Vec3) -> f32 {
        let Vec3(column, row, depth) = self.project(point);
        (depth - self.depths.nearest[row as usize * self.depths.width + column as usize]).max(0.0)
    }
}

#[derive(Clone, Copy)]
pub struct Facet {
    pub normal: Vec3,
    pub colour: Colour,
    /// Whether light shines through it, as through a leaf.
    pub is_thin: bool,
}

pub struct Stage {
    pub sun: Lamp,
    pub sky: [Lamp; 5],
    view: Depths,
    /// For each place in the view, which of `facets` is there.
    seen: Vec<u32>,
    facets: Vec<Facet>,
}

impl Stage {
    pub fn new(width: usize, height: usize) -> Self {
        let (sun, sky) = (Lamp::new(SUN, 2048), SKY.map(|towards| Lamp::new(towards, 800)));
        let (view, seen) = (Depths::new(width, height), vec![u32::MAX; width * height]);
        Self { sun, sky, view, seen, facets: Vec::new() }
    }

    pub fn size(&self) -> (f32, f32) {
        (self.view.width as f32, self.view.height as f32)
    }

    /// The ray through a place in the view, one metre deep.
    pub fn ray(&self, column: f32, row: f32) -> Vec3 {
        let (width, height) = self.size();
        let aim = Vec3(column - width / 2.0, height - row, 0.0) * (FRAME_HEIGHT / height);
        (aim - EYE) * -EYE.2.recip()
    }

    /// The depth and the facet at a place in the view.
    pub fn look(&self, column: f32, row: f32) -> Option<(f32, Facet)> {
        let place = row as usize * self.view.width + column as usize;
        Some((self.view.nearest[place], *self.facets.get(self.seen[place] as usize)?))
    }

    pub fn triangle(&mut self, corners: [Vec3; 3], colour: Colour, is_thin: bool) {
        let ((width, height), index) = (self.size(), self.facets.len() as u32);
        let in_view = corners.map(|point| {
            let aim = on_frame(point) * height;
            Vec3(aim.0 + width / 2.0, height - aim.1, point.2 - EYE.2)
        });
        let mut is_seen = false;
        self.view.draw(in_view, |place| (self.seen[place], is_seen) = (index, true));
        if is_seen {
            let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).unit();
            let normal = normal * normal.dot(EYE - corners[0]).signum();
            self.facets.push(Facet { normal, colour, is_thin });
        }
        for lamp in self.sky.iter_mut().chain([&mut self.sun]) {
            let corners = corners.map(|point| lamp.project(point));
            lamp.depths.draw(corners, |_| {});
        }
    }

    /// A mesh through the point and colour that `shape` gives for two shares from 0 to 1.
    pub fn mesh(
        &mut self,
        (columns, rows): (usize, usize),
        is_thin: bool,
        shape: impl Fn(f32, f32) -> (Vec3, Colour),
    ) {
        let mut last: Vec<(Vec3, Colour)> = Vec::new();
        for row in 0..=rows {
            let point = |column| shape(column as f32 / columns as f32, row as f32 / rows as f32);
            let next: Vec<_> = (0..=columns).map(point).collect();
            for ([a, b], [c, d]) in last.array_windows().zip(next.array_windows()) {
                self.triangle([a.0, b.0, c.0], a.1, is_thin);
                self.triangle([b.0, d.0, c.0], d.1, is_thin);
            }
            last = next;
        }
    }

    /// A pointed leaf, folded along its rib. `half` goes from the rib to one edge.
    pub fn leaf(&mut self, root: Vec3, rib: Vec3, half: Vec3, colour: Colour) {
        let fold = rib.unit().cross(half) * 0.3;
        for edge in [fold + half, fold - half] {
            let (shoulder, waist) = (root + rib * 0.25 + edge, root + rib * 0.62 + edge * 0.88);
            self.triangle([root, shoulder, waist], colour, true);
            self.triangle([root, waist, root + rib], colour, true);
        }
    }
}

/// Where a point appears, in picture heights from the middle of the bottom edge.
pub fn on_frame(point: Vec3) -> Vec3 {
    (EYE + (point - EYE) * (-EYE.2 / (point.2 - EYE.2))) * FRAME_HEIGHT.recip()
}
