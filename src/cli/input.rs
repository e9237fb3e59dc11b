//! What a PATTERN argument stands for, and the options that say how to read it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::builder::{PathBufValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};

use super::{folders, report};
use crate::format::{self, InputFormat, Loaded, ReadOptions};
use crate::rule::{Rule, RuleSources};
use crate::storage::OpenFile;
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

    /// The pattern's file, if that has been read already, and the number of the pattern in it if it has several.
    #[arg(skip)]
    opened: Option<(Arc<OpenFile>, Option<usize>)>,
}

/// One of the patterns that some arguments stand for, where a file stands for all of its own.
pub struct ListedPattern {
    /// The argument that stands for this pattern alone, such as `ships.zip#2`.
    pub argument: PathBuf,
    /// The pattern's name, if its file has several.
    pub entry: Option<String>,
    opened: Option<(Arc<OpenFile>, Option<usize>)>,
}

impl InputOptions {
    pub fn with_remark_prefix(&self, remark_prefix: String) -> Self {
        Self { remark_prefix, ..self.clone() }
    }

    /// Returns these options for a pattern that has been listed.
    pub fn for_listed(&self, pattern: &ListedPattern) -> Self {
        Self { opened: pattern.opened.clone(), ..self.clone() }
    }

    /// Returns the options with which a file's patterns are listed, which takes no rules.
    fn listing(&self, memory: usize) -> ReadOptions<'static> {
        ReadOptions { from: self.from, ..ReadOptions::within(memory) }
    }

    /// Reads the file or the text that an argument stands for, and lists its patterns if it has several.
    pub fn open(&self, argument: &Path, memory: usize) -> Option<OpenFile> {
        let reading = self.listing(memory);
        let opened = match argument.is_file() {
            true => OpenFile::open(argument, reading.memory),
            false if is_own_text(argument) => {
                OpenFile::of_stream(argument.as_os_str().as_encoded_bytes(), Path::new(""), reading.memory)
            }
            false => return None,
        };
        // Any fault is met again, and reported, when the pattern is loaded.
        Some(opened.ok()?.listed(reading))
    }

    /// Lists the patterns that an argument stands for.
    pub fn list(&self, argument: PathBuf, memory: usize) -> Result<Vec<ListedPattern>> {
        let is_stdin = argument == Path::new("-");
        let file = match is_stdin {
            true => Some(read_stdin(memory).context("standard input")?.listed(self.listing(memory))),
            false => self.open(&argument, memory),
        };
        let file = file.map(Arc::new);
        let Some((names, file)) = file.clone().and_then(|file| Some((file.names()?, file))) else {
            // Only standard input cannot be read again.
            let opened = file.filter(|_| is_stdin).map(|file| (file, None));
            return Ok(vec![ListedPattern { argument, entry: None, opened }]);
        };
        let title = if argument.is_file() { argument.display().to_string() } else { String::new() };
        let listed = |(number, name)| ListedPattern {
            argument: format!("{title}#{number}").into(),
            entry: Some(name),
            opened: Some((file.clone(), Some(number))),
        };
        Ok((1..).zip(names).map(listed).collect())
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
        let is_stdin = argument == Path::new("-");
        let loaded = match (&self.opened, built_in_name(argument)) {
            (Some((file, _)), _) if is_stdin => file.take(None, reading).context("standard input")?,
            (Some((file, number)), _) => {
                file.take(number.map(|number| number.to_string()).as_deref(), reading)?
            }
            _ if is_stdin => {
                read_stdin(memory).and_then(|file| file.take(None, reading)).context("standard input")?
            }
            _ if is_own_text(argument) => format::read_as(argument.as_os_str().as_encoded_bytes(), reading)
                .context("the pattern's text")?,
            // A folder does not hide the pattern that has its name.
            (None, name) if argument.is_dir() => name
                .and_then(|name| folders::load_by_name(name, reading).ok())
                .with_context(|| format!("{} is a folder; name a pattern file in it", argument.display()))?,
            (None, Some(name)) => folders::load_by_name(name, reading)?,
            (None, None) => storage::load(argument, reading)?,
        };
        self.remark("note", &loaded.notes);
        self.remark("warning", &loaded.warnings);
        Ok(loaded)
    }

    pub fn remark(&self, kind: &str, texts: &[String]) {
        texts.iter().for_each(|text| report::note(format_args!("{kind}: {}{text}", self.remark_prefix)));
    }
}

fn read_stdin(memory: usize) -> crate::Result<OpenFile> {
    OpenFile::of_stream(io::stdin().lock(), Path::new("/dev/stdin"), Allowance::of(memory))
}

/// Returns whether an argument is itself a pattern's text. RLE or any text of several lines is, unless a file has that
/// name.
fn is_own_text(argument: &Path) -> bool {
    let text = argument.to_string_lossy();
    format::is_pattern_text(&text)
        && library::after_scheme(&text).is_none()
        && !storage::file_and_entry(argument).0.exists()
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
