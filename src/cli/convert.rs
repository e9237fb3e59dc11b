//! `gol convert`: writes a pattern in another format, with every cell where it was.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::input::InputOptions;
use super::interrupt::Interrupt;
use super::report;
use crate::format::{self, Document, Format};
use crate::machine::usual_memory;
use crate::storage;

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
    reading: InputOptions,
}

pub fn execute(Options { input, output, to, reading }: Options) -> Result<ExitCode> {
    let format = match (to, storage::format_extension(&output)) {
        (Some(format), _) => format,
        (None, None) => Format::default(),
        (None, Some(extension)) => Format::from_extension(&extension).with_context(|| {
            let known = Format::ALL.map(Format::extension).join(", ");
            format!(".{extension} is not a format that gol converts to; choose one with --to: {known}")
        })?,
    };
    let document = reading.load(&input, usual_memory(), None)?.document;
    let misfit =
        document.moment.topology.check_fit(&document.moment.pattern).err().map(|misfit| misfit.to_string());
    report::warnings(misfit.as_slice());
    let file = Some(output.as_path()).filter(|&path| path != Path::new("-"));
    Interrupt::after_save(file, || {
        let warnings = match file {
            Some(path) => storage::save_as(path, &document, format)?,
            None => print(&document, format)?,
        };
        report::warnings(&warnings);
        Ok(())
    })
}

fn print(document: &Document, format: Format) -> Result<Vec<String>> {
    let mut out = BufWriter::new(StandardOutput::default());
    let outcome = format::write(document, format, &mut out);
    let flushed = out.flush();
    if out.get_ref().is_closed {
        bail!(io::Error::from(io::ErrorKind::BrokenPipe));
    }
    flushed.context("cannot write to standard output")?;
    Ok(outcome?)
}

/// Remembers that the reader has gone, which the error of a format's writer does not tell.
#[derive(Default)]
struct StandardOutput {
    is_closed: bool,
}

impl Write for StandardOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut out = io::stdout().lock();
        let outcome = out.write_all(bytes).and_then(|()| out.flush());
        self.is_closed |= outcome.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
        outcome.map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    let values = Format::ALL.map(|format| PossibleValue::new(format.extension()).help(format.summary()));
    PossibleValuesParser::new(values).try_map(|name| Format::from_extension(&name).ok_or("not a format"))
}
