//! The parts of Life's circuits, and the signals that pass through them.
//!
//! A [`Signal`] is a glider or a Herschel with a [`Pose`], which is a turn, a place and a time. A [`Part`] is some
//! cells with one signal that goes in and any that come out. To join two parts is therefore to compose poses, and
//! takes no running. Whether the result works is always settled by running it, as a [`Feed`].

mod catalogue;
mod clearance;
mod declaration;
mod feed;
mod part;
mod pose;
mod reading;
mod sighting;
mod signal;
#[cfg(test)]
mod tests;

pub use catalogue::{built_in, built_in_parts};
pub use clearance::{Clearance, Leg};
pub use declaration::declaration;
pub use feed::Feed;
pub use part::{Part, PlacedPart};
pub use pose::{Offset, Pose, points};
pub use reading::declared;
pub use sighting::{IslandLog, whole_part};
pub use signal::{Signal, SignalKind, SignalWay};

use crate::rule::BitRule;
use crate::shape::TwoStateRule;

/// The only rule that has gliders and Herschels as they are known here.
static LIFE: std::sync::LazyLock<TwoStateRule> =
    std::sync::LazyLock::new(|| TwoStateRule::new(BitRule::LIFE));
