//! What the methods of search have in common.

use serde::{Deserialize, Serialize};

use super::findings::Findings;
use super::network::{self, Network};
use super::question::Question;
use crate::Result;
use crate::work::allowance::Allowance;
use crate::work::shard::Shard;

/// An upper bound on the memory that stating one cell of one generation takes.
const BYTES_FOR_A_CELL: usize = 300;

/// A search that goes on a slice at a time. Neither the slices nor the threads change what it finds in the end.
pub trait Method: Send {
    /// Works for one slice, and tells `findings` of solutions and partial results.
    fn advance(&mut self, slice: WorkSlice, findings: &mut Findings) -> Result<()>;

    /// Whether nothing is left to search.
    fn is_done(&self) -> bool;

    /// Returns what is left to search, from which a later run can go on.
    fn open_parts(&self) -> OpenParts;

    /// Returns the share of the search that is done, if that can be told.
    fn progress(&self) -> Option<f64> {
        None
    }

    /// Returns a count of the work so far that neither slices nor threads change. It is 0 if the method has none.
    fn effort(&self) -> u64 {
        0
    }
}

/// The size of one slice of work.
#[derive(Clone, Copy)]
pub struct WorkSlice {
    pub threads: usize,
    /// The time that each thread is to spend, going by a cost model.
    pub nanos: u64,
}

/// The parts of a search that have yet to be done. Each method gives the numbers a meaning of its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OpenParts {
    pub parts: Vec<Vec<u32>>,
    /// The rows by which the parts of a search by rows are told apart.
    pub breadth_rows: usize,
    /// The rows to which those parts are being followed.
    pub depth_rows: usize,
}

/// Where a method begins, and the memory that it has.
#[derive(Clone, Copy)]
pub struct MethodStart<'a> {
    pub shard: Shard,
    /// What an earlier run left open, or `None` for a new search.
    pub resumed: Option<&'a OpenParts>,
    pub memory: usize,
}

/// States a question as a network, and takes that from the memory of a start.
pub fn network_within<'a>(question: &Question, start: MethodStart<'a>) -> Result<(Network, MethodStart<'a>)> {
    let memory = Allowance::of(start.memory).for_making("the search");
    memory.less(BYTES_FOR_A_CELL * question.cells_held() as usize)?;
    let network = network::state(question);
    let memory = memory.less(network.bytes())?.left();
    Ok((network, MethodStart { memory, ..start }))
}

/// Returns the error for open parts that cannot have come from the question that they were saved with.
pub fn damaged_parts() -> crate::Error {
    crate::Error::invalid("the saved parts of the search do not fit its question")
}
