//! `gol build recipe`: gliders that make an object, and the check of somebody else's.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::columns::{columns, text_of};
use super::input::format_named;
use super::numbers::{MOST_THREADS, parse_seconds};
use super::output::{self, ForceOption, OutputTarget};
use super::part::{self, PartOptions};
use super::render::save_image;
use super::solve::OUT_OF_TIME;
use super::{interrupt, progress, report};
use crate::analysis::identify::objects_or_nothing;
use crate::api::recipes::USUAL_TIME_LIMIT;
use crate::api::resources;
use crate::base::text::{counted, grouped};
use crate::build::recipe::{Explorer, MOST_OBJECTS};
use crate::render::sheet::{MOST_TILES, PatternSheet, SheetTile};
use crate::render::{ImageFormat, RenderOptions, render};
use crate::saving::OutputKind;
use crate::shape::{self, Point};
use crate::work::control::unless_stopped;
use crate::{Pattern, Recipe, RecipeSearch, RecipeStage, Resources};

/// The rounds of the search that make Life's table.
const TABLE_ROUNDS: u64 = 2000;
/// The most stages that get a table.
const MOST_ROWS: usize = 20;
/// An animation has at most this many frames, and shows the finished object for the last few.
const MOST_FRAMES: u64 = 300;
const LAST_FRAMES: u64 = 20;
const FRAME_MILLIS: u32 = 60;
/// The distance from one block to the next, at which each can still be made beside the others.
const BLOCK_PITCH: i64 = 4;
const EXAMPLES: &str = "\
Examples:
  gol build recipe pulsar
  gol build recipe snake -o snake.gif
  gol build recipe pond --from block
  gol build recipe text:HELLO --in-blocks -o hello.rle
  gol build recipe --check theirs.rle";

/// The arguments of `gol build recipe`.
#[derive(clap::Args)]
// The shared `--from` gives way to this command's own, which also takes the name of a format.
#[command(after_help = EXAMPLES, mut_arg("from", |format| format.long("from-format").hide(true)))]
pub struct RecipeOptions {
    /// What to make: a name, an apgcode, a file or RLE. It may be several objects that stand still
    #[arg(required_unless_present_any = ["check", "table"])]
    object: Option<OsString>,

    /// Start from this still life or oscillator, and turn it into the object. A format, such as pairs,
    /// instead says how to read files
    #[arg(long = "from", value_name = "A")]
    start: Vec<OsString>,

    /// Make a block for each cell of the object, which may then be anything, such as text:HELLO
    #[arg(long, requires = "object")]
    in_blocks: bool,

    /// Say whether this recipe's gliders can come from afar, and what they make
    #[arg(long, value_name = "RECIPE", num_args = 0..=1, conflicts_with_all = ["output", "time_limit"])]
    check: Option<Option<OsString>>,

    /// Save the recipe as a pattern, play it as .gif, or draw its stages on a sheet as .png or .svg
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    force: ForceOption,

    /// Give up a search after this long [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// The threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,

    /// Work out gol's own table of Life's recipes again from nothing, and print it. Fewer rounds give a poorer one
    #[arg(long, value_name = "ROUNDS", num_args = 0..=1)]
    #[arg(conflicts_with_all = ["object", "start", "check", "output", "json", "time_limit", "rule"])]
    table: Option<Option<u64>>,

    #[command(flatten)]
    reading: PartOptions,
}

pub fn execute(options: RecipeOptions) -> Result<ExitCode> {
    let RecipeOptions {
        object,
        mut start,
        in_blocks,
        check,
        output,
        json,
        force,
        time_limit,
        threads,
        table,
        mut reading,
    } = options;
    let as_format = |name: &OsString| name.to_str().and_then(format_named);
    reading.input.from = start.iter().find_map(as_format);
    start.retain(|name| as_format(name).is_none());
    if start.len() > usize::from(check.is_none()) {
        report::wrong_usage("--from names one object to start from, and none with --check");
    }
    reading.rule_on_plane()?;
    let drawn = |object: Pattern| if in_blocks { drawn_in_blocks(&object) } else { Ok(object) };
    let build = |role, argument: &OsStr| reading.build(argument, &part::title(role, argument));
    let resources = Resources::new().threads(threads.map_or(0, usize::from));
    let object = match (table, check, object) {
        (Some(rounds), ..) => return resources.apply(|| print_table(rounds.unwrap_or(TABLE_ROUNDS))),
        (_, Some(Some(recipe)), object) => {
            let expected = object.map(|object| drawn(build("OBJECT", &object)?)).transpose()?;
            return print_check(&build("RECIPE", &recipe)?, expected.as_ref(), json);
        }
        (_, Some(None), Some(recipe)) => return print_check(&build("RECIPE", &recipe)?, None, json),
        (_, None, Some(object)) => build("OBJECT", &object)?,
        (_, _, None) => report::wrong_usage("--check needs the recipe to check"),
    };
    let from = start.first().map(|from| build("--from", from)).transpose()?;
    let target = output.map(OutputTarget::check).transpose()?;
    let memory = resources::settings().memory;
    if let Some(target) = &target {
        if json && target.path().is_none() {
            report::wrong_usage("--json and -o - both need standard output");
        }
        for input in from.iter().chain([&object]) {
            force.check_overwrite(target, target.kind()?, input.document(), memory)?;
        }
    }

    let object = drawn(object)?;
    let time_limit = time_limit.unwrap_or(USUAL_TIME_LIMIT);
    let search =
        from.iter().fold(RecipeSearch::new(&object).time_limit(time_limit), RecipeSearch::starting_from);
    let found = resources.control(progress::with_bar(&interrupt::catch()?)).apply(|| search.run());
    let Some(found) = unless_stopped(found)? else {
        report::note("Stopped before a recipe was found");
        return Ok(interrupt::exit_code());
    };
    // The recipe may go to a pipe that nobody reads, so a signal must end the process again.
    interrupt::exit_on_signals()?;
    let Some(recipe) = found else {
        let summary = format!("No recipe was found in {}.", counted(time_limit.as_secs_f64(), "second"));
        match json {
            true => output::print_line(
                json!({ "summary": summary, "rle": null, "gliders": null, "done_at": null }),
            )?,
            false => report::note(format_args!("{summary} A longer --time-limit may find one.")),
        }
        return Ok(ExitCode::from(OUT_OF_TIME));
    };
    deliver(&recipe, target, json)
}

/// Puts a block in place of each live cell of a pattern.
fn drawn_in_blocks(picture: &Pattern) -> Result<Pattern> {
    let live = picture.moment().live_cells();
    let cells = shape::list_up_to(MOST_OBJECTS as u64, &live, &live.corner())
        .with_context(|| format!("--in-blocks takes at most {} cells", grouped(MOST_OBJECTS)))?;
    let block = |cell: Point| {
        [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(x, y)| (BLOCK_PITCH * i64::from(cell.x) + x, BLOCK_PITCH * i64::from(cell.y) + y))
    };
    let blocks =
        Pattern::from_cells(cells.into_iter().flat_map(block)).with_rule(picture.rule().unmarked())?;
    ensure!(blocks.advance(1u8)? == blocks, "--in-blocks: the block is no still life in {}", blocks.rule());
    Ok(blocks)
}

/// Saves a recipe and prints what there is to say. If the save fails, the recipe is printed, so that it is not lost.
fn deliver(recipe: &Recipe, target: Option<OutputTarget>, json: bool) -> Result<ExitCode> {
    let Some(target @ OutputTarget::File(path)) = &target else {
        output::print(if json { recipe.to_json() + "\n" } else { recipe.pattern.to_rle()? })?;
        return Ok(ExitCode::SUCCESS);
    };
    let saved = interrupt::after_save(Some(path), || save(recipe, target, path));
    output::print(match &saved {
        _ if json => recipe.to_json() + "\n",
        Ok(_) => table_of_stages(recipe),
        Err(_) => recipe.pattern.to_rle()?,
    })?;
    saved
}

fn save(recipe: &Recipe, target: &OutputTarget, path: &Path) -> Result<()> {
    let (document, settings) = (recipe.pattern.document(), resources::settings());
    match target.kind()? {
        OutputKind::Picture(ImageFormat::Gif) => {
            let step = recipe.done_at.div_ceil(MOST_FRAMES - LAST_FRAMES).max(1);
            let options = RenderOptions {
                generations: Some((recipe.done_at + LAST_FRAMES * step).into()),
                step: Some(step.into()),
                area: Some(recipe.site.clone()),
                delay_millis: FRAME_MILLIS,
                ..RenderOptions::new(ImageFormat::Gif)
            };
            save_image(path, &resources::finish(render(document.clone(), options, settings))?)
        }
        OutputKind::Picture(format) => save_image(path, &sheet(recipe)?.draw(format, false)?),
        kind => target
            .save(kind, document, None, settings)
            .inspect(|()| report::note(format_args!("Wrote {target}"))),
    }
}

fn table_of_stages(recipe: &Recipe) -> String {
    let row = |(number, stage): (usize, &RecipeStage)| {
        let [meets_at, done_at] = [stage.meets_at, stage.done_at].map(grouped);
        [number.to_string(), stage.gliders.to_string(), meets_at, done_at, objects_or_nothing(&stage.objects)]
    };
    let rows = (1..)
        .zip(&recipe.stages)
        .filter(|_| (2..=MOST_ROWS).contains(&recipe.stages.len()))
        .map(row)
        .collect();
    let table = columns(["Stage", "Gliders", "Meets at", "Done at", "Leaves"], 4, rows);
    text_of(&[vec![recipe.summary.clone()], table].concat())
}

fn sheet(recipe: &Recipe) -> Result<PatternSheet> {
    let listed = |pattern: &Pattern| shape::list(&pattern.moment().cells, &Default::default());
    let tile = |(number, stage): (usize, &RecipeStage)| SheetTile {
        pictures: [&stage.pattern, &stage.result].into_iter().filter_map(listed).collect(),
        heading: format!("{number}. {}", objects_or_nothing(&stage.objects)),
        details: vec![format!("{}, done at {}", counted(stage.gliders, "glider"), grouped(stage.done_at))],
    };
    let whole = SheetTile {
        pictures: [&recipe.pattern, &recipe.pattern.advance(recipe.done_at)?]
            .into_iter()
            .filter_map(listed)
            .collect(),
        heading: "All the stages".into(),
        details: Vec::new(),
    };
    let stages = (1..MOST_TILES).zip(&recipe.stages).map(tile);
    let tiles = Some(whole).filter(|_| recipe.stages.len() > 1).into_iter().chain(stages).collect();
    Ok(PatternSheet { title: recipe.summary.clone(), tiles })
}

/// Prints the verdict on a recipe. As with `gol diff`, the exit code is 1 if the answer is no.
fn print_check(recipe: &Pattern, object: Option<&Pattern>, json: bool) -> Result<ExitCode> {
    let check = Recipe::check(recipe, object)?;
    output::print_line(if json { check.to_json() } else { check.summary.clone() })?;
    Ok(ExitCode::from(u8::from(!check.from_afar || check.makes_object == Some(false))))
}

fn print_table(rounds: u64) -> Result<ExitCode> {
    let (mut explorer, control) = (Explorer::for_table()?, progress::with_bar(&Default::default()));
    while explorer.rounds() < rounds {
        explorer.advance(resources::settings().threads)?;
        let caption = || counted(explorer.book.costs().count() - 1, "object");
        control.report(Some(explorer.rounds() as f64 / rounds as f64), &caption);
    }
    drop(control);
    output::print(explorer.book.to_table())?;
    Ok(ExitCode::SUCCESS)
}
