//! Messages on standard error. They may quote a user's file, so each is cleaned first.

use std::fmt::Display;
use std::io::{self, Write};

use crate::text::printable;

pub fn error(message: impl Display) {
    note(format_args!("error: {message}"));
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
