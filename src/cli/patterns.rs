//! `gol patterns`: the built-in patterns by category, and then those in the folders of `GOL_PATTERNS`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};

use super::folders;
use crate::base::text::printable;
use crate::format::Document;
use crate::player::UserPattern;
use crate::{circuit, library};

/// The arguments of `gol patterns`.
#[derive(clap::Args)]
pub struct Options {
    /// Print the list as a JSON array
    #[arg(long)]
    json: bool,
}

/// One pattern of the list, with the fields that `--json` prints.
#[derive(Serialize)]
struct ListedPattern {
    id: String,
    name: String,
    category: String,
    summary: String,
    /// The pattern's file, or `None` if it is built in.
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    /// The ports and the figures of a part, or the reason why the file is not the part that it declares.
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<Value>,
}

pub fn execute(options: Options) -> Result<ExitCode> {
    let built_in = library::all().iter().map(|entry| ListedPattern {
        id: entry.id.into(),
        name: entry.name.into(),
        category: entry.category.to_string(),
        summary: entry.summary.into(),
        path: None,
        part: (options.json && entry.is_part()).then(|| part_of(&entry.document())).flatten(),
    });
    let files = folders::list().into_iter().map(|file| {
        let UserPattern { id, name, category, summary, .. } = file.listing();
        let part = options.json.then(|| part_of(&file.preview()?.ok()?)).flatten();
        ListedPattern { id, name, category, summary, path: Some(file.path.display().to_string()), part }
    });
    let (rows, mut out): (Vec<ListedPattern>, _) = (built_in.chain(files).collect(), io::stdout().lock());
    if options.json {
        writeln!(out, "{}", serde_json::to_value(&rows)?)?;
    } else {
        write_table(&mut out, &rows)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn part_of(document: &Document) -> Option<Value> {
    let part = circuit::declared(document).transpose()?;
    Some(part.map_or_else(|error| json!({ "error": error.for_shell() }), |part| part.json()))
}

fn write_table(out: &mut impl Write, rows: &[ListedPattern]) -> io::Result<()> {
    // One long file name should not push every summary off the screen.
    let width = rows.iter().filter(|row| row.path.is_none()).map(|row| row.id.len()).max().unwrap_or(0);
    for group in rows.chunk_by(|a, b| a.category == b.category) {
        writeln!(out, "{}", printable(&group[0].category))?;
        for row in group {
            writeln!(out, "  {:width$}  {}", row.id, printable(&row.summary))?;
        }
        writeln!(out)?;
    }
    writeln!(out, "Play one with `gol NAME`.")
}
