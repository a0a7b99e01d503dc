//! Turns a track's packets into one or two channels of samples.

use symphonia::core::{
    codecs::audio::{
        AudioCodecId, AudioDecoder, AudioDecoderOptions,
        well_known::{CODEC_ID_AAC, CODEC_ID_MP3, CODEC_ID_OPUS, CODEC_ID_VORBIS},
    },
    formats::Track,
    packet::Packet,
};

use super::{downmix, error::Problem, opus::Opus, padding::Extent};

pub struct Decoder {
    /// MP3 and AAC always add silence, but not every file says how much.
    pub hides_padding: bool,
    codec: AudioCodecId,
    backend: Backend,
    block: Vec<Vec<f32>>,
}

enum Backend {
    Symphonia(Box<dyn AudioDecoder>),
    Opus(Box<Opus>),
}

impl Decoder {
    pub fn new(track: &Track) -> Result<Self, Problem> {
        let parameters = track.codec_params.as_ref().and_then(|parameters| parameters.audio());
        let parameters = parameters.ok_or(Problem::Unsupported("an unknown codec"))?;
        let codec = parameters.codec;
        let hides_padding = [CODEC_ID_MP3, CODEC_ID_AAC].contains(&codec) && track.delay.is_none();
        let backend = if codec == CODEC_ID_OPUS {
            let header = parameters.extra_data.as_deref().unwrap_or_default();
            Backend::Opus(Box::new(Opus::new(header)?))
        } else {
            // Symphonia would cut such an MP3 at a length that it guesses from the first frames.
            let options = AudioDecoderOptions::default().gapless(!hides_padding);
            let codecs = symphonia::default::get_codecs();
            Backend::Symphonia(codecs.make_audio_decoder(parameters, &options)?)
        };
        Ok(Self { hides_padding, codec, backend, block: Vec::new() })
    }

    /// The packet's rate and channels.
    pub fn decode(&mut self, packet: &Packet) -> Result<(u32, &[Vec<f32>]), Problem> {
        let rate = match &mut self.backend {
            Backend::Opus(opus) => opus.decode(packet, &mut self.block).map(|()| Opus::RATE)?,
            Backend::Symphonia(decoder) => {
                let decoded = decoder.decode(packet)?;
                decoded.copy_to_vecs_planar(&mut self.block);
                downmix::to_stereo(&mut self.block, decoded.spec().channels())?;
                decoded.spec().rate()
            }
        };
        Ok((rate, &self.block))
    }

    /// The part of the decoded samples to keep, if the decoder has not trimmed them itself.
    pub fn extent(&self) -> Option<Extent> {
        match &self.backend {
            Backend::Opus(opus) => Some(Extent { start: opus.pre_skip, length: usize::MAX }),
            Backend::Symphonia(_) => None,
        }
    }

    /// Ogg states where a stream ends, not how long it is, and one cut from a broadcast begins late.
    pub fn may_fall_short(&self) -> bool {
        [CODEC_ID_OPUS, CODEC_ID_VORBIS].contains(&self.codec)
    }
}
