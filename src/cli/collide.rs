//! `gol collide`: every way in which a ship meets another object, and what each leaves.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PathBufValueParser, TypedValueParser};
use serde_json::json;

use super::columns::{columns, text_of};
use super::numbers::{MOST_THREADS, parse_positive};
use super::output::{self, ForceOption, OutputTarget};
use super::part::{self, PartOptions};
use super::render::{ImageFile, save_image};
use super::{interrupt, progress, report};
use crate::analysis::identify::{USUAL_BUDGET, objects_in_words};
use crate::analysis::wanted::appearance_in_words;
use crate::api::collider::CollisionList;
use crate::base::text::grouped;
use crate::format::rle_line;
use crate::render::ImageFormat;
use crate::render::sheet::{MOST_TILES, PatternSheet, SheetTile};
use crate::saving::OutputKind;
use crate::work::control::unless_stopped;
use crate::work::machine::usual_memory;
use crate::{Approach, Collider, Collision, Kind, Pattern, Resources, shape};

const NOTHING: &str = "nothing";
const EXAMPLES: &str = "\
Examples:
  gol collide glider glider -o sheet.png
  gol collide glider block --want beehive
  gol collide lwss glider --want nothing --json";

/// The arguments of `gol collide`.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// A spaceship: a name from `gol patterns`, an apgcode, a file or RLE
    #[arg(value_name = "A")]
    ship: OsString,

    /// What it meets: a spaceship, a still life or an oscillator
    #[arg(value_name = "B")]
    target: OsString,

    /// Keep only the collisions that leave this, or `nothing`; or in which this appears, if it is active
    #[arg(long, value_name = "OBJECT")]
    want: Option<OsString>,

    /// Draw the collisions on a sheet, as .png or .svg
    #[arg(short, long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(sheet_file))]
    output: Option<ImageFile>,

    /// Draw the sheet on a dark background
    #[arg(long, requires = "output")]
    dark: bool,

    /// The most generations to follow each collision
    #[arg(long, value_name = "N", value_parser = parse_positive, default_value_t = USUAL_BUDGET)]
    budget: u64,

    /// The threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    force: ForceOption,

    #[command(flatten)]
    reading: PartOptions,
}

pub fn execute(options: Options) -> Result<ExitCode> {
    let Options { ship, target, want, output, dark, budget, threads, json, force, reading } = options;
    let build = |argument: &OsStr, role| reading.build(argument, &part::title(role, argument));
    let (a, b) = (build(&ship, "A")?, build(&target, "B")?);
    if let Some(ImageFile { path, format }) = &output {
        let (output, kind) = (OutputTarget::check(path.clone())?, OutputKind::Picture(*format));
        for object in [&a, &b] {
            force.check_overwrite(&output, kind, object.document(), usual_memory())?;
        }
    }
    let wanted = want.as_ref().map(|want| reading.build_wanted(want)).transpose()?;
    let collider = wanted.iter().fold(Collider::new(&a, &b).budget(budget), Collider::want);
    let resources = Resources::new().threads(threads.map_or(0, usize::from));
    let rule = a.moment().rule.unmarked();
    let rules_differ = rule != b.moment().rule.unmarked();
    let listed = resources.control(progress::with_bar(&interrupt::catch()?)).apply(|| collider.list());
    let advise = |error: crate::Error| {
        if rules_differ { error.advising_in_shell("; choose one with --rule") } else { error }
    };
    let Some(CollisionList { wanted: collisions, total, undecided }) =
        unless_stopped(listed).map_err(advise)?
    else {
        report::note("Stopped; nothing was listed");
        return Ok(interrupt::exit_code());
    };
    // The table may go to a pipe that nobody reads, so a signal must end the process again.
    interrupt::exit_on_signals()?;

    let [ship, target] = [ship, target].map(|argument| crate::Error::excerpt(&argument.to_string_lossy()));
    let mut title = format!("Collisions of {ship} and {target} in {rule}: {}", grouped(total));
    if let Some(want) = want {
        let want = crate::Error::excerpt(&want.to_string_lossy());
        title += &format!(", with {want} in {}", grouped(collisions.len()));
    }
    if undecided > 0 {
        let text = format!("{} of them had not settled within --budget {budget}", grouped(undecided));
        report::warnings(&[text]);
    }
    if let Some(ImageFile { path, format }) = output {
        save_image(&path, &sheet(&title, &collisions, wanted.as_ref())?.draw(format, dark)?)?;
    }
    if json {
        let collisions: Vec<_> = collisions.iter().map(Collision::to_value).collect();
        output::print_line(
            json!({ "rule": rule.to_string(), "total": total, "undecided": undecided, "collisions": collisions }),
        )?;
    } else {
        output::print(table(title, &collisions, wanted.as_ref())?)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn sheet_file(path: PathBuf) -> Result<ImageFile, &'static str> {
    let format = ImageFormat::of_path(&path).filter(|&format| format != ImageFormat::Gif);
    Ok(ImageFile { path, format: format.ok_or("expected a name that ends in .png or .svg")? })
}

fn approach_in_words(collision: &Collision) -> &'static str {
    match collision.approach {
        Approach::Standing => "",
        Approach::HeadOn => "head-on",
        Approach::RightAngle => "right angle",
        Approach::Oblique => "oblique",
        Approach::Overtaking => "overtaking",
    }
}

fn remains_in_words(Collision { outcome, appears_at, .. }: &Collision, wanted: Option<&Pattern>) -> String {
    let left = match outcome.kind {
        Kind::Dies => NOTHING.into(),
        _ if outcome.objects.is_empty() => outcome.to_string(),
        _ => objects_in_words(&outcome.objects),
    };
    wanted
        .zip(*appears_at)
        .map(|(wanted, at)| appearance_in_words(wanted.document(), at) + ", then ")
        .unwrap_or_default()
        + &left
}

fn table(title: String, collisions: &[Collision], wanted: Option<&Pattern>) -> Result<String> {
    let rle = |collision: &Collision| rle_line(&collision.pattern.moment().cells);
    let starts = collisions.iter().map(rle).collect::<crate::Result<Vec<_>>>()?;
    // RLE is longer than other columns may be, but is worth lining up.
    let width = starts.iter().map(String::len).max().unwrap_or(0);
    let is_standing = collisions.iter().all(|collision| collision.approach == Approach::Standing);
    let words = |approach: &str, start: &str, leaves: &str| match is_standing {
        true => format!("{start:<width$}  {leaves}"),
        false => format!("{approach:<11}  {start:<width$}  {leaves}"),
    };
    let row = |((number, collision), start): ((usize, &Collision), &String)| {
        let settles_at = collision.outcome.settles_at.as_ref().map_or("-".into(), grouped);
        [
            number.to_string(),
            settles_at,
            words(approach_in_words(collision), start, &remains_in_words(collision, wanted)),
        ]
    };
    let rows = (1..).zip(collisions).zip(&starts).map(row).collect();
    let rows = columns(["No.", "Settles at", &words("Approach", "RLE", "Leaves")], 2, rows);
    Ok(text_of(&[vec![title], rows].concat()))
}

fn sheet(title: &str, collisions: &[Collision], wanted: Option<&Pattern>) -> Result<PatternSheet> {
    let listed = |pattern: &Pattern| shape::list(&pattern.moment().cells, &Default::default());
    let tile = |(number, collision): (usize, &Collision)| {
        let Collision { pattern, outcome, .. } = collision;
        let shown_at = collision.appears_at.map(Into::into).or(outcome.settles_at.clone());
        let end = shown_at.map(|at| pattern.advance(at)).transpose()?;
        let when = outcome.settles_at.as_ref().map(|at| format!("settles at {}", grouped(at)));
        let how = [Some(approach_in_words(collision).into()).filter(|it: &String| !it.is_empty()), when];
        Ok(SheetTile {
            pictures: [Some(pattern), end.as_ref()].into_iter().flatten().filter_map(listed).collect(),
            heading: format!("{number}. {}", remains_in_words(collision, wanted)),
            details: vec![Vec::from_iter(how.into_iter().flatten()).join(", ")],
        })
    };
    let tiles = (1..=MOST_TILES).zip(collisions).map(tile).collect::<Result<_>>()?;
    let cut = if collisions.len() > MOST_TILES { format!("; the first {MOST_TILES}") } else { String::new() };
    Ok(PatternSheet { title: format!("{title}{cut}"), tiles })
}
