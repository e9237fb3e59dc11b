//! A hash of [`Cells`] that does not depend on how their tree is aligned.
//!
//! Cell (x, y) counts as X^x * Y^y modulo a prime, and a set as the sum of its cells. Moving a square multiplies its
//! sum by a constant, so each node is summed once wherever it lies. Plane k of the states is added times Z^(k+1).

use std::sync::OnceLock;

use num_bigint::BigInt;
use num_traits::{Euclid, ToPrimitive};

use super::{Cells, LEAF_LEVEL, Memo, Node};

const PRIME: u64 = (1 << 61) - 1;
const BASES: [u64; 2] = [0x0b5a_d4ec_eda1_ce2b, 0x1c69_b3f7_4ac4_ae35];
const PLANE_BASE: u64 = 0x1374_f0ad_92c5_6e81;

fn reduce(value: u128) -> u64 {
    let folded = (value & u128::from(PRIME)) + (value >> 61);
    let folded = (folded as u64 & PRIME) + (folded >> 61) as u64;
    if folded >= PRIME { folded - PRIME } else { folded }
}

fn multiply(a: u64, b: u64) -> u64 {
    reduce(u128::from(a) * u128::from(b))
}

fn power(base: u64, exponent: u64) -> u64 {
    (0..u64::BITS - exponent.leading_zeros()).rev().fold(1, |result, bit| {
        multiply(multiply(result, result), if exponent >> bit & 1 == 1 { base } else { 1 })
    })
}

/// Returns a table of the sum for each value of each of a leaf's 32 bytes.
fn byte_sums() -> &'static [[u64; 256]] {
    static SUMS: OnceLock<Vec<[u64; 256]>> = OnceLock::new();
    let sums_for = |byte: u64| {
        let mut sums = [0; 256];
        for bit in 0..8 {
            let cell = multiply(power(BASES[0], byte % 2 * 8 + bit), power(BASES[1], byte / 2));
            (0..1 << bit).for_each(|lower| sums[1 << bit | lower] = (sums[lower] + cell) % PRIME);
        }
        sums
    };
    SUMS.get_or_init(|| (0..32).map(sums_for).collect())
}

/// Sums the cells of a node, measured from its corner. `moves` holds, for each level, the factors for a move of that
/// level's side along x and y.
fn sum(node: &Node, level: u32, moves: &[[u64; 2]], memo: &mut Memo<u64>) -> u64 {
    if node.is_empty() {
        return 0;
    }
    if level == LEAF_LEVEL {
        let bytes = node.rows().iter().flat_map(|row| row.to_le_bytes());
        return reduce(bytes.zip(byte_sums()).map(|(byte, sums)| u128::from(sums[usize::from(byte)])).sum());
    }
    memo.recall(node, |memo| {
        let [nw, ne, sw, se] = node.children().each_ref().map(|child| sum(child, level - 1, moves, memo));
        let [right, down] = moves[level as usize - 1];
        (nw + multiply(ne, right) + multiply(sw + multiply(se, right), down)) % PRIME
    })
}

impl Cells {
    /// Returns a hash that is equal for sets with cells in the same places and states, and almost surely differs
    /// otherwise.
    pub fn fingerprint(&self) -> u64 {
        let doubled = |factors: &[u64; 2]| Some(factors.map(|factor| multiply(factor, factor)));
        let moves: Vec<_> = std::iter::successors(Some(BASES), doubled).take(self.level as usize).collect();
        let offset =
            |base, by: &BigInt| power(base, by.rem_euclid(&(PRIME - 1).into()).to_u64().unwrap_or(0));
        let origin = multiply(offset(BASES[0], &self.x), offset(BASES[1], &self.y));
        let add = |higher: u64, tree: &Node| {
            (multiply(higher, PLANE_BASE) + sum(tree, self.level, &moves, &mut Memo::default())) % PRIME
        };
        multiply(self.planes.iter().rev().chain([&self.root]).fold(0, add), origin)
    }
}
