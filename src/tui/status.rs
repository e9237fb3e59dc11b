//! What the bars above and below the board say.

use num_bigint::BigUint;
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};

use super::colours::{self, ColourRange};
use super::keys::{Action, key_for};
use super::picture::BoardPicture;
use super::state::AppState;
use super::words::{amount, count, width};
use crate::base::text::printable;
use crate::picture::shade;
use crate::player::wire::{ForecastLine, Frame, HeldKind, Region, StateChoice, Status, Tone};
use crate::player::{CHARACTER, Command};

/// The text at the two ends of a bar.
pub struct BarText {
    pub left: Line<'static>,
    pub right: Line<'static>,
}

const LONGEST_SPARKLINE: usize = 40;
const LONGEST_RULE: usize = 24;
const LONGEST_TITLE: usize = 40;
const PROGRESS_WIDTH: usize = 16;

fn muted(text: impl Into<String>) -> Span<'static> {
    text.into().fg(colours::MUTED)
}

fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        text.into()
    } else {
        text.chars().take(most - 1).chain(['…']).collect()
    }
}

pub fn title(state: &AppState, Frame { status, raster, position, extent, .. }: &Frame) -> BarText {
    let file = || Some(state.file.as_ref()?.path.file_name()?.to_string_lossy().into_owned());
    let name = printable(&status.name.clone().or_else(file).unwrap_or("Untitled".into()));
    let left = Line::from(vec![
        Span::styled(" gol ", colours::chip(colours::ACCENT)).bold(),
        format!(" {}", shortened(&name, LONGEST_TITLE)).bold(),
        if state.unsaved.as_ref().is_some_and(|edit| edit.is_on_board) { " (edited)" } else { "" }
            .fg(colours::WARNING),
    ]);
    let zoom = match raster.shrink {
        0 => format!("{}:1", raster.scale),
        shrink => format!("1:{}", count(&(BigUint::from(1u8) << shrink).to_string())),
    };
    let fitting = if status.keep_fitting { ", fitting" } else { "" };
    let place = position.as_ref().map(|(x, y)| format!("x {}, y {}", coordinate(x), coordinate(y)));
    let size = extent.as_ref().map(|(width, height)| format!("{}x{}", count(width), count(height)));
    let mut parts = Vec::from_iter(place.into_iter().chain(size));
    parts.extend([format!("{:?} tool", status.tool), format!("zoom {zoom}{fitting}")]);
    let pen = pen(status);
    let taken = left.width() + pen.width();
    while parts.len() > 1 && taken + width(&parts.join(" · ")) + 2 > state.size.width.into() {
        parts.pop();
    }
    BarText { left, right: pen.into_iter().chain([muted(parts.join(" · ") + " ")]).collect() }
}

/// Returns the colour and the name of the state that is drawn in, if the rule has a choice of states.
fn pen(status: &Status) -> Line<'static> {
    let Some(StateChoice { state, name, colour: [red, green, blue] }) =
        status.states.iter().find(|choice| choice.state == status.pen)
    else {
        return Line::default();
    };
    let name = format!(" {state} {}", shortened(&printable(name), LONGEST_RULE));
    Line::from(vec!["■".fg(Color::Rgb(*red, *green, *blue)), name.into(), muted(" · ")])
}

fn coordinate(digits: &str) -> String {
    digits.strip_prefix('-').map_or_else(|| count(digits), |digits| format!("-{}", count(digits)))
}

pub fn counts(state: &AppState, Frame { status, graph, run, .. }: &Frame, width: u16) -> BarText {
    let last = state.last_generation.as_ref().map(|last| format!(" of {}", count(last)));
    let of = match status.percent_of {
        Region::Board => "alive",
        Region::Window => "of window",
        Region::View => "of view",
    };
    let is_speck = status.percent_alive > 0.0 && status.percent_alive < 0.005;
    let percent =
        if is_speck { "<0.01".into() } else { amount((status.percent_alive * 100.0).round() / 100.0) };
    let spell = |generation: &str, population: &str| {
        Line::from(vec![
            muted(generation),
            count(&status.generation).bold(),
            muted(last.clone().unwrap_or_default()),
            muted(population),
            count(&status.population).bold(),
            muted(format!("   {percent}% {of}")),
        ])
    };
    let left = Some(spell(" Generation ", "   Population ")).filter(|line| line.width() <= width.into());
    let left = left.unwrap_or_else(|| spell(" Gen ", "  Pop "));
    let room = usize::from(width).saturating_sub(left.width() + 4).min(LONGEST_SPARKLINE);
    let so_far = &graph[..graph.partition_point(|(elapsed, _)| *elapsed <= run.elapsed)];
    BarText { left, right: format!("{} ", sparkline(so_far, room)).fg(colours::ACCENT).into() }
}

/// Draws the latest populations as bars, which are scaled from the least of them to the greatest.
fn sparkline(graph: &[(f64, f64)], width: usize) -> String {
    const BARS: [char; 7] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇'];
    let latest = || graph[graph.len().saturating_sub(width)..].iter().map(|(_, population)| *population);
    let (least, most) = (latest().fold(f64::MAX, f64::min), latest().fold(0.0, f64::max));
    let share = |population: f64| (population - least) / (most - least).max(1.0);
    latest().map(|population| BARS[((share(population) * 6.0).round() as usize).min(6)]).collect()
}

pub fn details(Frame { status, foresight, .. }: &Frame) -> Line<'static> {
    let asked = status.speed.map_or("full speed".into(), |speed| format!("{}/s", amount(speed)));
    let pace = match status.rate {
        _ if !status.running => vec![" Paused".fg(colours::WARNING), muted(format!(" at {asked}"))],
        None => vec![format!(" ► {asked}").fg(colours::ACCENT)],
        Some(rate) => {
            let is_as_asked = status.speed.is_some_and(|speed| (rate / speed - 1.0).abs() < 0.1);
            let asked = if is_as_asked { String::new() } else { format!(" ({asked})") };
            vec![format!(" ► {}/s", amount(rate)).fg(colours::ACCENT), muted(asked)]
        }
    };
    if let Some(ForecastLine { text, tone }) = foresight {
        let line = match tone {
            Tone::Waiting => muted(format!(" {text}")),
            Tone::Good => Span::styled(format!(" {text} "), colours::chip(colours::ACCENT)),
            Tone::Neutral => format!(" {text}").bold(),
            Tone::Bad => Span::styled(format!(" {text} "), colours::chip(colours::ERROR)),
        };
        return pace.into_iter().take(1).chain(["  ".into(), line]).collect();
    }
    let board = match status.edge.as_str() {
        "infinite" => "infinite".into(),
        edge => format!("{}x{} {edge}", status.width, status.height),
    };
    let setup = format!("   {} · {board} · {} engine", shortened(&status.rule, LONGEST_RULE), status.engine);
    pace.into_iter().chain([muted(setup)]).collect()
}

/// Returns the bottom bar, which shows any long work, or else the lesson or the keys that matter now.
pub fn hints(state: &AppState, picture: &BoardPicture) -> BarText {
    use Command::*;
    let Frame { status, selection, held, cursor, .. } = &picture.frame;
    let keys = |hints: &[(Command, &str)]| {
        key_line(hints.iter().map(|&(command, does)| (key_for(Action::Player(command)), does)))
    };
    let right = [(Action::Player(ShowHelp), "help"), (Action::Quit, "quit")];
    let right = key_line(right.map(|(action, does)| (key_for(action), does)));
    let run = if status.running { "pause" } else { "run" };
    // The hints come in order of need, and the last ones give way to help and quit.
    let fitting = |hints: &[(Command, &'static str)]| {
        let mut hints = hints.to_vec();
        if !status.states.is_empty() {
            hints.insert(3, (NextState, "state"));
        }
        while hints.len() > 1 && keys(&hints).width() + right.width() >= state.size.width.into() {
            hints.pop();
        }
        keys(&hints)
    };
    let left = if let Some(task) = &status.task {
        let done = (task.progress.clamp(0.0, 1.0) * PROGRESS_WIDTH as f64) as usize;
        let label = format!(" {}", shortened(&task.label, LONGEST_TITLE));
        let filled = format!(" {}", "━".repeat(done)).fg(colours::ACCENT);
        let left =
            Line::from(vec![filled, "─".repeat(PROGRESS_WIDTH - done).fg(colours::LINE), label.into()]);
        return BarText { left, right: keys(&[(StartOrStop, "stop")]) };
    } else if let Some(held) = *held {
        let mut hints = vec![
            (StartOrStop, "place"),
            (FindSpot, "find spot"),
            (RotateRight, "rotate"),
            (FlipX, "flip"),
            (NextPhase, "phase"),
        ];
        hints.extend((held == HeldKind::Pattern).then_some((OpenInstead, "open instead")));
        hints.push((Cancel, if held == HeldKind::Move { "put back" } else { "done" }));
        keys(&hints)
    } else if selection.is_some() {
        keys(&[
            (Copy, "copy"),
            (Cut, "cut"),
            (Move, "move"),
            (RotateRight, "rotate"),
            (FlipX, "flip"),
            (Delete, "clear"),
        ])
    } else if status.teaching {
        lesson(state, picture)
    } else if cursor.is_some() {
        fitting(&[(Toggle, "toggle cell"), (Undo, "undo"), (StartOrStop, run), (Cancel, "hide cursor")])
    } else {
        fitting(&[
            (StartOrStop, run),
            (Step, "step"),
            (Back, "back"),
            (Cursor, "draw"),
            (ShowPatterns, "patterns"),
            (Reset, "reset"),
            (ShowSettings, "settings"),
            (Identify, "identify"),
        ])
    };
    BarText { left, right }
}

pub fn key_line<'a>(hints: impl IntoIterator<Item = (String, &'a str)>) -> Line<'static> {
    hints
        .into_iter()
        .flat_map(|(key, does)| [format!(" {key}").fg(colours::KEY).bold(), muted(format!(" {does} "))])
        .collect()
}

fn lesson(state: &AppState, picture: &BoardPicture) -> Line<'static> {
    let Frame { cell, raster, .. } = &picture.frame;
    if let Some(cell) = cell {
        return format!(" {}", cell.reason).into();
    }
    let has_letters = state.abilities.ascii || state.abilities.colours == ColourRange::None;
    if raster.scale < if has_letters { CHARACTER.1 } else { CHARACTER.0 } {
        return muted(" Zoom in to see which cells are about to change.").into();
    }
    let [birth, death] = if has_letters { [" +", "  x"] } else { [" ■", "  ■"] };
    Line::from(vec![
        birth.fg(picture.colour(shade::ABOUT_TO_BE_BORN)),
        " about to be born".into(),
        death.fg(picture.colour(shade::ABOUT_TO_DIE)),
        " about to die".into(),
        muted("   Point at a cell."),
    ])
}
