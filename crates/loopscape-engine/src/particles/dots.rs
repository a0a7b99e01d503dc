//! A frame's dots, sorted by rows so that each band finds its own.

use fearless_simd::{Level, Simd, dispatch};

use super::{
    BATCH, Batch, Population,
    splat::{Dot, Shape, Splat},
};
use crate::{
    canvas::{Band, Pixel, straighten},
    geometry::Rect,
    time::Ticks,
};

/// Rows in each of the lists that dots are sorted into.
const STRIPE_ROWS: usize = 32;
const SPLAT_WORDS: usize = size_of::<Splat>() / 4;

/// One frame's dots. Later ones cover earlier ones.
#[derive(Default)]
pub struct Dots {
    /// Where they may be drawn, and how.
    style: Option<(Rect, Shape)>,
    stripes: Vec<Vec<Splat>>,
}

impl Dots {
    /// Empties the list, and keeps its memory for dots of `shape` inside `area`.
    pub fn reset(&mut self, area: Rect, shape: Shape) {
        self.style = Some((area, shape));
        self.stripes.resize(area.bottom.div_ceil(STRIPE_ROWS), Vec::new());
        self.stripes.iter_mut().for_each(Vec::clear);
    }

    /// Adds `dot(id, rank, age)` for each particle of `population`. Make it `#[inline(always)]` and
    /// free of branches, so that it vectorises.
    pub fn add(
        &mut self,
        level: Level,
        population: &Population,
        time: Ticks,
        dot: impl Fn(u32, f32, f32) -> Dot,
    ) {
        dispatch!(level, _simd => population.visit(
            time,
            #[inline(always)]
            |batch| self.extend(batch, &dot),
        ));
    }

    #[inline(always)]
    fn extend(&mut self, batch: &Batch, dot: &impl Fn(u32, f32, f32) -> Dot) {
        let Some((Rect { left, top, right, bottom }, shape)) = self.style else { return };
        let clip = [left as f32, right as f32, top as f32, bottom as f32];
        // An array for each field, as vectors would have them.
        let (mut words, mut shows) = ([[0_u32; BATCH]; SPLAT_WORDS], [0_u32; BATCH]);
        for at in 0..BATCH {
            let splat = Splat::new(dot(batch.id[at], batch.rank[at], batch.age[at]), shape, clip);
            shows[at] = splat.shows().into();
            for (field, word) in
                words.iter_mut().zip(bytemuck::cast::<_, [u32; SPLAT_WORDS]>(splat))
            {
                field[at] = word;
            }
        }
        // Most stars are off screen; walking the set bits spares a branch that cannot be predicted.
        let mut showing =
            shows[..batch.len].iter().rev().fold(0, |bits, &shows| bits << 1 | u64::from(shows));
        while showing != 0 {
            let at = showing.trailing_zeros() as usize;
            showing &= showing - 1;
            let splat: Splat =
                bytemuck::cast(std::array::from_fn::<_, SPLAT_WORDS, _>(|field| words[field][at]));
            let rows = splat.rect().rows();
            for stripe in
                &mut self.stripes[rows.start / STRIPE_ROWS..rows.end.div_ceil(STRIPE_ROWS)]
            {
                stripe.push(splat);
            }
        }
    }

    /// Draws the dots that touch `band`.
    pub fn paint(&self, level: Level, band: &mut Band<'_>) {
        self.each_stripe(band, |splats, shape, band| paint_splats(level, splats, shape, band));
    }

    /// The same on pixels with straight alpha. Those under each dot are converted there and back, which
    /// loses nothing, but suits only a few dots.
    pub fn paint_on_straight(&self, level: Level, band: &mut Band<'_>) {
        self.each_stripe(band, |splats, shape, band| {
            for splat in splats {
                let Some(mut band) = band.within(splat.rect()) else { continue };
                for y in band.rect().rows() {
                    band.row(y).iter_mut().for_each(|pixel| *pixel = Pixel::from_straight(pixel.0));
                }
                paint_splats(level, &[*splat], shape, &mut band);
                band.rect().rows().for_each(|y| straighten(level, band.row(y)));
            }
        });
    }

    fn each_stripe(&self, band: &mut Band<'_>, paint: impl Fn(&[Splat], Shape, &mut Band<'_>)) {
        let (rect, Some((_, shape))) = (band.rect(), self.style) else { return };
        for index in
            rect.top / STRIPE_ROWS..rect.bottom.div_ceil(STRIPE_ROWS).min(self.stripes.len())
        {
            if let Some(mut band) =
                band.within(rect.within_rows(index * STRIPE_ROWS..(index + 1) * STRIPE_ROWS))
            {
                paint(&self.stripes[index], shape, &mut band);
            }
        }
    }
}

fn paint_splats(level: Level, splats: &[Splat], shape: Shape, band: &mut Band<'_>) {
    let Some(band) = band.within(band.rect()) else { return };
    // A loop for each shape, with no choice left inside it.
    dispatch!(level, simd => match shape {
        Shape::Round => paint_all(simd, splats, Shape::Round, band),
        Shape::Square => paint_all(simd, splats, Shape::Square, band),
        Shape::Glow => paint_all(simd, splats, Shape::Glow, band),
        Shape::Streak => paint_all(simd, splats, Shape::Streak, band),
    });
}

#[inline(always)]
fn paint_all<S: Simd>(simd: S, splats: &[Splat], shape: Shape, mut band: Band<'_>) {
    // A copy, which the compiler need not read again after each store to the band.
    for &splat in splats {
        splat.paint(simd, shape, &mut band);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{canvas::Pixmap, geometry::Size};

    /// The light that a white dot on black gives, where a white pixel gives 1.
    fn light(shape: Shape, x: f32, y: f32, radius: f32, softness: f32) -> f64 {
        let mut pixmap = Pixmap::new(Size::new(45, 70));
        let mut dots = Dots::default();
        dots.reset(pixmap.size().into(), shape);
        let one = Batch { len: 1, id: [0; BATCH], rank: [0.0; BATCH], age: [0.0; BATCH] };
        dots.extend(&one, &|_, _, _| Dot {
            x,
            y,
            radius,
            softness,
            trail: [9.0, -25.0],
            ..Dot::PLAIN
        });
        dots.paint(Level::new(), &mut Band::whole(&mut pixmap));
        let linear = |level: f64| {
            if level <= 0.04045 { level / 12.92 } else { libm::pow((level + 0.055) / 1.055, 2.4) }
        };
        pixmap.pixels().iter().map(|pixel| linear(f64::from(pixel.0[0]) / 255.0)).sum()
    }

    fn positions() -> impl Iterator<Item = (f32, f32)> {
        (0..256).map(|step| (20.0 + (step % 16) as f32 / 16.0, 31.0 + (step / 16) as f32 / 16.0))
    }

    #[test]
    fn a_moving_dot_gives_steady_light() {
        for radius in [0.2, 0.5, 0.8, 1.0, 1.3, 1.6, 2.0, 4.0] {
            let lights: Vec<_> =
                positions().map(|(x, y)| light(Shape::Round, x, y, radius, 0.0)).collect();
            let (least, most) = lights
                .iter()
                .fold((f64::MAX, 0.0_f64), |(a, b), &light| (a.min(light), b.max(light)));
            assert!(most / least < 1.1, "radius {radius}: {least} to {most}");
        }
    }

    #[test]
    fn a_dot_gives_the_light_of_its_disc() {
        for (radius, softness) in [(0.5, 0.0), (1.0, 0.0), (3.0, 0.0), (3.0, 0.5), (9.0, 1.0)] {
            let share = light(Shape::Round, 20.3, 31.6, radius, softness)
                / f64::from(std::f32::consts::PI * radius * radius);
            assert!((0.85..1.1).contains(&share), "radius {radius}: {share}");
        }
    }

    #[test]
    fn a_moving_streak_gives_steady_light() {
        let lights: Vec<_> =
            positions().map(|(x, y)| light(Shape::Streak, x, y, 0.4, 0.0)).collect();
        assert!(
            lights.iter().all(|light| (light / lights[0] - 1.0).abs() < 0.03 && *light > 4.0),
            "{lights:?}"
        );
    }

    #[test]
    fn a_square_keeps_its_size_wherever_it_is() {
        for (x, y) in positions() {
            assert_eq!(
                [0.1, 0.5, 1.5].map(|radius| light(Shape::Square, x, y, radius, 0.0).round()),
                [1.0, 1.0, 9.0]
            );
        }
    }
}
