//! The library's form of `gol solve`: finding a pattern that does what is asked.

mod result;
mod running;

use std::path::PathBuf;
use std::time::Duration;

use crate::rule::Rule;
use crate::shape::TwoStateRule;
use crate::solve::{Goal, Motion, PURPOSE, Question, Ranking, SearchSpace, Sought};
use crate::{Error, Pattern, Result};
pub use result::SolverResult;

/// A search for a parent, an oscillator, a spaceship or a still life, as in `gol solve`.
///
/// Without a box, a width, a margin or a picture, it starts small and widens until it finds something.
///
/// ```
/// use gol::{Solver, SolverStatus};
///
/// let glider: gol::Pattern = "glider".parse()?;
/// let parent = &Solver::parent(&glider).generations(2).run()?.solutions[0];
/// assert_eq!(parent.advance(2u8)?.cells::<i64>()?, glider.cells::<i64>()?);
///
/// assert_eq!(Solver::oscillator(3).in_box(5, 5).run()?.status, SolverStatus::None);
/// assert_eq!(Solver::still_life().cells(8).all().run()?.solutions.len(), 9);
/// # Ok::<(), gol::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    kind: SolverKind,
    /// The spaces that have been given, of which there may be only one.
    spaces: Vec<GivenSpace>,
    rule: Option<Rule>,
    symmetry: String,
    goal: Goal,
    /// A setting that was made, but does not suit the kind of search.
    misfit: Option<&'static str>,
    time_limit: Option<Duration>,
    shard: [u64; 2],
    file: Option<PathBuf>,
}

/// What a [`Solver`] looks for.
#[derive(Clone, Debug)]
enum SolverKind {
    Parent { target: Box<Pattern>, generations: u32, is_box_only: bool },
    Oscillator { period: u32 },
    Spaceship { speed: String, period: Option<u32> },
    StillLife { cells: Option<u32> },
}

/// The space of a search, as it was given.
#[derive(Clone, Debug)]
enum GivenSpace {
    Box { width: u32, height: u32 },
    Width(u32),
    Margin(u32),
    Like(String),
}

impl Solver {
    fn new(kind: SolverKind) -> Self {
        let (spaces, rule, goal, misfit, time_limit, file) = Default::default();
        Self { kind, spaces, rule, symmetry: "none".into(), goal, misfit, time_limit, shard: [1, 1], file }
    }

    /// Looks for cells that become this pattern, in its place, rule and board, and leave nothing else.
    pub fn parent(target: &Pattern) -> Self {
        Self::new(SolverKind::Parent { target: Box::new(target.clone()), generations: 1, is_box_only: false })
    }

    /// Looks for an oscillator of exactly this period.
    pub fn oscillator(period: u32) -> Self {
        Self::new(SolverKind::Oscillator { period })
    }

    /// Looks for a spaceship that heads north or north-west, at a speed such as `c/3`, `c/4 diagonal` or `(2,1)c/6`. The
    /// number under the line is its period, so `2c/4` differs from `c/2`.
    pub fn spaceship(speed: impl Into<String>) -> Self {
        Self::new(SolverKind::Spaceship { speed: speed.into(), period: None })
    }

    /// Looks for a pattern that does not change.
    pub fn still_life() -> Self {
        Self::new(SolverKind::StillLife { cells: None })
    }

    /// Sets how many generations before its target a parent is. The default is 1.
    pub fn generations(mut self, count: u32) -> Self {
        match &mut self.kind {
            SolverKind::Parent { generations, .. } => *generations = count,
            _ => self.misfit = Some("only a parent takes generations"),
        }
        self
    }

    /// Asks of a parent only that the cells in its target's box come out right. Having none then proves a Garden of Eden.
    pub fn box_only(mut self) -> Self {
        match &mut self.kind {
            SolverKind::Parent { is_box_only, .. } => *is_box_only = true,
            _ => self.misfit = Some("only a parent can be asked for the box alone"),
        }
        self
    }

    /// Sets a spaceship's period, where that is a multiple of the one in its speed.
    pub fn period(mut self, generations: u32) -> Self {
        match &mut self.kind {
            SolverKind::Spaceship { period, .. } => *period = Some(generations),
            _ => self.misfit = Some("only a spaceship takes a period apart from its kind"),
        }
        self
    }

    /// Asks for a still life that is one object, with exactly this many cells.
    pub fn cells(mut self, count: u32) -> Self {
        match &mut self.kind {
            SolverKind::StillLife { cells } => *cells = Some(count),
            _ => self.misfit = Some("only a still life takes a number of cells"),
        }
        self
    }

    fn within(mut self, space: GivenSpace) -> Self {
        self.spaces.retain(|old| std::mem::discriminant(old) != std::mem::discriminant(&space));
        self.spaces.push(space);
        self
    }

    /// Keeps every phase within a box whose top-left cell is (0, 0).
    pub fn in_box(self, width: u32, height: u32) -> Self {
        self.within(GivenSpace::Box { width, height })
    }

    /// Keeps a spaceship within this many columns, and lets it have any length.
    pub fn width(self, columns: u32) -> Self {
        self.within(GivenSpace::Width(columns))
    }

    /// Keeps a parent within this many cells of its target's box.
    pub fn margin(self, cells: u32) -> Self {
        self.within(GivenSpace::Margin(cells))
    }

    /// Fixes the cells that a picture gives as `O` and `.`, and solves for those that it gives as `?`. The picture is the
    /// box. For a parent it is centred on the target.
    pub fn like(self, picture: impl Into<String>) -> Self {
        self.within(GivenSpace::Like(picture.into()))
    }

    /// Sets the rule, which must have two states and range 1. The default is Life, or the rule of a parent's target.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// Asks for a symmetry about the middle of the box: `mirror` (left for right), `flipy`, `diagonal`, `two-mirrors`,
    /// `two-diagonals`, `four-mirrors`, `rot180` or `rot90`.
    pub fn symmetry(self, name: impl Into<String>) -> Self {
        Self { symmetry: name.into(), ..self }
    }

    /// Asks for every solution. Along with [`fewest`](Self::fewest) or [`densest`](Self::densest), it asks for all the
    /// best.
    pub fn all(self) -> Self {
        Self { goal: Goal { wants_all: true, ..self.goal }, ..self }
    }

    /// Asks for a solution with as few cells as possible.
    pub fn fewest(self) -> Self {
        self.ranked(Ranking::Fewest)
    }

    /// Asks for a solution with as many cells as possible.
    pub fn densest(self) -> Self {
        self.ranked(Ranking::Densest)
    }

    fn ranked(mut self, ranking: Ranking) -> Self {
        if self.goal.ranking.replace(ranking).is_some_and(|old| old != ranking) {
            self.misfit = Some("a solution cannot have both the fewest cells and the most");
        }
        self
    }

    /// Ends the search after this long, with the status [`Stopped`](crate::SolverStatus::Stopped).
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Limits the search to one of so many shards, counted from 1. [`SolverResult::merge`] joins the files that they
    /// [`resume`](Self::resume) from.
    pub fn shard(self, number: u64, of: u64) -> Self {
        Self { shard: [number, of], ..self }
    }

    /// Keeps the search in a file as it goes, and goes on from there if the file already holds it.
    pub fn resume(self, file: impl Into<PathBuf>) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    fn question(&self) -> Result<Question> {
        if let Some(misfit) = self.misfit {
            return Err(Error::invalid(misfit));
        }
        let repeating = |sought| {
            Ok(Question::new(
                TwoStateRule::of_rule(self.rule.as_ref().unwrap_or(&Rule::LIFE), PURPOSE)?,
                sought,
            ))
        };
        let question: Result<Question> = match &self.kind {
            SolverKind::Parent { target, generations, is_box_only } => {
                let target =
                    self.rule.clone().map_or(Ok(Pattern::clone(target)), |rule| target.with_rule(rule))?;
                Question::parent(target.moment(), *generations, *is_box_only)
            }
            SolverKind::Oscillator { period } => repeating(Sought::Repeating(Motion::standing(*period))),
            SolverKind::Spaceship { speed, period } => {
                let motion = Motion::of_speed(speed)?;
                repeating(Sought::Repeating(period.map_or(Ok(motion), |period| motion.with_period(period))?))
            }
            SolverKind::StillLife { cells } => {
                repeating(cells.map_or(Sought::Repeating(Motion::STILL), Sought::StrictStillLife))
            }
        };
        let space = match &self.spaces[..] {
            [] => None,
            &[GivenSpace::Box { width, height }] => Some(SearchSpace::Box { width, height }),
            &[GivenSpace::Width(width)] => Some(SearchSpace::Width(width)),
            &[GivenSpace::Margin(margin)] => Some(SearchSpace::Margin(margin)),
            [GivenSpace::Like(picture)] => Some(SearchSpace::Like(picture.parse()?)),
            _ => return Err(Error::invalid("give only one of a box, a width, a margin and a picture")),
        };
        Ok(Question { space, symmetry: self.symmetry.parse()?, goal: self.goal, ..question? })
    }
}
