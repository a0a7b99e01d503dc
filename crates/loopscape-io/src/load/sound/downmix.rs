//! Surround sound to stereo, after ITU-R BS.775: the front pair as it is, the other speakers 3 dB
//! down on their own side or on both, and no subwoofer.

use std::f32::consts::FRAC_1_SQRT_2;

use symphonia::core::audio::{Channels, Position};

use super::error::Problem;

/// Leaves mono and stereo as they are.
pub fn to_stereo(block: &mut Vec<Vec<f32>>, layout: &Channels) -> Result<(), Problem> {
    let refusal = Problem::Channels(block.len());
    let speakers = match layout {
        _ if (1..=2).contains(&block.len()) => return Ok(()),
        Channels::Positioned(speakers) if !block.is_empty() => speakers,
        _ => return Err(refusal),
    };
    let gains: Vec<_> = speakers.iter().map(gains).collect::<Option<_>>().ok_or(refusal)?;
    // So that full scale in every speaker is full scale in the mix.
    let total = |side: usize| gains.iter().map(|pair| pair[side]).sum::<f32>();
    let scale = total(0).max(total(1)).recip();
    let mix = |side: usize| {
        let mut sums = vec![0.0; block[0].len()];
        for (channel, pair) in block.iter().zip(&gains) {
            let gain = pair[side] * scale;
            sums.iter_mut().zip(channel).for_each(|(sum, sample)| *sum += sample * gain);
        }
        sums
    };
    *block = vec![mix(0), mix(1)];
    Ok(())
}

/// Left and right.
fn gains(speaker: Position) -> Option<[f32; 2]> {
    Some(match speaker {
        Position::FRONT_LEFT | Position::FRONT_LEFT_CENTER => [1.0, 0.0],
        Position::FRONT_RIGHT | Position::FRONT_RIGHT_CENTER => [0.0, 1.0],
        Position::FRONT_CENTER => [FRAC_1_SQRT_2; 2],
        Position::REAR_LEFT | Position::SIDE_LEFT => [FRAC_1_SQRT_2, 0.0],
        Position::REAR_RIGHT | Position::SIDE_RIGHT => [0.0, FRAC_1_SQRT_2],
        Position::REAR_CENTER => [0.5; 2],
        Position::LFE1 | Position::LFE2 => [0.0; 2],
        _ => return None,
    })
}
