//! `gol solve`: find a pattern that does what is asked.

mod catalysts;
pub mod results;
mod watching;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::builder::RangedU64ValueParser;

use super::machine::parse_memory;
use super::numbers::{MOST_THREADS, parse_seconds};
use super::part::{self, PartOptions};
use super::{interrupt, report};
use crate::solve::{SolutionSymmetry, Template};
use crate::work::allowance::Allowance;
use crate::work::machine::usual_memory;
use crate::work::shard::Shard;
use crate::{Pattern, Resources, Solver, SolverStatus, format, storage};
use catalysts::CatalystOptions;
use results::SolutionOptions;

/// The exit code of a search that reached its time limit.
pub const OUT_OF_TIME: u8 = 3;
const EXAMPLES: &str = "\
Examples:
  gol solve parent text:HELLO -g 2
  gol solve oscillator --period 5 --box 8x9 --symmetry mirror
  gol solve spaceship --speed c/3 --width 16
  gol solve still-life --cells 10 --all -o sheet.png
  gol solve catalysts herschel --with block,eater --count 2";

/// The arguments of `gol solve`.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, subcommand_value_name = "KIND", subcommand_help_heading = "Kinds")]
#[command(disable_help_subcommand = true)]
pub struct Options {
    #[command(subcommand)]
    kind: SolveSubcommand,
}

#[derive(clap::Subcommand)]
enum SolveSubcommand {
    #[command(flatten)]
    Solver(SolveCommand),
    /// Place still lifes that change an active pattern, and recover
    #[command(alias = "catalyst")]
    Catalysts(CatalystOptions),
}

/// The kinds of pattern that `gol solve` finds, each with its own arguments.
#[derive(clap::Subcommand)]
enum SolveCommand {
    /// Run Life backwards: find cells that become a pattern
    #[command(alias = "predecessor")]
    Parent {
        /// What the parent must become: a file, a name from `gol patterns`, text:WORDS or RLE
        pattern: OsString,

        /// How many generations to go back
        #[arg(short, long, value_name = "N", default_value_t = 1)]
        generations: u32,

        /// Keep within this many cells of the pattern's box [default: start small and widen]
        #[arg(long, value_name = "M", conflicts_with = "like")]
        margin: Option<u32>,

        /// Let anything happen outside the pattern's box, so that finding none proves a Garden of Eden
        #[arg(long)]
        box_only: bool,

        #[command(flatten)]
        common: CommonSolveOptions,
    },
    /// Find an oscillator of a given period
    Oscillator {
        /// The exact period
        #[arg(long, value_name = "N")]
        period: u32,

        #[command(flatten)]
        size: BoxOption,

        #[command(flatten)]
        common: CommonSolveOptions,
    },
    /// Find a spaceship of a given speed
    #[command(alias = "ship")]
    Spaceship {
        /// The speed and period, such as c/3, 2c/4, 'c/4 diagonal' or '(2,1)c/6'
        #[arg(long)]
        speed: String,

        /// The exact period [default: the number under the line in the speed]
        #[arg(long, value_name = "N")]
        period: Option<u32>,

        #[command(flatten)]
        size: BoxOption,

        /// Keep within this many columns, at any length
        #[arg(long, value_name = "W", conflicts_with_all = ["size", "like"])]
        width: Option<u32>,

        #[command(flatten)]
        common: CommonSolveOptions,
    },
    /// Find, count or complete still lifes
    StillLife {
        /// Find one object of exactly this many cells
        #[arg(long, value_name = "N", conflicts_with_all = ["fewest", "densest"])]
        cells: Option<u32>,

        #[command(flatten)]
        size: BoxOption,

        /// Find the one with the most cells
        #[arg(long, conflicts_with = "fewest")]
        densest: bool,

        #[command(flatten)]
        common: CommonSolveOptions,
    },
}

/// The option `--box`.
#[derive(clap::Args)]
struct BoxOption {
    /// Keep every phase within this width and height [default: start small and widen]
    #[arg(long = "box", value_name = "WxH", value_parser = parse_box, conflicts_with = "like")]
    size: Option<[u32; 2]>,
}

/// The options that every kind of search has.
#[derive(clap::Args)]
struct CommonSolveOptions {
    /// Fix the cells that this picture gives as O and ., and solve for its ?
    #[arg(long, value_name = "FILE")]
    like: Option<PathBuf>,

    /// Ask for mirror (left for right), flipy, diagonal, two-mirrors, two-diagonals, four-mirrors, rot180 or rot90
    #[arg(long, value_name = "NAME")]
    symmetry: Option<SolutionSymmetry>,

    /// Find the solution with the fewest cells
    #[arg(long)]
    fewest: bool,

    /// Find every solution
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    results: SolutionOptions,

    /// Stop after this long, and show what there is
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    #[arg(help_heading = "Long searches")]
    time_limit: Option<Duration>,

    /// Keep the search in this file as it goes, and go on from there if it is already in it
    #[arg(long, value_name = "FILE", help_heading = "Long searches")]
    resume: Option<PathBuf>,

    /// Do only part I of N, for `gol merge` to join from the files of --resume
    #[arg(long, value_name = "I/N", help_heading = "Long searches")]
    shard: Option<Shard>,

    /// The threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_THREADS as u64))]
    #[arg(help_heading = "Long searches")]
    threads: Option<usize>,

    /// The most memory to use, such as 512M or 4G [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory, help_heading = "Long searches")]
    memory: Option<usize>,

    #[command(flatten)]
    reading: PartOptions,
}

fn parse_box(text: &str) -> Result<[u32; 2], &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    side(width).zip(side(height)).map(Into::into).ok_or("expected a width and a height, such as 8x9")
}

/// Applies a setting of a solver, if it was given.
fn with<S, T>(solver: S, value: Option<T>, set: impl FnOnce(S, T) -> S) -> S {
    match value {
        Some(value) => set(solver, value),
        None => solver,
    }
}

impl SolveCommand {
    /// Returns a solver with the settings of this kind, the other options, and the pattern that was read, if any.
    fn into_solver(self) -> Result<(Solver, CommonSolveOptions, Pattern)> {
        let (solver, size, common) = match self {
            Self::Parent { pattern, generations, margin, box_only, common } => {
                let target = common.reading.build(&pattern, &part::title("PATTERN", &pattern))?;
                let solver = with(Solver::parent(&target).generations(generations), margin, Solver::margin);
                return Ok((if box_only { solver.box_only() } else { solver }, common, target));
            }
            Self::Oscillator { period, size, common } => (Solver::oscillator(period), size, common),
            Self::Spaceship { speed, period, size, width, common } => (
                with(with(Solver::spaceship(speed), period, Solver::period), width, Solver::width),
                size,
                common,
            ),
            Self::StillLife { cells, size, densest, common } => {
                let solver = with(Solver::still_life(), cells, Solver::cells);
                (if densest { solver.densest() } else { solver }, size, common)
            }
        };
        let solver = with(solver, size.size, |solver, [width, height]| solver.in_box(width, height));
        Ok((with(solver, common.reading.rule_on_plane()?, Solver::rule), common, Pattern::default()))
    }
}

pub fn execute(options: Options) -> Result<ExitCode> {
    let (solver, common, input) = match options.kind {
        SolveSubcommand::Solver(kind) => kind.into_solver()?,
        SolveSubcommand::Catalysts(options) => return catalysts::execute(options),
    };
    let CommonSolveOptions {
        like,
        symmetry,
        fewest,
        all,
        results,
        time_limit,
        resume,
        shard,
        threads,
        memory,
        ..
    } = common;
    let memory = memory.unwrap_or_else(usual_memory);
    let destination = results.check(&[&input], all, &Vec::from_iter(like.iter().chain(&resume)))?;
    let mut solver = with(solver, like.map(|path| read_picture(path, memory)).transpose()?, Solver::like);
    solver = with(solver, symmetry.map(|symmetry| symmetry.to_string()), Solver::symmetry);
    solver = with(solver, fewest.then_some(()), |solver, ()| solver.fewest());
    solver = with(solver, all.then_some(()), |solver, ()| solver.all());
    solver = with(solver, time_limit, Solver::time_limit);
    solver = with(solver, shard, |solver, shard| solver.shard(shard.number, shard.of));
    solver = with(solver, resume.as_ref(), Solver::resume);

    let resources =
        Resources::new().threads(threads.unwrap_or(0)).memory(memory).control(interrupt::catch()?);
    let (result, was_interrupted) = resources.apply(|| solver.run_watched(&mut watching::display()))?;
    // The solutions may go to a pipe that nobody reads, so a signal must end the process again.
    let code = interrupt::exit_code();
    interrupt::exit_on_signals()?;
    destination.save_and_print(&result)?;
    if result.status != SolverStatus::Stopped {
        return Ok(ExitCode::SUCCESS);
    }
    if let Some(file) = resume {
        report::note(format_args!("The same command goes on from {}", file.display()));
    }
    Ok(if was_interrupted { code } else { ExitCode::from(OUT_OF_TIME) })
}

/// Reads the picture of `--like`, and names its file if it is not one.
fn read_picture(path: PathBuf, memory: usize) -> Result<String> {
    let bytes = storage::read_within(&path, Allowance::of(memory))?;
    let picture = format::decode(&bytes).and_then(|text| text.parse::<Template>());
    Ok(picture.map_err(|error| error.within(path.display()))?.to_string())
}
