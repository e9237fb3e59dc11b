//! `gol build`: makes an oscillator or a gun of any period, a chain of parts, or a glider recipe.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::input::InputOptions;
use super::numbers::parse_positive;
use super::output::{self, ForceOption, OutputTarget};
use super::recipe::{self, RecipeOptions};
use super::{interrupt, part, report};
use crate::api::resources;
use crate::placement::Placement;
use crate::{Circuit, Part, Pattern};

const EXAMPLES: &str = "\
Examples:
  gol build oscillator --period 2027
  gol build gun --period 365 -o gun.rle
  gol build chain syringe fx77 r64 | gol play -
  gol build recipe pulsar -o pulsar.gif";

/// The arguments of `gol build`.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    #[command(subcommand)]
    order: BuildOrder,
}

#[derive(clap::Subcommand)]
enum BuildOrder {
    /// Make an oscillator of any period
    Oscillator(PeriodOptions),
    /// Make a glider gun of any period from 78 up, or of a built-in gun's
    Gun(PeriodOptions),
    /// Join parts port to port, with a signal at the first
    Chain(ChainOptions),
    /// Find gliders that make an object, or check somebody's
    #[command(alias = "synthesis")]
    Recipe(RecipeOptions),
}

#[derive(clap::Args)]
struct PeriodOptions {
    /// The period, such as 2027 or 1e9
    #[arg(short, long, value_name = "N", value_parser = parse_positive, allow_negative_numbers = true)]
    period: u64,

    #[command(flatten)]
    result: CircuitOptions,
}

#[derive(clap::Args)]
struct ChainOptions {
    /// A part from `gol patterns`, or a file that declares its ports
    #[arg(value_name = "PART", required = true)]
    parts: Vec<PathBuf>,

    #[command(flatten)]
    result: CircuitOptions,

    #[command(flatten)]
    reading: InputOptions,
}

/// The options that say what becomes of a circuit.
#[derive(clap::Args)]
struct CircuitOptions {
    /// The file to write, in the format of its extension [default: RLE on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print the result as JSON, with the pattern and its parts
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    force: ForceOption,
}

pub fn execute(Options { order }: Options) -> Result<ExitCode> {
    match order {
        BuildOrder::Oscillator(PeriodOptions { period, result }) => {
            result.deliver(|| Ok(Circuit::oscillator(period)?))
        }
        BuildOrder::Gun(PeriodOptions { period, result }) => result.deliver(|| Ok(Circuit::gun(period)?)),
        BuildOrder::Chain(ChainOptions { parts, result, reading }) => {
            result.deliver(|| chain(&parts, &reading))
        }
        BuildOrder::Recipe(options) => recipe::execute(options),
    }
}

fn chain(names: &[PathBuf], reading: &InputOptions) -> Result<Circuit> {
    let (mut parts, mut inputs) = (Vec::new(), Vec::new());
    for (number, name) in (1..).zip(names) {
        let title = part::title(format_args!("part {number}"), name.as_os_str());
        let mut load = || -> Result<Part> {
            let mut loaded = reading.load(name, resources::settings().memory, None)?;
            loaded.document.name_after(name);
            inputs.extend(loaded.document.inputs.clone());
            Ok(Part::of(&Pattern::placed(loaded, Placement::default())?)?)
        };
        parts.push(load().context(title)?);
    }
    let mut circuit = Circuit::chain(&parts)?;
    circuit.pattern = Pattern::of(crate::format::Document { inputs, ..circuit.pattern.document().clone() });
    Ok(circuit)
}

impl CircuitOptions {
    /// Checks the output, builds a circuit, and saves or prints it.
    fn deliver(self, build: impl FnOnce() -> Result<Circuit>) -> Result<ExitCode> {
        let is_named = self.output.is_some();
        let target = self.output.map_or(Ok(OutputTarget::Standard), OutputTarget::check)?;
        if self.json && is_named && target.path().is_none() {
            report::wrong_usage("--json and -o - both need standard output");
        }
        let (kind, settings, circuit) = (target.kind()?, resources::settings(), build()?);
        let document = circuit.pattern.document();
        self.force.check_overwrite(&target, kind, document, settings.memory)?;
        let mut code = ExitCode::SUCCESS;
        if is_named || !self.json {
            code = interrupt::after_save(target.path(), || target.save(kind, document, None, settings))?;
        }
        match target.path() {
            _ if self.json => output::print_line(circuit.to_json())?,
            Some(path) => {
                output::print_line(&circuit)?;
                report::note(format_args!("Wrote {}", path.display()));
            }
            None => {}
        }
        Ok(code)
    }
}
