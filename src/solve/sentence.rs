//! The solver's answers in words, which say exactly what was searched.

use std::fmt;

use super::question::{Question, Ranking, SearchSpace, Sought};
use super::symmetry::SolutionSymmetry;
use crate::base::text::{counted, grouped};
use crate::shape::Point;
use crate::work::shard::Shard;

/// How a search of the solver ended. It prints as `found`, `none` or `stopped`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolverStatus {
    /// The search ran to its end, and has at least one solution.
    Found,
    /// The search ran to its end, which proves that there is no solution where it looked.
    None,
    /// The search was cut short. Any solutions so far are right, but there may be more or better ones.
    Stopped,
}

impl fmt::Display for SolverStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Found => "found",
            Self::None => "none",
            Self::Stopped => "stopped",
        })
    }
}

/// Names what is sought, with `ending` after its noun.
fn subject(question: &Question, ending: &str) -> String {
    let name = match &question.sought {
        Sought::Parent(target) if target.generations == 1 => format!("parent{ending}"),
        Sought::Parent(target) => format!("parent{ending} {} generations back", target.generations),
        Sought::StrictStillLife(cells) => format!("strict still life{ending} of {}", counted(cells, "cell")),
        Sought::Repeating(motion) if motion.shift != Point::ORIGIN => {
            format!("spaceship{ending} of speed {motion} and period {}", motion.period)
        }
        Sought::Repeating(motion) if motion.period == 1 => format!("still life{ending}"),
        Sought::Repeating(motion) => format!("oscillator{ending} of period {}", motion.period),
    };
    match question.symmetry {
        SolutionSymmetry::NONE => name,
        symmetry => format!("{name} with {symmetry} symmetry"),
    }
}

/// Says where a search looks, beginning with a space unless it looks everywhere.
fn space(question: &Question) -> String {
    let space = match &question.space {
        None => String::new(),
        Some(SearchSpace::Box { width, height }) => format!(" within {width}x{height} cells"),
        Some(SearchSpace::Width(width)) => format!(" within a width of {width}, at any length"),
        Some(SearchSpace::Margin(0)) => " within the pattern's box".into(),
        Some(SearchSpace::Margin(margin)) => {
            format!(" within {} of the pattern's box", counted(margin, "cell"))
        }
        Some(SearchSpace::Like(_)) => " like the picture".into(),
    };
    checked_part(question).map_or(space.clone(), |part| format!("{space} for {part}"))
}

/// Names the only part of a target that must come out right, if the rest of the board need not.
fn checked_part(question: &Question) -> Option<String> {
    let Sought::Parent(target) = &question.sought else { return None };
    let (Point { x, y }, border) = (target.size(), target.checked_border?);
    let border = if border == 0 { String::new() } else { format!(" and a dead border of {border} round it") };
    Some(format!("the {x}x{y} cells of the pattern's box{border}"))
}

/// Whether a question leaves a parent wholly free, so that having none means having none at all.
fn is_unconfined(question: &Question) -> bool {
    let Sought::Parent(target) = &question.sought else { return false };
    let is_wide = match question.space {
        Some(SearchSpace::Margin(margin)) => {
            margin >= target.generations + target.checked_border.unwrap_or(0)
        }
        _ => question.space.is_none(),
    };
    is_wide && target.checked_border.is_some() && question.symmetry == SolutionSymmetry::NONE
}

/// Whether a question that has no solution shows its target to be a Garden of Eden.
pub fn tests_for_garden(question: &Question) -> bool {
    is_unconfined(question) && matches!(&question.sought, Sought::Parent(target) if target.generations == 1)
}

/// Says what a search is doing, for a progress bar.
pub fn activity(question: &Question) -> String {
    let symmetry = Some(question.symmetry).filter(|&it| it != SolutionSymmetry::NONE);
    let symmetry = symmetry.map_or(String::new(), |symmetry| format!(", {symmetry}"));
    match &question.space {
        _ if is_unconfined(question) => "Testing whether there is any parent at all".into(),
        Some(SearchSpace::Box { width, height }) => format!("Searching {width}x{height}{symmetry}"),
        Some(SearchSpace::Width(width)) => format!("Searching width {width}{symmetry}"),
        Some(SearchSpace::Margin(margin)) => format!("Searching with a margin of {margin}{symmetry}"),
        Some(SearchSpace::Like(_)) | None => "Searching".into(),
    }
}

/// Says how a search ended. `populations` are those of its solutions.
pub fn summary(question: &Question, shard: Shard, status: SolverStatus, populations: &[usize]) -> String {
    let board = match &question.sought {
        Sought::Parent(target) if !target.topology.is_plane() => " on this board",
        _ => "",
    };
    let share =
        if shard == Shard::WHOLE { String::new() } else { format!(", in shard {shard} of the search") };
    let (count, rule) = (populations.len(), question.rule);
    let what = |ending| format!("{}{}{board} in {rule}{share}", subject(question, ending), space(question));
    let one = format!("{} {}", if what("").starts_with('o') { "an" } else { "a" }, what(""));
    let all = format!("{} {}", grouped(count), what(if count == 1 { "" } else { "s" }));
    let cells = populations.first().map_or(String::new(), |cells| counted(cells, "cell"));
    let best = if question.goal.ranking == Some(Ranking::Densest) { "most" } else { "fewest" };
    let is_ranked = question.goal.ranking.is_some();
    match status {
        SolverStatus::Stopped if count == 0 => format!("Stopped while looking for {one}."),
        SolverStatus::Stopped if is_ranked => {
            format!("Stopped with {one}. Its {cells} are the {best} so far.")
        }
        SolverStatus::Stopped => format!("Stopped with {all}. The search is not finished."),
        SolverStatus::None => {
            match checked_part(question).filter(|_| is_unconfined(question) && share.is_empty()) {
                Some(part) if tests_for_garden(question) => {
                    format!(
                        "This is a Garden of Eden{board} in {rule}: nothing becomes {part}, whatever lies around."
                    )
                }
                Some(_) => format!("There is no {}, however large.", what("")),
                None => format!("There is no {}.{}", what(""), longer_periods(question)),
            }
        }
        SolverStatus::Found if question.goal.wants_all => {
            let ranked = if is_ranked {
                format!(" With {cells}, nothing there has {}.", comparative(best))
            } else {
                String::new()
            };
            format!(
                "There {} {all}.{ranked}{}",
                if count == 1 { "is" } else { "are" },
                counted_once(question)
            )
        }
        SolverStatus::Found if is_ranked => {
            format!("Found {one}. Its {cells} are the {best} possible there.")
        }
        SolverStatus::Found if matches!(question.sought, Sought::StrictStillLife(_)) => {
            format!("Found {one}.")
        }
        SolverStatus::Found => format!("Found {one}. It has {cells}."),
    }
}

/// Says that a ship of the same speed may have a longer period, if a ship was sought.
fn longer_periods(question: &Question) -> String {
    match &question.sought {
        Sought::Repeating(motion) if motion.shift != Point::ORIGIN => {
            format!(" Ships of this speed with period {} were not sought.", 2 * motion.period)
        }
        _ => String::new(),
    }
}

fn comparative(best: &str) -> &'static str {
    if best == "most" { "more" } else { "fewer" }
}

/// Says which solutions a list leaves out as copies of others.
fn counted_once(question: &Question) -> &'static str {
    match question.space {
        Some(SearchSpace::Width(_)) => {
            " Mirror images count once, and ships that repeat a section are left out."
        }
        _ if question.counts_objects() => " Turns, mirror images and phases count once.",
        _ => "",
    }
}
