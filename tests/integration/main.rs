//! Tests of gol from outside: the library's public API and the program. They are one binary, because each binary takes
//! seconds to link.

mod architecture;
#[cfg(feature = "cli")]
mod circuits;
mod cli;
#[cfg(feature = "cli")]
mod common;
#[cfg(feature = "cli")]
mod golly;
mod known_answers;
#[cfg(all(unix, feature = "cli"))]
mod manual;
#[cfg(feature = "cli")]
mod recipes;
mod released;
#[cfg(feature = "cli")]
mod serve;
#[cfg(all(unix, feature = "cli"))]
mod terminal;
