//! The one error type of the crate.

use std::fmt;

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A malformed pattern, rule or option.
    Invalid,
    /// Well formed, but not something that gol or the chosen engine runs.
    Unsupported,
    /// Too large for a limit or for the memory allowed.
    Limit,
    /// A file could not be read or written.
    Io,
    /// [`Resources::stop_when`](crate::Resources::stop_when) ended the work.
    Stopped,
}

/// What went wrong and where. Its `Display` form is a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    line: Option<usize>,
    origin: Option<String>,
    /// Ends the message, with advice that only the command line and the library can follow.
    option_advice: Option<Box<str>>,
    lacks_rule_file: bool,
    io_kind: Option<std::io::ErrorKind>,
}

/// A result that fails with gol's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            line: None,
            origin: None,
            option_advice: None,
            lacks_rule_file: false,
            io_kind: None,
        }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn unsupported(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn io(attempt: &str, cause: &std::io::Error) -> Self {
        Self { io_kind: Some(cause.kind()), ..Self::new(ErrorKind::Io, format!("{attempt}: {cause}")) }
    }

    /// The user's text made fit for a message: short, and with no control characters.
    pub(crate) fn excerpt(text: &str) -> String {
        let mut symbols = text.trim().chars().map(|c| if c.is_control() { '?' } else { c });
        let start: String = symbols.by_ref().take(40).collect();
        if symbols.next().is_some() { start + "..." } else { start }
    }

    /// Names the line, unless a deeper caller already has.
    pub(crate) fn at_line(mut self, line: usize) -> Self {
        self.line.get_or_insert(line);
        self
    }

    /// Counts its line in the whole input, where it was counted in a part that begins at this line.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn in_part_from(self, first: usize) -> Self {
        Self { line: Some(first + self.line.map_or(0, |line| line - 1)), ..self }
    }

    /// Names the file or other source of the input.
    pub(crate) fn within(mut self, origin: impl fmt::Display) -> Self {
        self.origin = Some(origin.to_string());
        self
    }

    /// Says what the message is about.
    pub(crate) fn prefixed(self, subject: impl fmt::Display) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }

    /// Names a second file that the input led to. Its line is then no line of the input.
    pub(crate) fn caused_by_file(self, file: impl fmt::Display) -> Self {
        let place = self.line.map_or_else(|| file.to_string(), |line| format!("{file}: line {line}"));
        Self { line: None, ..self }.prefixed(place)
    }

    /// Adds advice about an option, which begins with its own punctuation.
    pub(crate) fn advising(self, option_advice: impl Into<Box<str>>) -> Self {
        Self { option_advice: Some(option_advice.into()), ..self }
    }

    /// Notes that a rule file would put it right. The message ends with that file.
    pub(crate) fn for_want_of_rule_file(self) -> Self {
        Self { lacks_rule_file: true, ..self }.advising("; name its folder with --rules or GOL_RULES")
    }

    #[cfg(has_front)]
    pub(crate) fn lacks_rule_file(&self) -> bool {
        self.lacks_rule_file
    }

    /// Ends the message with words that begin with their own punctuation.
    #[cfg(has_front)]
    pub(crate) fn suffixed(self, words: &str) -> Self {
        Self { message: self.message + words, ..self }
    }

    /// The sentence for somebody at a board, who has no options to set.
    #[cfg(has_front)]
    pub(crate) fn for_player(&self) -> String {
        Self { option_advice: None, ..self.clone() }.to_string()
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What the system said of a file that could not be read or written.
    pub fn io_kind(&self) -> Option<std::io::ErrorKind> {
        self.io_kind
    }

    /// The line of the input at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(origin) = &self.origin {
            write!(f, "{origin}: ")?;
        }
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        write!(f, "{}{}", self.message, self.option_advice.as_deref().unwrap_or_default())
    }
}

impl std::error::Error for Error {}
