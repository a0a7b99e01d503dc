//! Why an export did not finish.

use std::{fmt::Display, io};

pub(super) type Result<T> = std::result::Result<T, Error>;

/// Why an export did not finish.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request cannot be met. The text gives the remedy.
    #[error("{0}")]
    Refused(String),
    /// The system would not take the output.
    #[error("cannot write {name}: {cause}")]
    Write {
        /// The output, as it was asked for.
        name: String,
        /// What the system said.
        cause: io::Error,
    },
    /// An encoder failed.
    #[error("{0}")]
    Encoder(String),
    /// Whoever read the pipe has closed it.
    #[error("the reader closed the pipe")]
    PipeClosed,
    /// [`Cancel::cancel`](super::Cancel::cancel) was called.
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    /// For `map_err`: names the output that a system error is about.
    pub(super) fn writing(name: impl Display) -> impl FnOnce(io::Error) -> Self {
        move |cause| match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::Write { name: name.to_string(), cause },
        }
    }
}

/// Returns [`Error::Refused`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::export::Error::Refused(format!($($message)+)))
    };
}
pub(super) use refuse;
