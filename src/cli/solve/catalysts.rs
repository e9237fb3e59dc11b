//! `gol solve catalysts`: still lifes that change an active pattern, and recover.

use std::ffi::{OsStr, OsString};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};

use super::results::{SolutionListing, SolutionOptions};
use super::{OUT_OF_TIME, parse_box, with};
use crate::analysis::identify::objects_in_words;
use crate::base::text::{counted, grouped};
use crate::cli::columns::{columns, text_of};
use crate::cli::numbers::{MOST_THREADS, parse_seconds};
use crate::cli::part::{self, PartOptions};
use crate::cli::{interrupt, progress};
use crate::render::sheet::{MOST_TILES, SheetTile};
use crate::{CatalystOutcome, CatalystResult, CatalystSearch, Resources, SolverStatus, shape};

/// The outcomes that the table shows.
const MOST_ROWS: usize = 10;
const EXAMPLES: &str = "\
Examples:
  gol solve catalysts pi-heptomino --count 2 -o sheet.png
  gol solve catalysts herschel --with block --count 3 --recovery 40 --want herschel
  gol solve catalysts herschel --count 2 --want glider --pick 1 -o my-part.rle";

/// The arguments of `gol solve catalysts`.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct CatalystOptions {
    /// The active pattern: a file, a name from `gol patterns`, an apgcode or RLE
    pattern: OsString,

    /// The still lifes to place [default: block,eater]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    with: Vec<OsString>,

    /// The most catalysts in a result, up to 5 [default: 1]
    #[arg(long, value_name = "N")]
    count: Option<u32>,

    /// The generations for which one may be gone; or a number for each of --with [default: 20]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    recovery: Vec<u32>,

    /// Keep only the results in which this appears, such as glider or herschel; or that leave `nothing`
    #[arg(long, value_name = "OBJECT")]
    want: Option<OsString>,

    /// Give only outcome N of the list, and with -o save its first arrangement alone
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pick: Option<u32>,

    #[command(flatten)]
    results: SolutionOptions,

    /// Keep the catalysts in this box, centred on the pattern [default: within 18 cells of it]
    #[arg(long = "box", value_name = "WxH", value_parser = parse_box, help_heading = "Bounds")]
    size: Option<[u32; 2]>,

    /// The generation by which the reaction must reach every catalyst [default: 60]
    #[arg(long, value_name = "N", help_heading = "Bounds")]
    touched_by: Option<u32>,

    /// An earlier generation by which it must reach the first
    #[arg(long, value_name = "N", help_heading = "Bounds")]
    first_by: Option<u32>,

    /// The generations for which all must be whole again at once [default: 15]
    #[arg(long, value_name = "N", help_heading = "Bounds")]
    hold: Option<u32>,

    /// Stop after this long, and show what there is
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    #[arg(help_heading = "Bounds")]
    time_limit: Option<Duration>,

    /// The threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,

    #[command(flatten)]
    reading: PartOptions,
}

pub fn execute(options: CatalystOptions) -> Result<ExitCode> {
    options.reading.rule_on_plane()?;
    let build = |role, argument: &OsStr| options.reading.build(argument, &part::title(role, argument));
    let pattern = build("PATTERN", &options.pattern)?;
    let kinds = options.with.iter().map(|kind| build("--with", kind)).collect::<Result<Vec<_>>>()?;
    let wanted = options.want.as_ref().map(|wanted| options.reading.build_wanted(wanted)).transpose()?;
    let inputs = Vec::from_iter(kinds.iter().chain(&wanted).chain([&pattern]));
    let destination = options.results.check(&inputs, false, &[])?;

    let mut search = with(CatalystSearch::new(&pattern).with(kinds), wanted.as_ref(), CatalystSearch::want);
    search = with(search, Some(options.recovery).filter(|it| !it.is_empty()), CatalystSearch::recovery);
    search = with(search, options.count, CatalystSearch::count);
    search = with(search, options.size, |search, [width, height]| search.in_box(width, height));
    search = with(search, options.touched_by, CatalystSearch::touched_by);
    search = with(search, options.first_by, CatalystSearch::first_by);
    search = with(search, options.hold, CatalystSearch::hold);
    search = with(search, options.time_limit, CatalystSearch::time_limit);
    let resources = Resources::new().threads(options.threads.map_or(0, usize::from));
    let (mut result, was_interrupted) =
        resources.control(progress::with_bar(&interrupt::catch()?)).apply(|| search.run_until_stopped())?;
    // The results may go to a pipe that nobody reads, so a signal must end the process again.
    let code = interrupt::exit_code();
    interrupt::exit_on_signals()?;

    let first = options.pick.map_or(1, |number| number as usize);
    if options.pick.is_some() && !result.outcomes.is_empty() {
        let count = counted(result.outcomes.len(), "outcome");
        let picked = result
            .outcomes
            .get(first - 1)
            .with_context(|| format!("--pick {first}: the search has {count}"))?;
        result.outcomes = vec![picked.clone()];
    }
    destination.save_and_print(&CatalystListing { result: &result, first })?;
    Ok(match result.status {
        SolverStatus::Stopped if was_interrupted => code,
        SolverStatus::Stopped => ExitCode::from(OUT_OF_TIME),
        _ => ExitCode::SUCCESS,
    })
}

/// The outcomes of a search, each shown by its first arrangement.
struct CatalystListing<'a> {
    result: &'a CatalystResult,
    /// The number of the first outcome.
    first: usize,
}

impl SolutionListing for CatalystListing<'_> {
    fn summary(&self) -> &str {
        &self.result.summary
    }

    fn patterns(&self) -> Vec<&crate::Pattern> {
        self.result.outcomes.iter().map(|outcome| &outcome.solutions[0].pattern).collect()
    }

    fn json(&self) -> String {
        self.result.to_json()
    }

    fn text(&self, lists_solutions: bool) -> Result<String> {
        let CatalystResult { summary, outcomes, .. } = self.result;
        let row = |(number, outcome): (usize, &CatalystOutcome)| {
            let best = &outcome.solutions[0];
            let part = if best.is_part { " (a part)" } else { "" };
            [
                number.to_string(),
                grouped(outcome.count),
                objects_in_words(&best.kinds),
                outcome.summary.clone() + part,
            ]
        };
        let rows = (self.first..).zip(outcomes).take(MOST_ROWS).map(row).collect();
        let mut lines = [vec![summary.clone()], columns(["No.", "Ways", "With", "Leaves"], 2, rows)].concat();
        if outcomes.len() > MOST_ROWS {
            lines.push(format!(
                "...and {} more. See them with -o sheet.png or --json.",
                grouped(outcomes.len() - MOST_ROWS)
            ));
        }
        if outcomes.len() > 1 {
            lines.push(
                "--pick N gives one alone, and -o then saves it with its ports if it is a part.".into(),
            );
        }
        let mut text = text_of(&lines);
        if let Some(pattern) = self.patterns().first().filter(|_| lists_solutions) {
            text += &format!("\nNo. {}:\n{}", self.first, pattern.to_rle()?);
        }
        Ok(text)
    }

    fn tiles(&self) -> Result<Vec<SheetTile>> {
        let listed =
            |pattern: &crate::Pattern| shape::list(&pattern.moment().cells, &pattern.moment().cells.corner());
        let tile = |(number, outcome): (usize, &CatalystOutcome)| {
            let best = &outcome.solutions[0];
            let generation = match outcome.appears_at {
                Some(generation) => generation.into(),
                None => best.pattern.identify()?.settles_at.unwrap_or(best.recovered_at.into()),
            };
            let part = if best.is_part { "; a part" } else { "" };
            Ok(SheetTile {
                pictures: [&best.pattern, &best.pattern.advance(generation.clone())?]
                    .into_iter()
                    .filter_map(listed)
                    .collect(),
                heading: format!("{number}. {}", outcome.summary),
                details: vec![format!("at 0 and {}{part}", grouped(generation))],
            })
        };
        (self.first..).zip(&self.result.outcomes).take(MOST_TILES).map(tile).collect()
    }
}
