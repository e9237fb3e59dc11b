//! What a PATTERN argument stands for, and the options that say how to read it.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::{PathBufValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};

use super::{folders, report};
use crate::format::{self, InputFormat, Loaded, ReadOptions};
use crate::rule::{Rule, RuleSources};
use crate::work::allowance::Allowance;
use crate::{library, storage};

/// The options that say how to read a pattern.
#[derive(Clone, clap::Args)]
pub struct InputOptions {
    /// Read the file as this format, such as grid or pairs [default: by its content]
    #[arg(long, value_name = "FORMAT", value_parser = source_parser(), help_heading = "Input")]
    #[arg(ignore_case = true, hide_possible_values = true)]
    pub from: Option<InputFormat>,

    /// The symbol of a live cell in a grid, or dark or light in an image
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true, help_heading = "Input")]
    live: Option<String>,

    /// Look for .rule files here, after the pattern's own folder and before those of GOL_RULES
    #[arg(long, value_name = "FOLDER", value_parser = PathBufValueParser::new().try_map(folder))]
    #[arg(help_heading = "Input")]
    rules: Vec<PathBuf>,

    /// The text that starts each note and warning, where there are several patterns that it might be about.
    #[arg(skip)]
    remark_prefix: String,
}

impl InputOptions {
    pub fn with_remark_prefix(&self, remark_prefix: String) -> Self {
        Self { remark_prefix, ..self.clone() }
    }

    pub fn rule_sources(&self, memory: usize) -> RuleSources {
        storage::rules::sources(self.rules.iter().cloned(), Allowance::of(memory))
    }

    /// Loads the pattern that an argument stands for. Prints what was assumed and any warnings, and leaves them in the
    /// result for a player to show.
    pub fn load(&self, argument: &Path, memory: usize, chosen: Option<&Rule>) -> Result<Loaded> {
        let rules = &RuleSources { chosen: chosen.cloned(), ..self.rule_sources(memory) };
        let reading =
            ReadOptions { memory: Allowance::of(memory), from: self.from, live: self.live.as_deref(), rules };
        let loaded = match built_in_name(argument) {
            _ if argument == Path::new("-") => {
                storage::load_from(io::stdin().lock(), Path::new("/dev/stdin"), reading)
                    .context("standard input")?
            }
            _ if is_own_text(argument) => format::read_as(argument.as_os_str().as_encoded_bytes(), reading)
                .context("the pattern's text")?,
            Some(name) => folders::load_by_name(name, reading)?,
            None => storage::load(argument, reading)?,
        };
        self.remark("note", &loaded.notes);
        self.remark("warning", &loaded.warnings);
        Ok(loaded)
    }

    pub fn remark(&self, kind: &str, texts: &[String]) {
        texts.iter().for_each(|text| report::note(format_args!("{kind}: {}{text}", self.remark_prefix)));
    }
}

/// Returns whether an argument is itself a pattern's text. RLE or any text of several lines is, unless a file has that
/// name.
fn is_own_text(argument: &Path) -> bool {
    let text = argument.to_string_lossy();
    format::is_pattern_text(&text) && library::after_scheme(&text).is_none() && !argument.exists()
}

/// Returns the argument if it is a name to look up: a bare word, `soup:NAME` or `text:WORDS`, which no file is called.
fn built_in_name(path: &Path) -> Option<&str> {
    let word = path.to_str().filter(|word| {
        library::after_scheme(word).is_some() || !word.contains(['.', '/', '\\', '#', '=', '%'])
    })?;
    (!path.exists() || path.is_dir()).then_some(word)
}

fn folder(path: PathBuf) -> Result<PathBuf, &'static str> {
    if path.is_dir() { Ok(path) } else { Err("expected a folder; --rule takes a single .rule file") }
}

pub fn format_named(name: &str) -> Option<InputFormat> {
    let known = InputFormat::ALL.iter().find(|(_, names, _)| names.contains(&name.to_lowercase().as_str()));
    known.map(|known| known.0)
}

fn source_parser() -> impl TypedValueParser<Value = InputFormat> {
    let values =
        InputFormat::ALL.map(|(_, names, _)| PossibleValue::new(names[0]).aliases(names[1..].to_vec()));
    PossibleValuesParser::new(values).try_map(|name| format_named(&name).ok_or("not a format"))
}
