//! Why a recording cannot be used, and what to do about it.

use std::{fmt::Display, io};

use symphonia::core::errors::Error;

/// A recording that cannot be used. Its message names the file, the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[error("cannot read the recording {name}: {problem}")]
pub struct SoundError {
    name: String,
    problem: Problem,
}

impl SoundError {
    pub(super) fn new(name: impl Display, problem: Problem) -> Self {
        Self { name: name.to_string(), problem }
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Problem {
    #[error("there is no such file; check its name and folder")]
    Missing,
    #[error("it is a folder; name one of the recordings in it")]
    Folder,
    #[error("{0}; check that you can open the file")]
    Unreadable(io::Error),
    #[error("the file is empty; copy or download it again")]
    Empty,
    #[error("it is not a WAV, FLAC, MP3, Ogg Vorbis, Opus or M4A file; convert it to one of these")]
    Unrecognised,
    #[error("it is RF64, the WAV for more than 4 GB; save it as a plain WAV or as FLAC")]
    Rf64,
    #[error("the file is cut off before its end; copy or download it again")]
    CutOff,
    #[error("the file is damaged ({0}); copy it again, or save it anew from a sound editor")]
    Damaged(String),
    #[error("it uses a feature that Loopscape does not read ({0}); convert it to WAV or FLAC")]
    Unsupported(&'static str),
    #[error("it is several recordings joined end to end; convert it to WAV or FLAC")]
    Joined,
    #[error("it has {0} channels that Loopscape cannot mix down; convert it to mono or stereo")]
    Channels(usize),
    #[error("it holds no sound; choose another file, or export it again")]
    NoSound,
    #[error(
        "it is over the limit of 2 hours of 48 kHz stereo, or as many samples; cut it shorter in \
         a sound editor"
    )]
    TooLong,
    #[error("{0}")]
    Unusable(String),
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            io::ErrorKind::UnexpectedEof => Self::CutOff,
            _ if error.raw_os_error().is_some() => Self::Unreadable(error),
            _ => Self::Damaged(error.to_string()),
        }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        match error {
            Error::IoError(error) => error.into(),
            Error::DecodeError(detail) => Self::Damaged(detail.into()),
            Error::Unsupported(what) | Error::LimitError(what) => Self::Unsupported(what),
            Error::ResetRequired => Self::Joined,
            error => Self::Damaged(error.to_string()),
        }
    }
}
