//! Finding a pattern that does what is asked: a parent, a still life, an oscillator or a spaceship.
//!
//! A [`Question`] is cut into *stages*, which are ever larger spaces to search. No one method wins on all of those, so
//! each stage gets one of three:
//!
//! | Method | Serves |
//! |---|---|
//! | `rows` | Spaceships of a width and any length |
//! | `backtracking` | Repeating patterns in a box; still lifes by their cells; counts and minima in narrow boxes |
//! | `learning` | Parents, and pictures to complete |
//!
//! The last two work on the same `network`. A [`SolverRun`] goes through the stages a slice at a time.
//!
//! The search for [`catalysts`] has a question and a method of its own.

mod backtracking;
pub mod catalysts;
mod findings;
mod job;
mod learning;
mod memo;
mod method;
mod network;
mod question;
mod record;
mod rows;
mod run;
mod sentence;
mod speed;
mod stages;
mod stepwise;
mod symmetry;
mod template;
#[cfg(test)]
mod tests;
mod trial_run;

pub use job::{SearchPatience, solve_within};
pub use method::WorkSlice;
pub use question::{Goal, PURPOSE, Question, Ranking, SearchSpace, Sought};
pub use record::SolverRecord;
pub use run::{SolverOutcome, SolverRun};
pub use sentence::SolverStatus;
pub use speed::Motion;
pub use symmetry::SolutionSymmetry;
pub use template::Template;
