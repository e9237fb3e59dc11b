//! The headless commands, run as a user's script would run them.

mod cases;
mod compare;
mod convert;
mod errors;
mod folders;
mod identify;
mod links;
mod output;
mod pictures;
mod play;
mod run;
mod search;
