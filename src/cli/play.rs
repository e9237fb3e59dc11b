//! `gol` and `gol play`: watch a pattern in the terminal.

use std::process::ExitCode;

use anyhow::Result;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::board::Size;
use super::interrupt::Interrupt;
use super::start::{Start, StartOptions};
use crate::rule::spell_with_grid;
use crate::text::parse_count;
use crate::topology::Topology;
use crate::tui::{self, Ending, Playback};

const DEFAULT_GENERATIONS: u32 = 100;

#[derive(clap::Args)]
pub struct Options {
    /// Stop after this many generations [default: 100, or no end if a PATTERN is given]
    #[arg(short, long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    generations: Option<BigUint>,

    /// Generations a second, such as 0.5 or 60
    #[arg(long, value_name = "GENS_PER_SECOND", default_value = "1", value_parser = parse_speed)]
    #[arg(allow_negative_numbers = true)]
    speed: f64,

    #[command(flatten)]
    pub start: StartOptions,
}

pub fn execute(options: Options) -> Result<ExitCode> {
    let (board, generations) = match options.start.pattern {
        Some(_) => (Topology::PLANE, None),
        None => (Topology::torus(Size::DEFAULT_SIDE, Size::DEFAULT_SIDE), Some(DEFAULT_GENERATIONS.into())),
    };
    let start = options.start.resolve(board)?;
    let generations = options.generations.or(generations);
    let mut playback = Playback::new(start.universe()?, start.window.clone(), generations, options.speed);
    playback.title = title(&start, &options.start);
    playback.details = spell_with_grid(&start.document.rule, &start.document.topology);

    let interrupt = Interrupt::catch()?;
    start.report_seed();
    Ok(match tui::play(playback, &|| interrupt.has_arrived())? {
        Ending::Finished => ExitCode::SUCCESS,
        Ending::Interrupted => interrupt.exit_code(),
    })
}

fn title(start: &Start, options: &StartOptions) -> String {
    let file_name = || Some(options.pattern.as_ref()?.file_name()?.to_string_lossy().into_owned());
    let seed = || start.random_seed.map(|seed| format!("Random seed {seed}"));
    start
        .document
        .name
        .clone()
        .or_else(seed)
        .or_else(file_name)
        .filter(|name| name != "-")
        .unwrap_or("gol".into())
}

fn parse_speed(text: &str) -> Result<f64, &'static str> {
    let speed = text.parse().ok().or_else(|| parse_count(text).ok()?.to_f64());
    speed
        .filter(|&speed| speed > 0.0 && speed.is_finite())
        .ok_or("expected a number above 0, such as 0.5 or 60")
}
