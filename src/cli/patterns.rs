//! `gol patterns`: the built-in patterns, by category.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};

use crate::library::{self, Entry};

#[derive(clap::Args)]
pub struct Options {
    /// Print the list as a JSON array
    #[arg(long)]
    json: bool,
}

pub fn execute(options: Options) -> Result<ExitCode> {
    let mut out = io::stdout().lock();
    if options.json {
        writeln!(out, "{}", library::all().iter().map(as_json).collect::<Value>())?;
    } else {
        write_table(&mut out, library::all())?;
    }
    Ok(ExitCode::SUCCESS)
}

fn as_json(entry: &Entry) -> Value {
    json!({
        "id": entry.id,
        "name": entry.name,
        "category": entry.category.to_string(),
        "summary": entry.summary,
    })
}

fn write_table(out: &mut impl Write, entries: &[Entry]) -> io::Result<()> {
    let width = entries.iter().map(|entry| entry.id.len()).max().unwrap_or(0);
    for group in entries.chunk_by(|a, b| a.category == b.category) {
        writeln!(out, "{}", group[0].category)?;
        for entry in group {
            writeln!(out, "  {:width$}  {}", entry.id, entry.summary)?;
        }
        writeln!(out)?;
    }
    writeln!(out, "Play one with `gol NAME`.")
}
