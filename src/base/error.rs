//! The one error type of the crate.

use std::{fmt, io};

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

/// The reason why something cannot be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hindrance {
    /// Two lanes differ in colour, and no reflector that could be used changes it.
    Colour,
    /// No reflectors give the delay that is needed.
    Timing,
    /// Signals would follow each other more closely than a part allows.
    RepeatTime,
    /// The parts or their gliders would be in each other's way, or in that of something else.
    NoRoom,
}

impl fmt::Display for Hindrance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Colour => "colour",
            Self::Timing => "timing",
            Self::RepeatTime => "repeat time",
            Self::NoRoom => "no room",
        })
    }
}

/// An error of gol: what went wrong and where. Its `Display` form is a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    line: Option<usize>,
    /// The file or other source of the input at fault.
    origin: Option<String>,
    advice: Option<Box<OptionAdvice>>,
    cause: Option<Box<SpecificCause>>,
}

/// Words about an option that end a message. The library and the command line each have options of their own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct OptionAdvice {
    library: String,
    shell: String,
}

/// A cause that callers tell apart more finely than an [`ErrorKind`] does.
#[derive(Clone, Debug, PartialEq, Eq)]
enum SpecificCause {
    /// The rule is unknown, and a rule file of its name would define it.
    MissingRuleFile,
    /// What was asked for is well formed, but cannot be built.
    Hindered(Hindrance),
    /// The operating system refused something, such as to read a file.
    System { kind: io::ErrorKind, code: Option<i32>, file: Option<String> },
}

/// A result that fails with gol's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), line: None, origin: None, advice: None, cause: None }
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

    pub(crate) fn io(attempt: &str, cause: &io::Error) -> Self {
        let system = SpecificCause::System { kind: cause.kind(), code: cause.raw_os_error(), file: None };
        Self { cause: Some(system.into()), ..Self::new(ErrorKind::Io, format!("{attempt}: {cause}")) }
    }

    /// Refuses a rule that a rule file would define. The message must end by naming that file.
    pub(crate) fn missing_rule_file(message: String) -> Self {
        Self { cause: Some(SpecificCause::MissingRuleFile.into()), ..Self::unsupported(message) }
            .advising("; name its folder in the environment variable GOL_RULES")
            .advising_in_shell("; name its folder with --rules or GOL_RULES")
    }

    /// Refuses to build something. The message opens with the hindrance.
    pub(crate) fn hindered(hindrance: Hindrance, words: impl fmt::Display) -> Self {
        let cause = Some(SpecificCause::Hindered(hindrance).into());
        Self { cause, ..Self::unsupported(format!("cannot be built ({hindrance}): {words}")) }
    }

    /// Makes the user's text fit for a message: short, and with no control characters.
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

    /// Forgets the line, so that a caller who knows better can name it.
    pub(crate) fn without_line(self) -> Self {
        Self { line: None, ..self }
    }

    /// Renumbers the error's line for the whole input, where it was counted in a part that begins at line `first`.
    pub(crate) fn in_part_from(self, first: usize) -> Self {
        Self { line: Some(first + self.line.map_or(0, |line| line - 1)), ..self }
    }

    /// Names the file or other source of the input.
    pub(crate) fn within(self, origin: impl fmt::Display) -> Self {
        Self { origin: Some(origin.to_string()), ..self.noting_file(&origin) }
    }

    /// Keeps the first file that is named after the system's refusal, which is the one that it refused.
    fn noting_file(mut self, file: &dyn fmt::Display) -> Self {
        if let Some(SpecificCause::System { file: refused, .. }) = self.cause.as_deref_mut() {
            refused.get_or_insert_with(|| file.to_string());
        }
        self
    }

    /// Says what the message is about.
    pub(crate) fn prefixed(self, subject: impl fmt::Display) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }

    /// Names a second file that the input led to. The error's line is in that file, so it moves into the message.
    pub(crate) fn caused_by_file(self, file: impl fmt::Display) -> Self {
        let place = self.line.map_or_else(|| file.to_string(), |line| format!("{file}: line {line}"));
        Self { line: None, ..self.noting_file(&file) }.prefixed(place)
    }

    /// Adds advice about an option, which begins with its own punctuation and names no flag.
    pub(crate) fn advising(self, words: &str) -> Self {
        Self { advice: Some(Box::new(OptionAdvice { library: words.into(), shell: words.into() })), ..self }
    }

    /// Gives the command line advice of its own, which may name flags and commands.
    pub(crate) fn advising_in_shell(mut self, words: &str) -> Self {
        self.advice.get_or_insert_default().shell = words.into();
        self
    }

    /// Adds advice that ends in giving a rule, and says how that is done.
    pub(crate) fn advising_rule(self, words: &str) -> Self {
        self.advising(&format!("{words} along with the pattern"))
            .advising_in_shell(&format!("{words} with --rule"))
    }

    pub(crate) fn lacks_rule_file(&self) -> bool {
        matches!(self.cause.as_deref(), Some(SpecificCause::MissingRuleFile))
    }

    /// Ends the message with words that begin with their own punctuation.
    pub(crate) fn suffixed(self, words: &str) -> Self {
        Self { message: self.message + words, ..self }
    }

    /// Returns the sentence without its advice, for somebody at a board, who has no options to set.
    pub(crate) fn for_player(&self) -> String {
        Self { advice: None, ..self.clone() }.to_string()
    }

    /// Returns the sentence with the advice for the command line.
    pub(crate) fn for_shell(&self) -> String {
        self.clone().advising(self.advice.as_ref().map_or("", |advice| &advice.shell)).to_string()
    }

    /// Returns the error's broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Why a [`Circuit`](crate::Circuit) could not be built, if that is what failed.
    pub fn hindrance(&self) -> Option<Hindrance> {
        if let SpecificCause::Hindered(hindrance) = self.cause.as_deref()? { Some(*hindrance) } else { None }
    }

    /// What the system said of a file that could not be read or written.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        if let SpecificCause::System { kind, .. } = self.cause.as_deref()? { Some(*kind) } else { None }
    }

    /// The system's own number for a failure to read or write, as [`io::Error::raw_os_error`] gives it.
    pub fn raw_os_error(&self) -> Option<i32> {
        if let SpecificCause::System { code, .. } = self.cause.as_deref()? { *code } else { None }
    }

    /// The name of the file that could not be read or written.
    pub fn io_file(&self) -> Option<&str> {
        if let SpecificCause::System { file, .. } = self.cause.as_deref()? { file.as_deref() } else { None }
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
        write!(f, "{}{}", self.message, self.advice.as_ref().map_or("", |advice| &advice.library))
    }
}

impl std::error::Error for Error {}
