//! `gol completions` and `gol man`, both made from the definitions of the arguments.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Command;

/// The arguments of `gol completions`.
#[derive(clap::Args)]
pub struct CompletionOptions {
    shell: clap_complete::Shell,
}

/// The arguments of `gol man`.
#[derive(clap::Args)]
pub struct ManOptions {
    /// Write a page for every command into this folder [default: print the main page]
    folder: Option<PathBuf>,
}

/// Shows the commands that `gol --help` leaves out of its list.
fn with_all_commands(command: Command) -> Command {
    command.mut_subcommands(|command| command.hide(false))
}

pub fn completions(options: CompletionOptions, command: Command) -> Result<ExitCode> {
    // The script is gathered first, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut with_all_commands(command), "gol", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

pub fn man(options: ManOptions, command: Command) -> Result<ExitCode> {
    let command = with_all_commands(command);
    match options.folder {
        Some(folder) => std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(command, &folder))
            .with_context(|| format!("cannot write to {}", folder.display()))?,
        None => clap_mangen::Man::new(command).render(&mut io::stdout())?,
    }
    Ok(ExitCode::SUCCESS)
}
