//! Messages on standard error. They may quote a user's file, so their control characters are taken out first.

use std::fmt::Display;
use std::io::{self, Write};

use crate::Error;
use crate::base::text::printable;

/// Puts an error into words, with its causes and with any advice in the command line's own terms.
pub fn sentence(error: &anyhow::Error) -> String {
    let words =
        error.chain().map(|cause| cause.downcast_ref().map_or_else(|| cause.to_string(), Error::for_shell));
    Vec::from_iter(words).join(": ")
}

pub fn error(message: impl Display) {
    note(format_args!("error: {message}"));
}

/// Prints an error about the arguments as clap does, and ends the process with code 2.
pub fn wrong_usage(message: impl Display) -> ! {
    clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{message}\n")).exit()
}

pub fn warnings(messages: &[String]) {
    for message in messages {
        note(format_args!("warning: {message}"));
    }
}

pub fn note(message: impl Display) {
    let line = printable(&message.to_string()) + "\n";
    // With standard error closed there is nobody left to tell, and the work should go on.
    let _ = io::stderr().write_all(line.as_bytes());
}
