//! Everything that a front offers in its menus and help.

use super::challenges;
use super::commands::COMMANDS;
use super::edges::EDGES;
use super::gallery::{self, UserPattern};
use super::opening::IncomingPattern;
use super::sketch::sketch;
use super::soup_search;
use super::wire::{Catalogue, Choice, Lesson};
use crate::base::limits;
use crate::cells::{Cells, PixelGrid};
use crate::engine::EngineKind;
use crate::format::{Document, Format};
use crate::moment::Moment;
use crate::picture::Theme;
use crate::render::ImageFormat;
use crate::universe::{Settings, Universe};
use crate::{Error, Result, rule};

/// One of the rules of Life, and a board that shows it.
struct LessonBoard {
    title: &'static str,
    text: &'static str,
    /// The live cells. The lesson is about the cell at (0, 0).
    cells: &'static [(i64, i64)],
}

const LESSONS: [LessonBoard; 4] = [
    LessonBoard {
        title: "Too lonely",
        text: "A live cell with fewer than two live neighbours dies.",
        cells: &[(0, 0), (1, -1)],
    },
    LessonBoard {
        title: "Just right",
        text: "A live cell with two or three live neighbours lives on.",
        cells: &[(0, 0), (-1, -1), (1, 1)],
    },
    LessonBoard {
        title: "Too crowded",
        text: "A live cell with more than three live neighbours dies.",
        cells: &[(0, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)],
    },
    LessonBoard {
        title: "Birth",
        text: "A dead cell with exactly three live neighbours comes to life.",
        cells: &[(-1, -1), (1, -1), (0, 1)],
    },
];

fn choice(id: &str, name: &str, summary: &str) -> Choice {
    Choice { id: id.into(), name: name.into(), summary: summary.into() }
}

/// Returns the menu entry for an engine, where `None` stands for `auto`.
pub fn engine_choice(engine: Option<EngineKind>) -> Choice {
    match engine {
        Some(kind) => choice(kind.name(), kind.title(), kind.summary()),
        None => choice("auto", "Automatic", "Picks the fastest engine, and switches as the pattern changes."),
    }
}

pub fn build(launch: Option<String>, extras: &[UserPattern]) -> Catalogue {
    let rules: Vec<_> =
        rule::NAMED.iter().map(|rule| choice(rule.notation, rule.name, rule.summary)).collect();
    let is_searchable = |rule: &&Choice| rule.id.parse().is_ok_and(|rule: crate::Rule| rule.bits().is_some());
    Catalogue {
        commands: COMMANDS.to_vec(),
        patterns: gallery::entries(extras),
        soup_rules: rules.iter().filter(is_searchable).cloned().collect(),
        rules,
        symmetries: soup_search::symmetries(),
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
        largest_message: limits::MESSAGE_BYTES,
        launch,
    }
}

/// Returns the board of the lesson at this place in the catalogue.
pub fn lesson_board(place: usize) -> Result<IncomingPattern> {
    let lesson = LESSONS.get(place).ok_or_else(|| Error::invalid("there is no such lesson"))?;
    let document = Document::untitled(Cells::from_coordinates(lesson.cells.iter().copied()));
    let mut incoming =
        IncomingPattern::document(Document { name: Some(lesson.title.into()), ..document }, true);
    // A lesson is true only of Life.
    (incoming.loaded.positioned, incoming.adapts.rule) = (true, false);
    Ok(incoming)
}

fn lesson(&LessonBoard { title, text, cells }: &LessonBoard) -> Option<Lesson> {
    let before = Moment { cells: Cells::from_coordinates(cells.iter().copied()), ..Moment::default() };
    let after = Universe::cells_at(&before, &1u8.into(), Settings::default()).ok()?;
    let pixel_grid = PixelGrid { x: (-2).into(), y: (-2).into(), shrink: 0, width: 5, height: 5 };
    let [before, after] = [before, after.into()].map(|moment| sketch(&moment, &pixel_grid));
    Some(Lesson { title, text, before, after })
}
