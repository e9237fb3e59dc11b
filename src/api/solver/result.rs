//! What a solver has found.

use std::fmt;
use std::path::Path;

use serde_json::{Value, json};

use crate::api::resources;
use crate::format::Document;
use crate::solve::{SolverOutcome, SolverRecord, SolverRun, SolverStatus};
use crate::work::allowance::Allowance;
use crate::{Pattern, Result, storage};

/// The answer of a [`Solver`](super::Solver). It prints as its summary.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SolverResult {
    /// Whether the search found something, proved that there is nothing, or was cut short.
    pub status: SolverStatus,
    /// A sentence or two that say exactly what was found or proved.
    pub summary: String,
    /// The solutions, with the smallest first. Each has been run, and has done what was asked.
    pub solutions: Vec<Pattern>,
    /// The attempt that got furthest, if the search was cut short before it had a solution.
    pub partial: Option<Pattern>,
    /// Whether the search has proved that nothing at all becomes its target.
    pub is_garden_of_eden: bool,
}

impl SolverResult {
    pub(super) fn of(outcome: SolverOutcome) -> Self {
        let SolverOutcome { status, summary, solutions, partial, is_garden_of_eden, .. } = outcome;
        let pattern = |moment| Pattern::of(Document::untitled(moment));
        let (solutions, partial) = (solutions.into_iter().map(pattern).collect(), partial.map(pattern));
        Self { status, summary, solutions, partial, is_garden_of_eden }
    }

    /// Joins the files of all the shards of a search into its whole answer, as `gol merge` does.
    ///
    /// # Errors
    /// Fails if a shard is damaged, unfinished, missing, given twice or from another search.
    pub fn merge(files: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let memory = resources::settings().memory;
        let read = |path: &Path| {
            let record = SolverRecord::from_json(&storage::read_within(path, Allowance::of(memory))?);
            Ok((path.display().to_string(), record.map_err(|error| error.within(path.display()))?))
        };
        let whole = SolverRecord::merged(files.into_iter().map(|path| read(path.as_ref())))?;
        Ok(Self::of(SolverRun::resumed(whole, memory)?.outcome()))
    }

    /// Returns the result as `gol solve --json` prints it.
    pub fn to_json(&self) -> String {
        let value = |pattern: &Pattern| {
            let rle = pattern.to_rle().expect("a solution is small");
            json!({ "rle": rle, "population": pattern.population().to_string() })
        };
        let solutions: Vec<Value> = self.solutions.iter().map(value).collect();
        let all = json!({
            "status": self.status.to_string(), "summary": self.summary, "garden_of_eden": self.is_garden_of_eden,
            "solutions": solutions, "partial": self.partial.as_ref().map(value),
        });
        all.to_string()
    }
}

impl fmt::Display for SolverResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)
    }
}
