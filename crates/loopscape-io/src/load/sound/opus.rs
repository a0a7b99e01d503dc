//! Opus packets, in mono or stereo.

use rusty_opus::OpusDecoder;
use symphonia::core::packet::Packet;

use super::error::Problem;

/// 120 ms.
const LONGEST_PACKET: usize = 5760;

pub struct Opus {
    /// The samples before the sound begins.
    pub pre_skip: usize,
    decoder: OpusDecoder,
    channels: usize,
    gain: f32,
    interleaved: Vec<f32>,
}

impl Opus {
    pub const RATE: u32 = 48_000;

    /// `header` is the identification header of RFC 7845, or MP4's form of it.
    pub fn new(header: &[u8]) -> Result<Self, Problem> {
        let Some(&[version, channels, skip_0, skip_1, _, _, _, _, gain_0, gain_1, family]) =
            header.get(8..19)
        else {
            return Err(Problem::Damaged("its Opus header is too short".into()));
        };
        // MP4's form has version 0, and its bytes the other way round.
        let number = if version == 0 { u16::from_be_bytes } else { u16::from_le_bytes };
        let channels = usize::from(channels);
        let is_one_stream = family == 0 || header.get(19) == Some(&1);
        if !(1..=2).contains(&channels) || !is_one_stream {
            return Err(Problem::Channels(channels));
        }
        let decibels = f32::from(number([gain_0, gain_1]) as i16) / 256.0;
        Ok(Self {
            pre_skip: number([skip_0, skip_1]).into(),
            decoder: OpusDecoder::new(Self::RATE as i32, channels).map_err(damaged)?,
            channels,
            gain: libm::exp10f(decibels / 20.0),
            interleaved: vec![0.0; LONGEST_PACKET * channels],
        })
    }

    pub fn decode(&mut self, packet: &Packet, block: &mut Vec<Vec<f32>>) -> Result<(), Problem> {
        let decoded = self.decoder.decode(&packet.data, LONGEST_PACKET, &mut self.interleaved);
        let length = decoded.map_err(damaged)?.saturating_sub(packet.trim_end.get() as usize);
        block.resize(self.channels, Vec::new());
        for (index, channel) in block.iter_mut().enumerate() {
            let samples = self.interleaved[index..].iter().step_by(self.channels).take(length);
            channel.clear();
            channel.extend(samples.map(|sample| sample * self.gain));
        }
        Ok(())
    }
}

fn damaged(error: rusty_opus::Error) -> Problem {
    Problem::Damaged(error.to_string())
}
