//! Long work that reads the board and leaves it as it is.
//!
//! A job runs a slice a tick while the board is paused, and shows as the status's task. Stop, a move through
//! time or a change to the board cancels it.

use std::time::Duration;

use super::wire::{Message, Task};
use crate::Result;

pub trait SideJob: Send {
    /// Does one slice, and gives the answer once there is one.
    fn work(&mut self, clock: &dyn Fn() -> Duration) -> Result<Option<Message>>;

    fn task(&self) -> Task;
}
