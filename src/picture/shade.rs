//! What each byte of a picture stands for.

use std::ops::RangeInclusive;

pub const DEAD: u8 = 0;
/// The shades of a trail, from just dead to nearly faded.
pub const TRAIL: RangeInclusive<u8> = 8..=31;
pub const ABOUT_TO_BE_BORN: u8 = 32;
pub const ABOUT_TO_DIE: u8 = 33;
/// A cell of a stamp that has not been put down.
pub const STAMP: u8 = 34;
/// The shades of a cell's age, from newborn to old.
pub const AGE: RangeInclusive<u8> = 64..=127;
/// The shades of live cells, from a pixel with a single one to a pixel that is full.
pub const ALIVE: RangeInclusive<u8> = 128..=255;
