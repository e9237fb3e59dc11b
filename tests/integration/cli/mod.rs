//! The headless commands, run as a user's script would run them.

mod boards;
mod build;
mod cases;
mod catalysts;
mod collections;
mod collide;
mod compare;
mod compose;
mod convert;
mod discoveries;
mod errors;
mod folders;
mod identify;
#[cfg(target_os = "linux")]
mod limits;
mod links;
mod output;
mod pictures;
mod play;
mod recipes;
mod run;
mod running_searches;
mod samples;
mod saving;
mod search;
mod search_summaries;
mod solve;
mod states;
mod stored_data;
#[cfg(windows)]
mod windows;
