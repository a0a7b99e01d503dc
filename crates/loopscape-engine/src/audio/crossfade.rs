//! Passing from one stretch of sound to another with no click, dip or swell.
//!
//! An equal-power fade suits noise, but two tones out of step cancel in it. So the incoming sound is
//! first slid a few milliseconds into step, and the fade's law follows how alike the two then are.

use crate::math::{cos_turns, sin_turns, smoothstep};

/// The farthest slide in seconds: half a cycle at 50 Hz.
pub(super) const MOST_SLIDE: f64 = 0.01;
/// The likeness that a slide that far must gain, so that noise is not slid for nothing.
const SLIDE_COST: f32 = 0.25;
/// Samples compared for each slide.
const COMPARED: usize = 4096;

/// From -1 for opposites to 1 for twins; 0 for unrelated sounds and silence.
pub(super) fn correlation(a: &[f32], b: &[f32]) -> f32 {
    dot(a, b) / (dot(a, a).sqrt() * dot(b, b).sqrt()).max(f32::MIN_POSITIVE)
}

/// In eight separate sums, which vectorise.
pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let sums = a
        .iter()
        .zip(b)
        .fold([0.0; 8], |sums, (a, b)| std::array::from_fn(|at| sums[at] + a[at] * b[at]));
    sums.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}

/// Where in `sliding`, which is longer by the same amount at both ends, the best match for `fixed` begins.
pub(super) fn best_slide(fixed: &[Vec<f32>], sliding: &[Vec<f32>]) -> usize {
    let (length, slack) = (fixed[0].len(), sliding[0].len() - fixed[0].len());
    let (first, compared) = (length.saturating_sub(COMPARED) / 2, length.min(COMPARED));
    let score = |slide: usize| {
        let channels = fixed.iter().zip(sliding);
        let likeness: f32 = channels
            .map(|(a, b)| correlation(&a[first..][..compared], &b[first + slide..][..compared]))
            .sum();
        likeness / fixed.len() as f32
            - SLIDE_COST * (2 * slide).abs_diff(slack) as f32 / slack.max(1) as f32
    };
    (0..=slack)
        .map(|slide| (score(slide), slide))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(0, |best| best.1)
}

/// From `outgoing` to `incoming`, over the length of the first.
pub(super) fn crossfade(outgoing: &[f32], incoming: &[f32]) -> Vec<f32> {
    let likeness = correlation(outgoing, &incoming[..outgoing.len()]).max(-0.5);
    let mixed = outgoing.iter().zip(incoming).enumerate().map(|(at, (from, to))| {
        let turns = smoothstep(0.0, outgoing.len() as f32, at as f32 + 0.5) / 4.0;
        let (fall, rise) = (cos_turns(turns), sin_turns(turns));
        (from * fall + to * rise) / (1.0 + 2.0 * likeness * fall * rise).sqrt()
    });
    mixed.collect()
}
