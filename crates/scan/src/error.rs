use std::fmt;

/// The result of reading or printing.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// Why a solver stopped: bad input, a failed stream, or a reason of its own.
/// `?` turns any standard error into one.
#[derive(Debug)]
pub struct Error(Box<dyn std::error::Error + Send + Sync>);

impl Error {
    /// An error that prints as `message`.
    pub fn new(message: impl fmt::Display) -> Error {
        Error(message.to_string().into())
    }

    #[cfg(not(submitted))]
    pub(crate) fn is_closed_pipe(&self) -> bool {
        let error = self.0.downcast_ref::<std::io::Error>();
        error.is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe)
    }
}

impl<E: std::error::Error + Send + Sync + 'static> From<E> for Error {
    fn from(error: E) -> Error {
        Error(Box::new(error))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Input text for a message: short, with invisible characters spelt out.
pub(crate) fn quote(text: &str) -> String {
    let mut quoted = String::from("`");
    for symbol in text.chars().take(24) {
        match symbol {
            ' '..='~' => quoted.push(symbol),
            _ if symbol.is_alphanumeric() => quoted.push(symbol),
            _ => quoted += &format!("<U+{:04X}>", symbol as u32),
        }
    }
    quoted + if text.chars().nth(24).is_some() { "...`" } else { "`" }
}
