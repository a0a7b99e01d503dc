//! GIMP gradients. Each segment has its own curve and colour model, so it is sampled into stops
//! that lie too close for their mixing to matter.

use loopscape_engine::{math::lerp, palette::Stop};

use super::{
    Flaw,
    lines::{self, Line},
};

/// Stops across a whole gradient.
const SAMPLES: f32 = 256.0;
/// Files round their numbers to six places.
const TOLERANCE: f32 = 1e-4;
const NUMBERS: &str = "is not a segment; write 3 rising positions and 8 levels, all from 0 to 1, \
                       a curve from 0 to 5 and a colour model from 0 to 2";

#[derive(Clone, Copy, PartialEq)]
enum Curve {
    Linear,
    Power,
    Sine,
    SphereRising,
    SphereFalling,
    Step,
}

#[derive(Clone, Copy, PartialEq)]
enum Model {
    Rgb,
    HueRising,
    HueFalling,
}

struct Segment {
    left: Stop,
    middle: f32,
    right: Stop,
    curve: Curve,
    model: Model,
}

/// Reads the lines after `GIMP Gradient`.
pub(super) fn stops(header: &Line<'_>, lines: &[Line<'_>]) -> Result<Vec<Stop>, Flaw> {
    let is_data = |line: &&Line<'_>| !line.is_comment() && line.field("Name").is_none();
    let lines: Vec<_> = lines.iter().filter(is_data).collect();
    let mut reached = 0.0;
    let segments = lines::counted(header, &lines, "segments", |line| {
        let segment = Segment::read(line).ok_or_else(|| line.flaw(NUMBERS))?;
        if segment.left.at < reached - TOLERANCE {
            return Err(line.flaw(format!("overlaps the segment before; start it at {reached}")));
        }
        reached = segment.right.at;
        Ok(segment)
    })?;
    let mut stops: Vec<_> = segments.iter().flat_map(Segment::stops).collect();
    stops.dedup();
    Ok(stops)
}

impl Segment {
    fn read(line: &Line<'_>) -> Option<Self> {
        use {Curve::*, Model::*};

        let words: Vec<_> = line.words().collect();
        // Two more numbers may tie the ends to GIMP's current colours; the stored ones stand in.
        let (shares, &([curve, model] | [curve, model, _, _])) = words.split_at_checked(11)? else {
            return None;
        };
        let share = |word: &&str| {
            let number = word.parse::<f32>().ok()?;
            (-TOLERANCE..=1.0 + TOLERANCE).contains(&number).then(|| number.clamp(0.0, 1.0))
        };
        let shares: Vec<_> = shares.iter().map(share).collect::<Option<_>>()?;
        let (&[left, middle, right], colors) = shares.split_first_chunk()?;
        (left <= middle && middle <= right).then_some(Self {
            left: Stop { at: left, rgba: *colors.first_chunk()? },
            middle,
            right: Stop { at: right, rgba: *colors.last_chunk()? },
            curve: *[Linear, Power, Sine, SphereRising, SphereFalling, Step]
                .get(curve.parse::<usize>().ok()?)?,
            model: *[Rgb, HueRising, HueFalling].get(model.parse::<usize>().ok()?)?,
        })
    }

    fn stops(&self) -> Vec<Stop> {
        let Self { left, middle, right, .. } = *self;
        if self.curve == Curve::Step {
            return vec![left, Stop { at: middle, ..left }, Stop { at: middle, ..right }, right];
        }
        let steps = ((right.at - left.at) * SAMPLES).ceil() as u16;
        let inner = (1..steps).map(|step| f32::from(step) / f32::from(steps)).map(|share| Stop {
            at: lerp(left.at, right.at, share),
            rgba: self.mix(self.eased(share)),
        });
        [left].into_iter().chain(inner).chain([right]).collect()
    }

    /// How much of the right colour shows, `share` of the way along.
    fn eased(&self, share: f32) -> f32 {
        let middle = (self.middle - self.left.at) / (self.right.at - self.left.at);
        let middle = middle.clamp(TOLERANCE, 1.0 - TOLERANCE);
        let linear = if share <= middle {
            0.5 * share / middle
        } else {
            0.5 + 0.5 * (share - middle) / (1.0 - middle)
        };
        match self.curve {
            Curve::Linear | Curve::Step => linear,
            Curve::Power => libm::powf(share, -1.0 / libm::log2f(middle)),
            Curve::Sine => 0.5 - 0.5 * libm::cosf(std::f32::consts::PI * linear),
            Curve::SphereRising => (linear * (2.0 - linear)).sqrt(),
            Curve::SphereFalling => 1.0 - (1.0 - linear * linear).sqrt(),
        }
    }

    fn mix(&self, share: f32) -> [f32; 4] {
        let (left, right) = (self.left.rgba, self.right.rgba);
        let mixed = |from: [f32; 4], to: [f32; 4]| {
            std::array::from_fn(|part| lerp(from[part], to[part], share))
        };
        let (from, mut to) = (to_hsv(left), to_hsv(right));
        // Between equal hues, it goes all the way round.
        match self.model {
            Model::Rgb => return mixed(left, right),
            Model::HueRising if to[0] <= from[0] => to[0] += 6.0,
            Model::HueFalling if to[0] >= from[0] => to[0] -= 6.0,
            _ => {}
        }
        from_hsv(mixed(from, to))
    }
}

/// Hue in sixths of a turn, saturation, value and alpha.
fn to_hsv([red, green, blue, alpha]: [f32; 4]) -> [f32; 4] {
    let value = red.max(green).max(blue);
    let chroma = value - red.min(green).min(blue);
    if chroma == 0.0 {
        return [0.0, 0.0, value, alpha];
    }
    let sectors = [(red, 0.0, green - blue), (green, 2.0, blue - red)];
    let (_, start, lead) =
        sectors.into_iter().find(|sector| sector.0 == value).unwrap_or((blue, 4.0, red - green));
    [(start + lead / chroma).rem_euclid(6.0), chroma / value, value, alpha]
}

fn from_hsv([hue, saturation, value, alpha]: [f32; 4]) -> [f32; 4] {
    let [red, green, blue] = [5.0, 3.0, 1.0].map(|offset: f32| {
        let sector = (hue + offset).rem_euclid(6.0);
        value * (1.0 - saturation * sector.min(4.0 - sector).clamp(0.0, 1.0))
    });
    [red, green, blue, alpha]
}
