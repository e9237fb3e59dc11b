//! `gol convert`: writes a pattern in another format, with every cell where it was.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::input::InputOptions;
use super::output::{ForceOption, OutputTarget};
use super::{interrupt, report};
use crate::api::resources;
use crate::format::Format;
use crate::saving::OutputKind;

/// The arguments of `gol convert`.
#[derive(clap::Args)]
pub struct Options {
    /// A file in any format, RLE text, - for standard input, an apgcode, or a name from `gol patterns`
    #[arg(value_name = "IN")]
    input: PathBuf,

    /// The file to write, or - for standard output. A name that ends in .gz is packed
    #[arg(value_name = "OUT")]
    output: PathBuf,

    /// The format to write [default: by OUT's extension, or RLE if it has none]
    #[arg(long, value_name = "FORMAT", value_parser = format_parser(), ignore_case = true)]
    to: Option<Format>,

    #[command(flatten)]
    force: ForceOption,

    #[command(flatten)]
    reading: InputOptions,
}

pub fn execute(Options { input, output, to, force, reading }: Options) -> Result<ExitCode> {
    let output = OutputTarget::check(output)?;
    let kind = to.map_or_else(|| output.kind(), |format| Ok(OutputKind::Pattern(format)));
    let kind = kind.map_err(|error| error.advising_in_shell(", or name a format with --to"))?;
    let settings = resources::settings();
    let document = reading.load(&input, settings.memory, None)?.document;
    let misfit =
        document.moment.topology.check_fit(&document.moment.cells).err().map(|misfit| misfit.to_string());
    report::warnings(misfit.as_slice());
    force.check_overwrite(&output, kind, &document, settings.memory)?;
    interrupt::after_save(output.path(), || output.save(kind, &document, None, settings))
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    let values = Format::ALL.map(|format| PossibleValue::new(format.extension()).help(format.summary()));
    PossibleValuesParser::new(values).try_map(|name| Format::from_extension(&name).ok_or("not a format"))
}
