//! A value that is in range, and still cannot be used.

/// Why an effect or a sound cannot be built.
#[derive(Debug)]
pub struct Fault {
    /// The parameter to change.
    pub param: &'static str,
    /// The cause and the remedy.
    pub message: String,
}

impl Fault {
    /// Blames `param` for a message; made for `map_err`.
    pub fn of<M: Into<String>>(param: &'static str) -> impl Fn(M) -> Self {
        move |message| Self { param, message: message.into() }
    }
}
