//! What the steps of identifying a pattern on the plane share.

use num_bigint::BigInt;

use crate::analysis::census::Census;
use crate::analysis::job::Meter;
use crate::moment::Moment;
use crate::rule::BitRule;
use crate::universe::Settings;

/// The widest gap within one object: enough for the shuttles of the classic oscillators.
pub const WIDEST_GAP: i32 = 20;

pub struct Inquiry<'a> {
    pub meter: &'a Meter,
    pub start: &'a Moment,
    /// Its rule.
    pub bits: BitRule,
    pub settings: Settings,
    pub census: Census,
    /// Cells are listed from here.
    pub origin: (BigInt, BigInt),
    /// The population of each generation from the start, or the most that fits.
    pub populations: Vec<u64>,
}
