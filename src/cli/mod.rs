//! The command line: a file for each command, and the options they share.

mod board;
mod build;
mod collide;
mod columns;
mod compare;
mod compose;
mod convert;
mod diff;
mod folders;
mod history;
mod identify;
mod input;
mod interrupt;
mod machine;
mod manual;
mod merge;
mod numbers;
mod output;
mod part;
mod patterns;
mod play;
mod progress;
mod recipe;
mod render;
mod report;
mod run;
mod runner;
mod search;
mod serve;
mod solve;
mod start;
mod summary;
mod wildcards;

use std::io;
use std::path::Path;
use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};

use crate::format::ReadOptions;

const EXAMPLES: &str = "\
Examples:
  gol                                  A glider on a 30x30 board, for 100 generations
  gol gosper-gun --speed 20            Play a built-in pattern until you quit
  gol --random 30 --size 80x40         Play a random board
  gol run acorn -g 5206 -o end.rle     Run at full speed and save the result
  gol identify r-pentomino             Say what a pattern does
  gol render pulsar -o pulsar.gif      Make an animation
  gol serve                            Play and edit in the browser

`gol COMMAND --help` lists all the options of a command, and `gol play --help` the rest of these.
`gol man` prints the man page, and `gol completions` a script for your shell.";

/// Conway's Game of Life. With no command, plays a pattern in the terminal.
#[derive(Parser)]
#[command(name = "gol", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
#[command(max_term_width = 100)]
// The options for input and the engine are hidden here, and `gol play --help` lists them.
#[command(mut_args(|option| match option.get_help_heading() {
    Some("Input" | "Engine") => option.hide_short_help(true).hide_long_help(true),
    _ => option,
}))]
struct Arguments {
    #[command(subcommand)]
    command: Option<GolCommand>,
    #[command(flatten)]
    play: play::Options,
}

#[derive(Subcommand)]
enum GolCommand {
    /// Play a pattern in the terminal (the default)
    Play(play::Options),
    /// Play and edit in the browser
    Serve(serve::Options),
    /// List the built-in patterns
    Patterns(patterns::Options),
    /// Advance a pattern at full speed and report the result
    Run(run::Options),
    /// Say what a pattern does
    Identify(identify::Options),
    /// Draw a pattern as PNG, SVG or animated GIF
    Render(render::Options),
    /// Join patterns, each turned, advanced and placed
    Compose(compose::Options),
    /// Say how two patterns differ
    Diff(diff::Options),
    /// Try every way in which a spaceship can hit another object
    Collide(collide::Options),
    /// Find a parent, oscillator, spaceship, still life or catalysts to order
    Solve(solve::Options),
    /// Make an oscillator or a gun of any period, a chain of parts or a glider recipe
    Build(build::Options),
    /// Run many random soups and count the objects they leave
    Search(search::Options),
    /// Join the shards of a search
    Merge(merge::Options),
    /// Time every engine on the same work and check that they agree
    Compare(compare::Options),
    /// Write a pattern in another format
    Convert(convert::Options),
    /// Print a script that completes gol's commands in a shell
    #[command(hide = true)]
    Completions(manual::CompletionOptions),
    /// Print the man page
    #[command(hide = true)]
    Man(manual::ManOptions),
}

/// Runs the `gol` program on the arguments of this process. This function is no part of the library's interface.
#[doc(hidden)]
pub fn cli_main() -> ExitCode {
    if let Some((word, command)) = mistyped_command() {
        report::wrong_usage(format_args!("`{word}` is no command or pattern; did you mean `gol {command}`?"));
    }
    let arguments = Arguments::try_parse().unwrap_or_else(|error| refuse_arguments(&error));
    if let Some(command) = misplaced_command(&arguments) {
        report::wrong_usage(format_args!("options go after the command, as in `gol {command} [OPTIONS]`"));
    }
    #[cfg(unix)]
    interrupt::survive_file_size_limit();
    let outcome = match arguments.command.unwrap_or(GolCommand::Play(arguments.play)) {
        GolCommand::Play(options) => play::execute(options),
        GolCommand::Run(options) => run::execute(options),
        GolCommand::Identify(options) => identify::execute(options),
        GolCommand::Compose(options) => compose::execute(options),
        GolCommand::Diff(options) => Ok(diff::execute(options)),
        GolCommand::Collide(options) => collide::execute(options),
        GolCommand::Solve(options) => solve::execute(options),
        GolCommand::Build(options) => build::execute(options),
        GolCommand::Search(options) => search::execute(options),
        GolCommand::Merge(options) => merge::execute(options),
        GolCommand::Compare(options) => compare::execute(options),
        GolCommand::Convert(options) => convert::execute(options),
        GolCommand::Render(options) => render::execute(options),
        GolCommand::Serve(options) => serve::execute(options),
        GolCommand::Patterns(options) => patterns::execute(options),
        GolCommand::Completions(options) => manual::completions(options, Arguments::command()),
        GolCommand::Man(options) => manual::man(options, Arguments::command()),
    };
    outcome.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        report::error(report::sentence(&error));
        ExitCode::FAILURE
    })
}

/// Ends the process with clap's error, or with a clearer one for an unknown command. clap takes that for a pattern, and
/// then the word after it for a command.
fn refuse_arguments(error: &clap::Error) -> ! {
    let first = std::env::args_os().nth(1).unwrap_or_default();
    let first = first.to_string_lossy();
    let is_second_word =
        error.kind() == ErrorKind::ArgumentConflict && error.get(ContextKind::InvalidSubcommand).is_some();
    if !is_second_word || first.starts_with('-') {
        error.exit();
    }
    let first = crate::Error::excerpt(&first);
    report::wrong_usage(format_args!(
        "`{first}` is not a command, and the player takes one pattern; `gol --help` lists the commands"
    ))
}

/// Returns the first argument and a command, if the argument is one slip away from that and is no pattern.
fn mistyped_command() -> Option<(String, String)> {
    let word = std::env::args_os().nth(1)?.into_string().ok()?;
    if GolCommand::has_subcommand(&word)
        || !word.chars().all(char::is_alphabetic)
        || Path::new(&word).exists()
    {
        return None;
    }
    let commands = Arguments::command();
    // A word as short as `gun` is more likely a part of a pattern's name.
    let is_near = |name: &&str| word.len() > 3 && strsim::osa_distance(name, &word) == 1;
    let command = commands.get_subcommands().map(clap::Command::get_name).find(is_near)?;
    folders::load_by_name(&word, ReadOptions::default()).is_err().then(|| (word.clone(), command.into()))
}

/// Returns the name of a command that came after an option, where clap takes it for a pattern.
fn misplaced_command(arguments: &Arguments) -> Option<&str> {
    let pattern = arguments.play.start.pattern.as_deref().filter(|path| !path.is_file())?;
    pattern.to_str().filter(|&word| GolCommand::has_subcommand(word))
}

/// Returns whether an error only means that the reader of the output, such as `head`, has seen all that it wants.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arguments_are_consistent() {
        Arguments::command().debug_assert();
    }
}
