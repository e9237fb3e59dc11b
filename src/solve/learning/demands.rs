//! What a question demands beyond the rule, as clauses.

use super::learner::Learner;
use crate::solve::network::{DEAD, Literal, Network, PairDemand};

/// Demands what the network's tests do. Those that only keep out copies are left out.
pub fn demand_tests(learner: &mut Learner, network: &Network) {
    for test in network.tests.iter().filter(|test| test.demand == PairDemand::SomeDiffer) {
        let mut differs = |&[a, b]: &[u32; 2]| {
            if a == DEAD || b == DEAD {
                return Literal::new(a.max(b), true);
            }
            let helper = learner.add_helper();
            for value in [false, true] {
                learner.demand(&[!helper, Literal::new(a, value), Literal::new(b, value)]);
            }
            helper
        };
        let mut clause: Vec<Literal> = test.pairs.iter().map(&mut differs).collect();
        clause.sort_unstable();
        clause.dedup();
        learner.demand(&clause);
    }
}

/// An upper bound on the memory that [`count`] takes.
pub fn count_bytes(literals: usize, most: usize) -> usize {
    literals * (100 * most + 150 * (most + 1).ilog2() as usize)
}

/// Counts the true literals of a list, in a tree of partial sums. Returns literals that are forced once at least 1, 2
/// and so on are true, up to `most`.
///
/// Neighbours in the list are summed first, so what is learnt of one region's count serves whatever lies elsewhere.
pub fn count(learner: &mut Learner, literals: &[Literal], most: usize) -> Vec<Literal> {
    if literals.len() <= 1 {
        return literals.to_vec();
    }
    let (left, right) = literals.split_at(literals.len() / 2);
    let (left, right) = (count(learner, left, most), count(learner, right, most));
    let sums: Vec<Literal> = (0..most.min(left.len() + right.len())).map(|_| learner.add_helper()).collect();
    let fewer_than = |counts: &[Literal], number: usize| number.checked_sub(1).map(|index| !counts[index]);
    for a in 0..=left.len() {
        for b in (0..=right.len()).filter(|b| (1..=sums.len()).contains(&(a + b))) {
            let mut clause =
                Vec::from_iter([fewer_than(&left, a), fewer_than(&right, b)].into_iter().flatten());
            clause.dedup();
            clause.push(sums[a + b - 1]);
            learner.demand(&clause);
        }
    }
    sums
}
