//! `gol serve`: play and edit in the browser.

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::builder::Resettable;

use super::board::BoardSize;
use super::start::{Start, StartOptions, fresh_seed};
use super::{interrupt, report};
use crate::placement::{DEFAULT_BOARD, DEFAULT_DENSITY};
use crate::player::Launch;
use crate::rule;
use crate::server::{self, Tabs};
use crate::topology::Topology;

/// The port is fixed, because a browser keeps the page's drawing under its address. The digits spell B3/S23.
const DEFAULT_PORT: u16 = 3023;
const PATTERN_HELP: &str =
    "A file, a link, - for standard input, or a name from `gol patterns` [default: a random board]";

#[derive(clap::Args)]
#[command(mut_arg("pattern", |pattern| pattern.help(PATTERN_HELP)))]
// Here the board is random without `--random`.
/// The arguments of `gol serve`.
#[command(mut_arg("random_seed", |seed| seed.requires(Resettable::Reset)))]
pub struct Options {
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    port: u16,

    /// Only print the address, without opening a browser
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    start: StartOptions,
}

pub fn execute(options: Options) -> Result<ExitCode> {
    let listener = listen(options.port)?;
    let tabs = Tabs::new(launch(options.start)?, fresh_seed)?;
    // The page keeps the drawing, so there is nothing to save.
    interrupt::exit_on_signals()?;
    let address = format!("http://{}/", listener.local_addr()?);
    writeln!(io::stdout(), "Serving at {address}")?;
    report::note("Press Ctrl+C to stop.");
    if !options.no_open && open::that_detached(&address).is_err() {
        report::note("Found no browser to open. Go to the address above.");
    }
    server::serve(listener, tabs).context("cannot serve the page")?;
    Ok(ExitCode::SUCCESS)
}

fn listen(port: u16) -> Result<TcpListener> {
    match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
        Err(error) if error.kind() == io::ErrorKind::AddrInUse => bail!(
            "port {port} is in use, perhaps by another `gol serve`; choose one with --port N, or any free one \
             with --port 0"
        ),
        outcome => outcome.with_context(|| format!("cannot listen on port {port}")),
    }
}

fn launch(mut options: StartOptions) -> Result<Launch> {
    let is_random = options.pattern.is_none();
    let is_bare = is_random
        && (&options.rule, options.size, options.edge) == (&None, None, None)
        && (options.random, options.random_seed) == (None, None);
    let grid = options.grid_in_rule().map(str::parse::<Topology>).transpose()?;
    let fills_screen = is_random && options.size.is_none() && grid.is_none_or(|grid| grid.is_plane());
    let density = options.random.unwrap_or(DEFAULT_DENSITY);

    options.random = is_random.then_some(density);
    let start = options.resolve(if is_random { DEFAULT_BOARD } else { Topology::PLANE })?;
    start.report_seed();
    let label = (!is_bare).then(|| label(&options, &start));
    Ok(Launch { fills_screen, label, keeps_drawings: true, ..options.launch(start) })
}

/// Makes the label under which a browser stores the drawing that came from a start. The label is the same whenever the
/// same start is asked for, so a fresh seed and the path of a file play no part.
fn label(options: &StartOptions, Start { document, .. }: &Start) -> String {
    let board = rule::spell_with_grid(&document.moment.rule, &document.moment.topology);
    // A table that has been edited is another start.
    let board = board + document.moment.rule.file_text().unwrap_or_default();
    let size = options.size.map(BoardSize::area).map(|area| format!("{}x{}", area.width, area.height));
    let cells = match options.random {
        Some(percent) => format!("{percent}% {:?}", options.random_seed),
        None => document.moment.cells.fingerprint().to_string(),
    };
    format!("{:016x}", digest(format!("{board} {size:?} {} {cells}", document.moment.generation).bytes()))
}

/// Hashes bytes by FNV-1a. The standard library's hash may change between releases, and labels are stored.
fn digest(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}
