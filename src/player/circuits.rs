//! Building as a task of the player: an oscillator or a gun of a period, or the rest of a loop.

use num_traits::ToPrimitive;

use super::tasks::{ANALYSIS, Task};
use super::wire::Message;
use super::{Player, Replies, setup};
use crate::analysis::job::Job;
use crate::base::count::parse_count;
use crate::build::closing::{ClosedLoop, close_loop};
use crate::build::{self, Construction};
use crate::format::Loaded;
use crate::{Error, Result};

/// The dead cells that a loop needs round it, for what its parts do while they work.
const ROOM: u8 = 8;

/// What is built to a period.
#[derive(Clone, Copy)]
pub enum PeriodicKind {
    Oscillator,
    Gun,
}

pub fn parse_period(text: &str) -> Result<u64> {
    let period = parse_count(text.trim()).map_err(|error| error.prefixed("the period"))?;
    Some(period.to_u64().unwrap_or(u64::MAX))
        .filter(|&period| period > 0)
        .ok_or_else(|| Error::invalid("a period is at least 1"))
}

impl Player {
    /// Starts to build a pattern, which then comes to the board as a paste does.
    pub(super) fn build_periodic(&mut self, kind: PeriodicKind, period: &str) -> Result<()> {
        let (period, settings) = (parse_period(period)?, self.bench.settings());
        let job = Job::new(async move |context| match kind {
            PeriodicKind::Oscillator => build::oscillator(&context, period, settings).await,
            PeriodicKind::Gun => build::gun(&context, period, settings).await,
        });
        self.start_task(Task::new(&ANALYSIS, "Building", job, |player, built: Result<Construction>| {
            let Construction { document, summary, .. } = built?;
            let replies = player.paste(Loaded { document, ..Loaded::default() })?;
            Ok([Message::notice(summary)].into_iter().chain(replies).collect())
        }));
        Ok(())
    }

    /// Starts to close the track that is nearest to the held piece, the cursor or the middle of the screen.
    pub(super) fn close_loop(&mut self, period: &str) -> Result<()> {
        let (period, settings, board) =
            (parse_period(period)?, self.bench.settings(), self.bench.round().now.clone());
        let held = self.editor.held.as_ref().map(|held| held.piece.centre());
        let (x, y) = held.or(self.editor.cursor.clone()).unwrap_or_else(|| self.view.camera().middle_cell());
        let (dx, dy) = board.topology.wrapping_shift(&x, &y);
        let (near, own_parts) = ((x + dx, y + dy), self.editor.snapper.own_parts.clone());
        let job = Job::new(async move |context| {
            close_loop(&context, &board, &near, &own_parts, period, settings).await
        });
        self.start_task(Task::new(&ANALYSIS, "Closing the loop", job, |player, closed| {
            player.put_loop(closed?)
        }));
        Ok(())
    }

    /// Puts a loop in place of its track, on an infinite plane if the board's edges would be in its way.
    fn put_loop(&mut self, ClosedLoop { built, rest, is_gun }: ClosedLoop) -> Replies {
        self.end_drafts();
        let (cells, mut text, grid) =
            (built.document.moment.cells, built.summary, self.bench.round().now.topology);
        let area = cells.bounds().unwrap_or_else(|| crate::cells::Rect::centred(1u8, 1u8));
        let room = area.grown(&ROOM.into());
        if !grid.is_plane() && (is_gun || !grid.area(room.clone()).encloses(&room)) {
            setup::make_infinite(&mut self.bench)?;
            text += " The board is now infinite, to give it room.";
        }
        self.editor.cancel(&mut self.bench)?;
        self.bench.edit(rest.union(&cells))?;
        self.spread_commits();
        self.view.widen_to(&room);
        Ok(vec![Message::notice(text)])
    }
}
