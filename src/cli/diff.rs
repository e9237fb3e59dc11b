//! `gol diff`: says how two patterns differ.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use num_bigint::BigInt;
use serde_json::{Value, json};

use super::part::{self, PartOptions};
use super::report;
use super::summary::bounds_json;
use crate::base::text::{grouped, printable};
use crate::{Bounds, Comparison, Grid, Pattern, Transform};

/// As with `diff`, trouble must not pass for a difference.
const TROUBLE: u8 = 2;
/// The largest picture that is drawn, in columns and rows.
const LARGEST_DRAWN: (u8, u8) = (100, 50);

#[derive(clap::Args)]
#[command(after_help = format!("The exit code is 0 if they are the same, 1 if they differ, and 2 for an error.\n\n{}", part::SYNTAX))]
pub struct Options {
    /// A pattern, or a part such as glider:+4
    a: OsString,

    /// The one to compare it with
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

struct Difference {
    rules: [String; 2],
    is_same: bool,
    /// Both on the plane, as they are compared.
    patterns: [Pattern; 2],
    cells: Comparison,
    /// What makes the cells of B out of those of A, where they differ: the turn, and then the place of the corner.
    relation: Option<(Transform, Bounds)>,
}

pub fn execute(options: Options) -> ExitCode {
    compare(&options).unwrap_or_else(|error| {
        report::error(report::sentence(&error));
        TROUBLE.into()
    })
}

fn compare(Options { a, b, ignore_position, json, reading }: &Options) -> Result<ExitCode> {
    let (a, b) = (reading.build(a, &part::title("A", a))?, reading.build(b, &part::title("B", b))?);
    let difference = Difference::of([a, b], *ignore_position)?;
    let text = if *json { difference.to_json().to_string() } else { difference.to_text() };
    // The exit code holds whether or not anybody reads to the end.
    match writeln!(io::stdout(), "{text}") {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {}
        outcome => outcome.context("cannot write to standard output")?,
    }
    Ok(u8::from(!difference.is_same).into())
}

fn changes(cells: &Comparison) -> [(&'static str, &Pattern); 3] {
    let Comparison { only_in_first, only_in_second, in_other_states, .. } = cells;
    [("Only in A", only_in_first), ("Only in B", only_in_second), ("Other state", in_other_states)]
}

fn are_same(cells: &Comparison) -> bool {
    changes(cells).iter().all(|(_, cells)| cells.is_empty())
}

/// With the marks of History, which are no part of its population.
fn cell_count(pattern: &Pattern) -> num_bigint::BigUint {
    pattern.state_counts().into_values().sum()
}

fn counted(pattern: &Pattern) -> String {
    part::cells(cell_count(pattern))
}

impl Difference {
    fn of(patterns: [Pattern; 2], ignores_position: bool) -> crate::Result<Self> {
        let rules = patterns.each_ref().map(|it| format!("{}{}", it.rule(), it.grid()));
        let has_one_rule = patterns[0].rule() == patterns[1].rule() && rules[0] == rules[1];
        let [a, mut b] = [patterns[0].with_grid(Grid::PLANE)?, patterns[1].with_grid(Grid::PLANE)?];
        if let (true, Some(Bounds { x, y, .. })) = (ignores_position, a.bounds()) {
            b = b.move_to(x, y)?;
        }
        let cells = a.compare(&b);
        let relation = b.bounds().filter(|_| !are_same(&cells) && a.population() == b.population());
        let relation = relation.and_then(|corner| {
            let placed = |turn: Transform| a.transform(turn)?.move_to(corner.x.clone(), corner.y.clone());
            let fits = |turn: &Transform| placed(*turn).is_ok_and(|placed| are_same(&placed.compare(&b)));
            Some((Transform::ALL.into_iter().find(fits)?, corner))
        });
        Ok(Self { is_same: has_one_rule && are_same(&cells), rules, patterns: [a, b], cells, relation })
    }

    fn to_text(&self) -> String {
        let ([a, _], [rule_a, rule_b]) = (&self.patterns, self.rules.each_ref().map(|rule| printable(rule)));
        if self.is_same {
            return format!("The patterns are the same: {} in {rule_a}.", counted(a));
        }
        if are_same(&self.cells) {
            let rule_b = if rule_a == rule_b { "another table of that name" } else { &rule_b };
            return format!("The cells are the same, but the rules differ: {rule_a} and {rule_b}.");
        }
        let mut lines = vec![match (&self.relation, a.bounds()) {
            (Some((Transform::Identity, to)), Some(from)) => {
                format!("The patterns differ: B is A moved by ({}, {}).", &to.x - from.x, &to.y - from.y)
            }
            (Some((turn, to)), _) => {
                format!("The patterns differ: B is A turned, as in A:{turn}@{},{}.", to.x, to.y)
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
            lines.push(format!("{label:<12} {}, {place}", counted(cells)));
        }
        lines.push(format!("In both      {}", counted(&self.cells.in_both)));
        lines.extend(self.picture());
        lines.join("\n")
    }

    fn picture(&self) -> Option<String> {
        let areas = self.patterns.iter().filter(|it| !it.is_empty()).map(|it| it.area().rect());
        let area = areas.reduce(|a, b| a.hull(&b))?;
        let width = u8::try_from(&area.width).ok().filter(|&width| width <= LARGEST_DRAWN.0)?;
        let height = u8::try_from(&area.height).ok().filter(|&height| height <= LARGEST_DRAWN.1)?;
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
        let relation = self.relation.as_ref().map(|(turn, Bounds { x, y, .. })| {
            json!({ "transform": turn.to_string(), "x": x.to_string(), "y": y.to_string() })
        });
        json!({
            "same": self.is_same,
            "rules": self.rules,
            "only_in_a": cells(&self.cells.only_in_first),
            "only_in_b": cells(&self.cells.only_in_second),
            "other_state": cells(&self.cells.in_other_states),
            "in_both": cells(&self.cells.in_both),
            "b_from_a": relation,
        })
    }
}
