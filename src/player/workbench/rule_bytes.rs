//! Counting the memory of the rules that undo and the checkpoints keep alive.

use std::sync::Arc;

use crate::moment::Moment;
use crate::rule::Family;

/// The addresses of the rules that have been counted. Equal rules that share no memory have different addresses.
#[derive(Default)]
pub struct CountedRules(Vec<usize>);

impl CountedRules {
    /// Returns the bytes that the rules of these moments hold, beyond those already counted.
    pub fn add<'a>(&mut self, moments: impl IntoIterator<Item = &'a Moment>) -> usize {
        let mut bytes = 0;
        for Moment { rule, .. } in moments {
            let address = match rule.family() {
                Family::Range(shared) => Arc::as_ptr(shared).addr(),
                Family::Table(shared) => Arc::as_ptr(shared).addr(),
                _ => continue,
            };
            if !self.0.contains(&address) {
                self.0.push(address);
                bytes += rule.memory();
            }
        }
        bytes
    }
}
