//! Soups that another program hands over, as text.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use super::{SearchPlan, Soup};
use crate::analysis::soup::MOST_CELLS;
use crate::base::text::grouped;
use crate::cells::Cells;
use crate::format::{self, Document, InputFormat, ReadOptions};
use crate::library;
use crate::rule::spell_with_grid;
use crate::shape::TwoStateRule;
use crate::work::control::Control;
use crate::{Error, Result};

const LONGEST_WAIT: Duration = Duration::from_millis(50);
const LONGEST_SIDE: u32 = 1 << 16;

/// The text of one given soup.
pub struct SoupText {
    /// The line of the input at which the text begins.
    pub line: usize,
    /// The soup as RLE, or else as a name or an apgcode.
    pub text: String,
}

/// The given soups of all shards, in order, until their sender is dropped.
pub struct SoupFeed {
    texts: Receiver<Result<SoupText>>,
    /// Whether the rule of the search stands, whatever a soup says of its own.
    pub(super) overrides_rule: bool,
    /// The number of soups that have come.
    pub(super) count: u64,
    pub(super) has_ended: bool,
    /// An error in the input, which is reported once the soups before it are done.
    pub(super) error: Option<Error>,
}

impl SoupFeed {
    pub fn new(texts: Receiver<Result<SoupText>>, overrides_rule: bool) -> Self {
        Self { texts, overrides_rule, count: 0, has_ended: false, error: None }
    }

    /// Takes the shard's next soup. If none has come, it waits only if it `may_wait`, and until `control` stops it.
    pub(super) fn next(&mut self, plan: &SearchPlan, may_wait: bool, control: &Control) -> Option<SoupText> {
        let stops_waiting = || !may_wait || control.is_stopped();
        while !self.has_ended && self.error.is_none() {
            if self.count == plan.soups {
                self.has_ended = true;
                break;
            }
            match self.texts.recv_timeout(if stops_waiting() { Duration::ZERO } else { LONGEST_WAIT }) {
                Ok(Ok(text)) => {
                    self.count += 1;
                    if plan.shard.has(self.count - 1) {
                        return Some(text);
                    }
                }
                Ok(Err(error)) => self.error = Some(error),
                Err(RecvTimeoutError::Disconnected) => self.has_ended = true,
                Err(RecvTimeoutError::Timeout) if stops_waiting() => break,
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        None
    }
}

impl SoupText {
    /// Reads the text as the soup with this number. With `expected`, a soup that states another rule is an error.
    pub(super) fn read(&self, number: u64, expected: Option<TwoStateRule>) -> Result<(Soup, Cells)> {
        let read = || -> Result<_> {
            let cells = checked(self.document()?, expected)?.moved_to(&0.into(), &0.into());
            Ok((Soup { number, cells: Some(format::rle_line(&cells)?.into()) }, cells))
        };
        read().map_err(|error| error.in_part_from(self.line).within("standard input"))
    }

    fn document(&self) -> Result<Document> {
        let as_rle = ReadOptions { from: Some(InputFormat::Rle), ..ReadOptions::default() };
        let is_rle = self.text.ends_with('!') && library::after_scheme(&self.text).is_none();
        let mut loaded =
            if is_rle { format::read_as(self.text.as_bytes(), as_rle) } else { library::load(&self.text) }?;
        // Nobody would see a warning among thousands of soups.
        loaded.warnings.pop().map_or(Ok(loaded.document), |warning| Err(Error::invalid(warning)))
    }
}

/// Returns a soup's live cells. Fails if its rule, its states or its size do not suit the search.
fn checked(Document { moment, .. }: Document, expected: Option<TwoStateRule>) -> Result<Cells> {
    if expected.is_some_and(|rule| moment.rule.unmarked() != rule.to_rule() || !moment.topology.is_plane()) {
        let own = Error::excerpt(&spell_with_grid(&moment.rule, &moment.topology));
        return Err(Error::invalid(format!("its rule is {own}"))
            .advising_in_shell("; say with --rule which to search in"));
    }
    let cells = moment.live_cells();
    if cells.plane_count() > 0 || moment.rule.unmarked().states() > 2 {
        return Err(Error::invalid("it has more than two states"));
    }
    if moment.rule.is_marked() {
        TwoStateRule::of(&moment, "a search")?;
    }
    let is_wide = cells.bounds().is_some_and(|it| it.width.max(it.height) > LONGEST_SIDE.into());
    if is_wide || cells.population() > MOST_CELLS.into() {
        let (cells, side) = (grouped(MOST_CELLS), grouped(LONGEST_SIDE));
        return Err(Error::limit(format!("a soup may have {cells} cells, and be {side} across")));
    }
    Ok(cells)
}
