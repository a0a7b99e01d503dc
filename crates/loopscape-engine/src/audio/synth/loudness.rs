//! Loudness after ITU-R BS.1770: the mean power through a filter that weighs pitches as the ear does.

/// The standard's shelf for the head, and its high pass, at 48 kHz: b0, b1, b2, a1, a2.
const STAGES: [[f32; 5]; 2] = [
    [1.535_124_9, -2.691_696_2, 1.198_392_8, -1.690_659_3, 0.732_480_8],
    [1.0, -2.0, 1.0, -1.990_047_5, 0.990_072_25],
];
/// Samples in the 100 ms between blocks.
const HOP: usize = 4800;
const HOPS_PER_BLOCK: usize = 4;
/// Blocks with less than this share of the mean power do not count.
const GATE: f32 = 0.1;

/// The integrated loudness of a bed, which is nowhere silent.
pub fn lufs([left, right]: &[Vec<f32>; 2]) -> f32 {
    let mut memory = [[[0.0; 2]; 2]; 2];
    let mut hops = Vec::new();
    for (left, right) in left.chunks_exact(HOP).zip(right.chunks_exact(HOP)) {
        let mut energy = [0.0; 2];
        for (&left, &right) in left.iter().zip(right) {
            let mut ears = [left, right];
            for ([b0, b1, b2, a1, a2], [next, later]) in STAGES.into_iter().zip(&mut memory) {
                for ear in 0..2 {
                    let output = b0 * ears[ear] + next[ear];
                    next[ear] = b1 * ears[ear] + later[ear] - a1 * output;
                    later[ear] = b2 * ears[ear] - a2 * output;
                    ears[ear] = output;
                }
            }
            energy = [0, 1].map(|ear| energy[ear] + ears[ear] * ears[ear]);
        }
        hops.push((energy[0] + energy[1]) / HOP as f32);
    }
    let mean = |powers: &[f32]| powers.iter().sum::<f32>() / powers.len() as f32;
    let mut blocks: Vec<f32> = hops.windows(HOPS_PER_BLOCK).map(mean).collect();
    let threshold = GATE * mean(&blocks);
    blocks.retain(|&power| power >= threshold);
    10.0 * libm::log10f(mean(&blocks)) - 0.691
}
