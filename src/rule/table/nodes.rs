//! The `@TREE` section of a rule file: three settings, and then a line for each node.

use super::tree::{DecisionTree, check_size};
use super::{MIDDLE, SectionLine, state_count};
use crate::work::allowance::Allowance;
use crate::{Error, Result};

/// The places that a tree looks at, in order: NW NE SW SE N W E S, and last the cell itself. A tree of four neighbours
/// skips the first four.
const ORDER: [usize; 9] = [0, 2, 6, 8, 1, 3, 5, 7, MIDDLE];

/// What has been read so far of a `@TREE` section.
#[derive(Default)]
struct TreeSectionReader {
    states: Option<usize>,
    neighbours: Option<usize>,
    nodes: Option<usize>,
    /// The level of each node so far.
    levels: Vec<usize>,
    branches: Vec<u32>,
}

/// The settings with which a `@TREE` section begins, once all of them are known.
struct TreeSettings {
    states: usize,
    neighbours: usize,
    nodes: usize,
}

fn number(word: &str) -> Result<usize> {
    word.trim()
        .parse()
        .map_err(|_| Error::invalid(format!("expected a number, not \"{}\"", Error::excerpt(word))))
}

pub fn read(lines: &[SectionLine], memory: Allowance) -> Result<DecisionTree> {
    let mut reader = TreeSectionReader::default();
    for line in lines {
        reader.add(&line.text).map_err(|error| error.at_line(line.number))?;
        memory.less(size_of_val(reader.branches.as_slice()))?;
    }
    reader.finish().map_err(|error| if let [.., last] = lines { error.at_line(last.number) } else { error })
}

impl TreeSectionReader {
    fn add(&mut self, line: &str) -> Result<()> {
        let Some((key, value)) = line.split_once('=') else { return self.add_node(line) };
        match key.trim() {
            _ if !self.levels.is_empty() => {
                return Err(Error::invalid("a setting comes after the first node"));
            }
            "num_states" => self.states = Some(state_count(value)?),
            "num_neighbors" if [4, 8].contains(&number(value)?) => self.neighbours = Some(number(value)?),
            "num_neighbors" => return Err(Error::invalid("num_neighbors is 4 or 8")),
            "num_nodes" => self.nodes = Some(number(value)?),
            other => return Err(Error::invalid(format!("a tree has no setting {}", Error::excerpt(other)))),
        }
        Ok(())
    }

    fn settings(&self) -> Result<TreeSettings> {
        let settings =
            || Some(TreeSettings { states: self.states?, neighbours: self.neighbours?, nodes: self.nodes? });
        settings().ok_or_else(|| Error::invalid("a tree begins with num_states, num_neighbors and num_nodes"))
    }

    fn add_node(&mut self, line: &str) -> Result<()> {
        let TreeSettings { states, neighbours, .. } = self.settings()?;
        let numbers: Vec<usize> = line.split_whitespace().map(number).collect::<Result<_>>()?;
        let Some((&level, entries)) = numbers.split_first().filter(|(_, entries)| entries.len() == states)
        else {
            return Err(Error::invalid(format!(
                "a node needs its level and {states} entries, one for each state"
            )));
        };
        if !(1..=neighbours + 1).contains(&level) {
            return Err(Error::invalid(format!("a level runs from 1 to {}, not {level}", neighbours + 1)));
        }
        check_size(self.branches.len() + states)?;
        for &entry in entries {
            let branch = match self.levels.get(entry) {
                _ if level == 1 && entry < states => Ok(entry),
                _ if level == 1 => Err(format!("there is no state {entry}: the rule has {states} states")),
                None => Err(format!("node {entry} is not defined yet")),
                Some(&lower) if lower + 1 == level => Ok(entry * states),
                Some(lower) => Err(format!("the node is level {level}, but node {entry} is level {lower}")),
            };
            self.branches.push(branch.map_err(Error::invalid)? as u32);
        }
        self.levels.push(level);
        Ok(())
    }

    fn finish(self) -> Result<DecisionTree> {
        let TreeSettings { states, neighbours, nodes } = self.settings()?;
        let (found, top) = (self.levels.len(), neighbours + 1);
        if found != nodes {
            return Err(Error::invalid(format!("num_nodes is {nodes}, but the tree has {found}")));
        }
        if self.levels.last() != Some(&top) {
            return Err(Error::invalid(format!("the last node is the root, and must be level {top}")));
        }
        let root = ((nodes - 1) * states) as u32;
        Ok(DecisionTree { states, order: ORDER[8 - neighbours..].into(), branches: self.branches, root })
    }
}
