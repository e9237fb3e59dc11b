//! Solving for what the selection is to hold: a still life, an oscillator or a spaceship.

use num_traits::ToPrimitive;

use super::editor::{BoardPiece, BoardSelection};
use super::tasks::{ANALYSIS, Task};
use super::wire::{Message, Reply};
use super::{Player, Replies};
use crate::analysis::job::Job;
use crate::base::text::counted;
use crate::cells::{Cells, Transform};
use crate::shape::{self, Point, TwoStateRule};
use crate::solve::{
    Goal, Motion, Question, Ranking, SearchPatience, SearchSpace, SolverOutcome, Sought, Template,
    solve_within,
};
use crate::{Error, Result};

const PURPOSE: &str = "filling a selection";
const LONGEST_SIDE: u32 = 64;
/// The most cells in all the generations of a search. Stating a larger one would hold up the pointer.
const MOST_CELLS: u64 = 50_000;

/// How a search for what fills the selection ends.
enum Filling {
    Found(Vec<Point>),
    /// The sentence says what was proved.
    Impossible(String),
}

impl Player {
    /// Returns the selection, and the question of what has some motion in a box of its size.
    fn question_about_selection(&mut self, motion: Motion) -> Result<(BoardSelection, Point, Question)> {
        let selection =
            self.editor.selection.clone().ok_or_else(|| Error::invalid("select an area to fill first"))?;
        let side = |cells: &num_bigint::BigUint| cells.to_u32().filter(|&side| side <= LONGEST_SIDE);
        let (width, height) =
            side(&selection.outline.width).zip(side(&selection.outline.height)).ok_or_else(|| {
                Error::limit(format!("select an area of at most {LONGEST_SIDE}x{LONGEST_SIDE} cells to fill"))
            })?;
        let question =
            Question::new(TwoStateRule::of(&self.bench.round().now, PURPOSE)?, Sought::Repeating(motion));
        let question = Question { space: Some(SearchSpace::Box { width, height }), ..question };
        question.check()?;
        if question.cells_held() > MOST_CELLS {
            return Err(Error::limit("select a smaller area for so long a period"));
        }
        Ok((selection, Point { x: width as i32, y: height as i32 }, question))
    }

    /// Starts to look for a still life within the selection that has all its live cells, and few others.
    pub(super) fn complete_still_life(&mut self) -> Result<()> {
        let (selection, size, question) = self.question_about_selection(Motion::STILL)?;
        let (BoardPiece { cells, outline }, _) = selection.split(&self.bench.round().now.live_cells());
        let drawn = shape::list(&cells, &(outline.x, outline.y)).filter(|drawn| !drawn.is_empty());
        let drawn = drawn
            .ok_or_else(|| Error::invalid("draw some cells in the selection, for the still life to keep"))?;
        let template = Template::from_fn(size, |cell| drawn.binary_search(&cell).is_ok().then_some(true));
        let goal = Goal { wants_all: false, ranking: Some(Ranking::Fewest) };
        let question = Question { space: Some(SearchSpace::Like(template)), goal, ..question };
        let none =
            "No still life within the selection has all those cells. A larger selection gives it more room.";
        self.start_filling(selection, vec![(question, Transform::Identity)], "a still life", Some(none));
        Ok(())
    }

    /// Starts to look for an oscillator or a spaceship that fits the selection.
    pub(super) fn fill_with(&mut self, motion: Motion) -> Result<()> {
        let (selection, size, question) = self.question_about_selection(motion)?;
        let mut questions = vec![(question.clone(), Transform::Identity)];
        // A ship that does not fit heading north may fit heading west.
        if motion.shift.x != motion.shift.y
            && size.x != size.y
            && question.rule.bits().is_symmetric_under(Transform::Transpose)
        {
            let space = Some(SearchSpace::Box { width: size.y as u32, height: size.x as u32 });
            questions.push((Question { space, ..question }, Transform::Transpose));
        }
        self.start_filling(
            selection,
            questions,
            if motion.shift == Point::ORIGIN { "an oscillator" } else { "a spaceship" },
            None,
        );
        Ok(())
    }

    /// Tries some questions in turn, each with the transform that puts its solution in the selection. `none` is what
    /// to say if there is no solution, in place of the solver's own sentence.
    fn start_filling(
        &mut self,
        selection: BoardSelection,
        questions: Vec<(Question, Transform)>,
        noun: &'static str,
        none: Option<&'static str>,
    ) {
        let memory = self.bench.settings().memory;
        let job = Job::new(async move |context| {
            let mut refusal = none.map(String::from);
            for (question, transform) in questions {
                let SolverOutcome { solutions, summary, .. } =
                    solve_within(&context, question, SearchPatience::Unlimited, memory).await?;
                if let Some(cells) =
                    solutions.first().and_then(|it| shape::list(&it.cells, &Default::default()))
                {
                    return Ok(Filling::Found(transform.apply_to_all(&cells)));
                }
                refusal.get_or_insert(summary);
            }
            Ok(Filling::Impossible(refusal.unwrap_or_default()))
        });
        self.start_task(Task::new(
            &ANALYSIS,
            &format!("Looking for {noun}"),
            job,
            move |player, filling: Result<Filling>| match filling? {
                Filling::Found(cells) => {
                    let corner = (selection.outline.x.clone(), selection.outline.y.clone());
                    player.hold_in_place_of(selection, shape::to_cells(&cells, &corner), noun)
                }
                Filling::Impossible(text) => Ok(vec![Reply::NoSolution { text }.into()]),
            },
        ));
    }

    /// Lifts the selected cells off the board, and holds others where they were.
    fn hold_in_place_of(&mut self, selection: BoardSelection, cells: Cells, noun: &str) -> Replies {
        self.end_drafts();
        let text = format!(
            "Found {noun} of {}. Place it, or put back what was there.",
            counted(cells.population(), "cell")
        );
        let piece = BoardPiece { cells, outline: selection.outline.clone() };
        self.editor.selection = Some(selection);
        self.editor.lift(&mut self.bench)?;
        self.editor.jump_to(piece, &mut self.view);
        Ok(vec![Message::notice(text)])
    }
}
