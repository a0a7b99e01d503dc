//! Turning a mix down, smoothly, where it would clip.
//!
//! A sample's gain is the mean, over `REACH` either side, of the least gain needed within `REACH`
//! of each. That is never more than the sample itself needs, and depends on no state.

use std::collections::VecDeque;

use super::Stereo;

/// -1 dBFS, which leaves room for a lossy encoder's overshoot.
const CEILING: f32 = 0.89;
/// 20 ms: long enough not to follow the waveform of a bass note.
const REACH: usize = 960;
/// The samples needed before and after those that are wanted.
pub(super) const MARGIN: usize = 2 * REACH;
/// Gains are summed as integers, so that the sum does not depend on where it began.
const UNITY: u64 = 1 << 40;

/// Limits all of `mix` but its margins.
pub(super) fn limit(mix: &mut Stereo) {
    if mix.iter().flatten().fold(true, |is_safe, sample| is_safe & (sample.abs() <= CEILING)) {
        return;
    }
    let need = |(left, right): (&f32, &f32)| {
        (f64::from(CEILING) / f64::from(left.abs().max(right.abs()).max(CEILING)) * UNITY as f64)
            as u64
    };
    let needs: Vec<_> = mix[0].iter().zip(&mix[1]).map(need).collect();
    let mut totals = vec![0_u64];
    // The places whose need is under all later ones, so far: the first is the least in the window.
    let mut lows = VecDeque::<usize>::new();
    for (at, &need) in needs.iter().enumerate() {
        while lows.pop_back_if(|low| needs[*low] >= need).is_some() {}
        lows.push_back(at);
        lows.pop_front_if(|low| *low + MARGIN < at);
        totals.push(totals[at].wrapping_add(needs[lows[0]]));
    }
    for at in MARGIN..needs.len() - MARGIN {
        let gain = (totals[at + MARGIN + 1].wrapping_sub(totals[at]) / (MARGIN as u64 + 1)) as f32
            / UNITY as f32;
        mix.iter_mut().for_each(|side| side[at] *= gain);
    }
}
