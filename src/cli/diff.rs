//! `gol diff`: says how two patterns differ.

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use num_bigint::{BigInt, BigUint};
use serde_json::{Value, json};

use super::part::{self, PartOptions};
use super::summary::bounds_json;
use super::{output, report};
use crate::base::text::{counted, grouped, printable};
use crate::{Bounds, Comparison, Grid, Pattern, Transform};

/// The exit code for any error. As with `diff`, an error must not pass for a difference.
const ERROR_CODE: u8 = 2;
/// The columns and rows of the largest picture that is drawn.
const MOST_COLUMNS: u8 = 100;
const MOST_ROWS: u8 = 50;
const EXIT_CODES: &str = "The exit code is 0 if they are the same, 1 if they differ, and 2 for an error.";

/// The arguments of `gol diff`.
#[derive(clap::Args)]
#[command(after_help = format!("{EXIT_CODES}\n\n{}", part::SYNTAX))]
pub struct Options {
    /// A pattern, or a part such as glider:+4
    a: OsString,

    /// The pattern or part to compare it with
    b: OsString,

    /// Compare them with their top-left corners together
    #[arg(long)]
    ignore_position: bool,

    /// Print the answer as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    reading: PartOptions,
}

/// How the patterns A and B differ. Each pair holds A's value and then B's.
struct PatternDifference {
    rules: [String; 2],
    is_same: bool,
    /// The patterns as they are compared, which is on the plane.
    patterns: [Pattern; 2],
    cells: Comparison,
    /// What makes the cells of B out of those of A, if they differ only in place and orientation.
    b_from_a: Option<TurnAndPlace>,
}

/// A transform, and where the top-left corner of the transformed cells is then put.
struct TurnAndPlace {
    turn: Transform,
    x: BigInt,
    y: BigInt,
}

pub fn execute(options: Options) -> ExitCode {
    compare(&options).unwrap_or_else(|error| {
        report::error(report::sentence(&error));
        ERROR_CODE.into()
    })
}

fn compare(Options { a, b, ignore_position, json, reading }: &Options) -> Result<ExitCode> {
    let (a, b) = (reading.build(a, &part::title("A", a))?, reading.build(b, &part::title("B", b))?);
    let difference = PatternDifference::of([a, b], *ignore_position)?;
    let text = if *json { difference.to_json().to_string() } else { difference.to_text() };
    // The exit code holds whether or not anybody reads to the end.
    output::print_line(text)
        .or_else(|error| if super::is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
    Ok(u8::from(!difference.is_same).into())
}

fn changes(cells: &Comparison) -> [(&'static str, &Pattern); 3] {
    let Comparison { only_in_first, only_in_second, in_other_states, .. } = cells;
    [("Only in A", only_in_first), ("Only in B", only_in_second), ("Other state", in_other_states)]
}

fn are_same(cells: &Comparison) -> bool {
    changes(cells).iter().all(|(_, cells)| cells.is_empty())
}

/// Counts the cells of a pattern with the marks of History, which are no part of its population.
fn cell_count(pattern: &Pattern) -> BigUint {
    pattern.state_counts().into_values().sum()
}

fn cells_in_words(pattern: &Pattern) -> String {
    counted(cell_count(pattern), "cell")
}

impl PatternDifference {
    fn of(patterns: [Pattern; 2], ignores_position: bool) -> crate::Result<Self> {
        let rules = patterns.each_ref().map(Pattern::rule_with_grid);
        let has_one_rule = patterns[0].moment().rule == patterns[1].moment().rule && rules[0] == rules[1];
        let [a, mut b] = [patterns[0].with_grid(Grid::PLANE)?, patterns[1].with_grid(Grid::PLANE)?];
        if let (true, Some(Bounds { x, y, .. })) = (ignores_position, a.bounds()) {
            b = b.move_to(x, y)?;
        }
        let cells = a.compare(&b);
        let bounds = b.bounds().filter(|_| !are_same(&cells) && a.population() == b.population());
        let b_from_a = bounds.and_then(|Bounds { x, y, .. }| {
            let placed = |turn: Transform| a.transform(turn)?.move_to(x.clone(), y.clone());
            let fits = |turn: &Transform| placed(*turn).is_ok_and(|placed| are_same(&placed.compare(&b)));
            Some(TurnAndPlace { turn: Transform::ALL.into_iter().find(fits)?, x, y })
        });
        Ok(Self { is_same: has_one_rule && are_same(&cells), rules, patterns: [a, b], cells, b_from_a })
    }

    fn to_text(&self) -> String {
        let ([a, _], [rule_a, rule_b]) = (&self.patterns, self.rules.each_ref().map(|rule| printable(rule)));
        if self.is_same {
            return format!("The patterns are the same: {} in {rule_a}.", cells_in_words(a));
        }
        if are_same(&self.cells) {
            let rule_b = if rule_a == rule_b { "another table of that name" } else { &rule_b };
            return format!("The cells are the same, but the rules differ: {rule_a} and {rule_b}.");
        }
        let mut lines = vec![match (&self.b_from_a, a.bounds()) {
            (Some(TurnAndPlace { turn: Transform::Identity, x, y }), Some(from)) => {
                format!("The patterns differ: B is A moved by ({}, {}).", x - from.x, y - from.y)
            }
            (Some(TurnAndPlace { turn, x, y }), _) => {
                format!("The patterns differ: B is A turned, as in A:{turn}@{x},{y}.")
            }
            _ => "The patterns differ.".to_owned(),
        }];
        lines.extend((rule_a != rule_b).then(|| format!("Rules        {rule_a} and {rule_b}")));
        for (label, cells) in changes(&self.cells).into_iter().filter(|(_, cells)| !cells.is_empty()) {
            let Bounds { x, y, width, height } = cells.area();
            let place = match cell_count(cells) == 1u8.into() {
                true => format!("at ({x}, {y})"),
                false => format!("within {} x {} from ({x}, {y})", grouped(width), grouped(height)),
            };
            lines.push(format!("{label:<12} {}, {place}", cells_in_words(cells)));
        }
        lines.push(format!("In both      {}", cells_in_words(&self.cells.in_both)));
        lines.extend(self.picture());
        lines.join("\n")
    }

    fn picture(&self) -> Option<String> {
        let areas = self.patterns.iter().filter(|it| !it.is_empty()).map(|it| it.area().rect());
        let area = areas.reduce(|a, b| a.hull(&b))?;
        let width = u8::try_from(&area.width).ok().filter(|&width| width <= MOST_COLUMNS)?;
        let height = u8::try_from(&area.height).ok().filter(|&height| height <= MOST_ROWS)?;
        let symbol =
            |x: BigInt, y: BigInt| match self.patterns.each_ref().map(|it| it.state(x.clone(), y.clone())) {
                [0, 0] => '.',
                [_, 0] => 'A',
                [0, _] => 'B',
                [a, b] if a == b => 'o',
                _ => '*',
            };
        let row = |y: u8| (0..width).map(|x| symbol(&area.x + x, &area.y + y)).collect::<String>() + "\n";
        let states = if self.cells.in_other_states.is_empty() { "" } else { ", * in another state" };
        let rows: String = (0..height).map(row).collect();
        Some(format!("\n{rows}From ({}, {}). A and B are only in one, o is in both{states}.", area.x, area.y))
    }

    fn to_json(&self) -> Value {
        let cells = |cells: &Pattern| {
            let bounds = (!cells.is_empty()).then(|| bounds_json(&cells.area().rect()));
            json!({ "cells": cell_count(cells).to_string(), "bounds": bounds })
        };
        let b_from_a = self.b_from_a.as_ref().map(|TurnAndPlace { turn, x, y }| {
            json!({ "transform": turn.to_string(), "x": x.to_string(), "y": y.to_string() })
        });
        json!({
            "same": self.is_same,
            "rules": self.rules,
            "only_in_a": cells(&self.cells.only_in_first),
            "only_in_b": cells(&self.cells.only_in_second),
            "other_state": cells(&self.cells.in_other_states),
            "in_both": cells(&self.cells.in_both),
            "b_from_a": b_from_a,
        })
    }
}
