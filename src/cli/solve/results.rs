//! Where the solutions of `gol solve` go: to standard output, a pattern file or a sheet.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use crate::base::text::{counted, grouped};
use crate::cli::output::{self, ForceOption, OutputTarget};
use crate::cli::render::save_image;
use crate::cli::report;
use crate::format::{Document, Format};
use crate::moment::Moment;
use crate::render::ImageFormat;
use crate::render::sheet::{MOST_TILES, PatternSheet, SheetTile};
use crate::saving::OutputKind;
use crate::shape::{self, Extent, Point};
use crate::universe::Settings;
use crate::work::machine::usual_memory;
use crate::{Pattern, SolverResult, storage};

/// The dead cells between solutions that share a pattern file.
const GAP: i32 = 10;

/// The options that say what becomes of the solutions.
#[derive(clap::Args)]
pub struct SolutionOptions {
    /// Save the solutions side by side as a pattern, or draw them on a sheet as .png or .svg
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub force: ForceOption,
}

/// The result of a search, in each of the forms that it can be given in.
pub trait SolutionListing {
    fn summary(&self) -> &str;

    /// Lists the patterns that a file gets.
    fn patterns(&self) -> Vec<&Pattern>;

    fn json(&self) -> String;

    /// Returns what is printed, which has RLE only if it `lists_solutions`.
    fn text(&self, lists_solutions: bool) -> Result<String>;

    /// Returns the first [`MOST_TILES`] entries of a sheet.
    fn tiles(&self) -> Result<Vec<SheetTile>>;
}

/// The checked destination of a search's solutions.
pub struct SolutionDestination {
    output: Option<(OutputTarget, OutputKind)>,
    prints_json: bool,
}

impl SolutionOptions {
    /// Fails now, rather than after a long search, if the output cannot or must not be written. `inputs` are the
    /// patterns that were read, and `others` are the other files of the search.
    pub fn check(
        self,
        inputs: &[&Pattern],
        wants_all: bool,
        others: &[&PathBuf],
    ) -> Result<SolutionDestination> {
        let Some(path) = self.output else {
            return Ok(SolutionDestination { output: None, prints_json: self.json });
        };
        let is_same = |other: &PathBuf| storage::is_same_place(other, &path);
        ensure!(
            !others.iter().copied().any(is_same),
            "{}: the search needs this file; give -o another",
            path.display()
        );
        let target = OutputTarget::check(path)?;
        let kind = target.kind()?;
        match (kind, target.path()) {
            (OutputKind::Picture(ImageFormat::Gif), _) => {
                bail!("{target}: a sheet of solutions is .png or .svg")
            }
            (_, None) if self.json => report::wrong_usage("--json and -o - both need standard output"),
            (OutputKind::Pattern(_), _)
                if wants_all && inputs.iter().any(|it| !it.moment().topology.is_plane()) =>
            {
                bail!(
                    "{target}: the parents on a bounded board cannot lie side by side; draw a sheet, or use --json"
                )
            }
            _ => inputs.iter().try_for_each(|it| {
                self.force.check_overwrite(&target, kind, it.document(), usual_memory())
            })?,
        }
        Ok(SolutionDestination { output: Some((target, kind)), prints_json: self.json })
    }
}

impl SolutionDestination {
    /// Saves the solutions and prints the result. If the save fails, the solutions are printed, so that none is lost.
    pub fn save_and_print(&self, result: &dyn SolutionListing) -> Result<()> {
        let output = self.output.as_ref().filter(|_| !result.patterns().is_empty());
        let saved = output.map_or(Ok(()), |(target, kind)| save(target, *kind, result));
        if let (Some((OutputTarget::File(path), _)), None) = (&self.output, output) {
            report::note(format_args!("{} was not written, as there is no solution", path.display()));
        }
        let printed = match &self.output {
            Some((OutputTarget::Standard, _)) => return saved.inspect(|()| report::note(result.summary())),
            _ if self.prints_json => output::print_line(result.json()),
            _ => output::print(result.text(output.is_none() || saved.is_err())?),
        };
        saved.and(printed)
    }
}

impl SolutionListing for SolverResult {
    fn summary(&self) -> &str {
        &self.summary
    }

    fn patterns(&self) -> Vec<&Pattern> {
        self.solutions.iter().collect()
    }

    fn json(&self) -> String {
        self.to_json()
    }

    fn text(&self, lists_solutions: bool) -> Result<String> {
        let mut text = format!("{self}\n");
        if self.partial.is_some() {
            text += "The best partial result, which is not a solution:\n";
        }
        for pattern in self.solutions.iter().filter(|_| lists_solutions).chain(&self.partial) {
            text += &format!("\n{}", pattern.to_rle()?);
        }
        Ok(text)
    }

    fn tiles(&self) -> Result<Vec<SheetTile>> {
        let tile = |(number, pattern): (usize, &Pattern)| SheetTile {
            pictures: vec![at_origin(pattern)],
            heading: format!("{number}. {}", counted(pattern.population(), "cell")),
            details: pattern.bounds().map(|it| format!("{}x{}", it.width, it.height)).into_iter().collect(),
        };
        Ok((1..=MOST_TILES).zip(&self.solutions).map(tile).collect())
    }
}

fn at_origin(pattern: &Pattern) -> Vec<Point> {
    let cells = pattern.moment().cells.moved_to(&0.into(), &0.into());
    shape::list(&cells, &Default::default()).unwrap_or_default()
}

fn save(target: &OutputTarget, kind: OutputKind, result: &dyn SolutionListing) -> Result<()> {
    if let (OutputKind::Picture(format), Some(path)) = (kind, target.path()) {
        return save_image(path, &sheet(result)?.draw(format, false)?);
    }
    let patterns = result.patterns();
    let (moment, own_comments) = match &patterns[..] {
        [only] => (only.moment().clone(), &only.document().comments[..]),
        all => (side_by_side(all), &[][..]),
    };
    let has_comments = [Format::Rle, Format::Plaintext].map(OutputKind::Pattern).contains(&kind);
    let comments =
        [&[result.summary().into()], own_comments].concat().into_iter().filter(|_| has_comments).collect();
    target.save(kind, &Document { comments, ..Document::untitled(moment) }, None, Settings::default())?;
    if let Some(path) = target.path() {
        report::note(format_args!("Wrote {} to {}", counted(patterns.len(), "solution"), path.display()));
    }
    Ok(())
}

/// Lays patterns out in a grid that is about square.
fn side_by_side(patterns: &[&Pattern]) -> Moment {
    let shapes: Vec<Vec<Point>> = patterns.iter().copied().map(at_origin).collect();
    let pitch =
        Extent::of(&[shapes.concat(), vec![Point::ORIGIN]].concat()).size() + Point { x: GAP, y: GAP };
    let columns = (shapes.len() - 1).isqrt() as i32 + 1;
    let placed = (0..).zip(&shapes).flat_map(|(number, cells)| {
        cells
            .iter()
            .map(move |&cell| cell + Point { x: number % columns * pitch.x, y: number / columns * pitch.y })
    });
    Moment {
        cells: shape::to_cells(&Vec::from_iter(placed), &Default::default()),
        ..patterns[0].moment().clone()
    }
}

fn sheet(result: &dyn SolutionListing) -> Result<PatternSheet> {
    let (first_sentence, _) =
        result.summary().split_once(". ").unwrap_or((result.summary().trim_end_matches('.'), ""));
    let is_cut = result.patterns().len() > MOST_TILES;
    let cut = if is_cut { format!("; the first {}", grouped(MOST_TILES)) } else { String::new() };
    Ok(PatternSheet { title: format!("{first_sentence}{cut}"), tiles: result.tiles()? })
}
