//! Everything that a front offers in its menus and help.

use super::challenges;
use super::commands::COMMANDS;
use super::edges::EDGES;
use super::gallery::{self, Extra};
use super::opening::Incoming;
use super::searching;
use super::sketch::sketch;
use super::wire::{Catalogue, Choice, Lesson};
use crate::analysis::identify::USUAL_BUDGET;
use crate::base::limits;
use crate::cells::{Cells, PixelGrid};
use crate::engine::EngineKind;
use crate::format::{Document, Format};
use crate::moment::Moment;
use crate::picture::Theme;
use crate::render::ImageFormat;
use crate::universe::{Settings, Universe};
use crate::{Error, Result, rule};

/// Each rule's title, its text, and live cells around the middle one at (0, 0).
type Setting = (&'static str, &'static str, &'static [(i64, i64)]);

const LESSONS: [Setting; 4] = [
    ("Too lonely", "A live cell with fewer than two live neighbours dies.", &[(0, 0), (1, -1)]),
    ("Just right", "A live cell with two or three live neighbours lives on.", &[(0, 0), (-1, -1), (1, 1)]),
    (
        "Too crowded",
        "A live cell with more than three live neighbours dies.",
        &[(0, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)],
    ),
    ("Birth", "A dead cell with exactly three live neighbours comes to life.", &[(-1, -1), (1, -1), (0, 1)]),
];

fn choice(id: &str, name: &str, summary: &str) -> Choice {
    Choice { id: id.into(), name: name.into(), summary: summary.into() }
}

/// `None` is `auto`.
pub fn engine_choice(engine: Option<EngineKind>) -> Choice {
    match engine {
        Some(kind) => choice(kind.name(), kind.title(), kind.summary()),
        None => choice("auto", "Automatic", "Picks the fastest engine, and switches as the pattern changes."),
    }
}

pub fn build(launch: Option<String>, extras: &[Extra]) -> Catalogue {
    let rules: Vec<_> =
        rule::NAMED.iter().map(|rule| choice(rule.notation, rule.name, rule.summary)).collect();
    let is_searchable = |rule: &&Choice| rule.id.parse().is_ok_and(|rule: crate::Rule| rule.bits().is_some());
    Catalogue {
        commands: COMMANDS.to_vec(),
        patterns: gallery::entries(extras),
        soup_rules: rules.iter().filter(is_searchable).cloned().collect(),
        rules,
        symmetries: searching::symmetries(),
        edges: EDGES.iter().map(|edge| choice(edge.id, edge.name, edge.summary)).collect(),
        engines: [None].into_iter().chain(EngineKind::ALL.map(Some)).map(engine_choice).collect(),
        themes: Theme::ALL.map(|(_, id, name, summary)| choice(id, name, summary)).into(),
        formats: Format::ALL
            .iter()
            .map(|format| choice(format.extension(), format.name(), format.summary()))
            .chain(ImageFormat::ALL.map(|(_, id, _, summary)| choice(id, &id.to_uppercase(), summary)))
            .collect(),
        picture_formats: ImageFormat::ALL.map(|(_, id, ..)| id).into(),
        lessons: LESSONS.iter().filter_map(lesson).collect(),
        challenges: challenges::texts(),
        usual_budget: USUAL_BUDGET.to_string(),
        largest_message: limits::MESSAGE_BYTES,
        launch,
    }
}

/// The board of the lesson at this place in the catalogue.
pub fn lesson_board(place: usize) -> Result<Incoming> {
    let &(title, _, cells) = LESSONS.get(place).ok_or_else(|| Error::invalid("there is no such lesson"))?;
    let cells = Cells::from_cells(cells.iter().copied());
    let mut incoming = Incoming::built_in(Document { name: Some(title.into()), ..Document::untitled(cells) });
    // A lesson is true only of Life.
    (incoming.loaded.positioned, incoming.adapts.rule) = (true, false);
    Ok(incoming)
}

fn lesson(&(title, text, cells): &Setting) -> Option<Lesson> {
    let before = Moment { cells: Cells::from_cells(cells.iter().copied()), ..Moment::default() };
    let after = Universe::cells_at(&before, &1u8.into(), Settings::default()).ok()?;
    let pixel_grid = PixelGrid { x: (-2).into(), y: (-2).into(), shrink: 0, width: 5, height: 5 };
    Some(Lesson {
        title,
        text,
        before: sketch(&before, &pixel_grid),
        after: sketch(&after.into(), &pixel_grid),
    })
}
