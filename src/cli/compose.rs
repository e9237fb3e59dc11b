//! `gol compose`: joins patterns, each turned, advanced and placed.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::numbers::parse_area;
use super::output::{ForceOption, OutputTarget};
use super::part::{self, PartOptions};
use super::{interrupt, report};
use crate::api::resources;
use crate::base::text::counted;
use crate::{Bounds, Pattern};

const EXAMPLES: &str = "\
Examples:
  gol compose gosper-gun eater@33,19 -o stopped.rle
  gol compose glider glider:flipx:+2@12,0 | gol identify -";

/// The arguments of `gol compose`.
#[derive(clap::Args)]
#[command(after_help = format!("{}\n\n{EXAMPLES}", part::SYNTAX))]
pub struct Options {
    /// A pattern with its steps and its place, such as eater:rot90@40,26
    #[arg(value_name = "PART", required = true)]
    parts: Vec<OsString>,

    /// The file to write, in the format of its extension [default: RLE on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Where two parts have a cell, leave none
    #[arg(long)]
    xor: bool,

    /// Keep only the W by H cells whose top-left one is at X,Y
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_area, allow_hyphen_values = true)]
    crop: Option<Bounds>,

    #[command(flatten)]
    force: ForceOption,

    #[command(flatten)]
    reading: PartOptions,
}

pub fn execute(Options { parts, output, xor, crop, force, reading }: Options) -> Result<ExitCode> {
    let output = output.map_or(Ok(OutputTarget::Standard), OutputTarget::check)?;
    let (kind, settings) = (output.kind()?, resources::settings());
    let mut whole: Option<Pattern> = None;
    for (number, argument) in (1..).zip(&parts) {
        let title = part::title(format_args!("part {number}"), argument);
        let part = reading.build(argument, &title)?.restart();
        whole = Some(match whole {
            Some(earlier) => join(&earlier, &part, xor, &title).with_context(|| title.clone())?,
            None => part,
        });
    }
    let mut whole = whole.unwrap_or_default();
    if let Some(area) = crop {
        let had_cells = !whole.is_empty();
        whole = whole.crop(&area);
        report::warnings(
            (had_cells && whole.is_empty()).then(|| "no cell lies inside --crop".into()).as_slice(),
        );
    }
    let document = whole.document();
    force.check_overwrite(&output, kind, document, settings.memory)?;
    interrupt::after_save(output.path(), || output.save_or_recover(kind, document, None, settings))
}

fn join(earlier: &Pattern, part: &Pattern, xor: bool, title: &str) -> crate::Result<Pattern> {
    let rules_differ = earlier.moment().rule != part.moment().rule;
    let covered = earlier
        .intersection(part)
        .map_err(|error| if rules_differ { error.suffixed(", with --rule") } else { error })?;
    if xor {
        return earlier.exclusive_or(part);
    }
    if let Some(Bounds { x, y, .. }) = covered.bounds() {
        let cells = counted(covered.population(), "cell");
        report::warnings(&[format!("{title} overlaps an earlier part in {cells}, near ({x}, {y})")]);
    }
    earlier.union(part)
}
