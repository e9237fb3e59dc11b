//! Tests of the table and of the search, beneath what the commands show.

use std::sync::Arc;

use super::book::RecipeBook;
use super::movers::{Mover, all_cells, earlier_meeting};
use super::ships::{Ammunition, Shot};
use super::*;
use crate::cells::SplitMix64;
use crate::circuit::Pose;
use crate::format::apgcode;
use crate::rule::BitRule;

fn gliders() -> Arc<Ammunition> {
    Arc::new(Ammunition::of(TwoStateRule::new(BitRule::LIFE), &Default::default()).unwrap())
}

#[test]
fn the_table_is_read_whole_and_each_line_makes_its_object() {
    let mut book = RecipeBook::new(gliders(), String::new());
    book.learn_table();
    assert_eq!(book.to_table(), include_str!("table.tsv"));
    for (code, _) in book.costs().filter(|(code, _)| !code.is_empty()) {
        let made = book.stages(code).and_then(|mut stages| stages.pop()?.after);
        assert_eq!(made.map(|it| apgcode::of(it.orbit(), &book.ammunition.rule)).as_deref(), Some(code));
    }
}

#[test]
fn the_search_does_not_depend_on_the_threads() {
    let table = |threads| {
        let mut explorer = Explorer::for_table().unwrap();
        (0..8).for_each(|_| explorer.advance(threads).unwrap());
        explorer.book.to_table()
    };
    assert_eq!(table(1), table(3));
}

/// Ships can come from afar just if running them from far back brings them to where they are.
#[test]
fn tracing_back_agrees_with_running_from_far_away() {
    let (gliders, mut random, mut verdicts) = (gliders(), SplitMix64(1), [0; 2]);
    let (rule, mut below) = (gliders.rule, |bound: u64| (random.word() % bound) as i32);
    let blinker = Mover::new(apgcode::orbit("xp2_7", &rule).unwrap());
    for _ in 0..400 {
        let mut shot = || Shot {
            way: below(4) as usize,
            aim: Point { x: below(24), y: below(24) },
            arrival: below(4).into(),
        };
        let mut objects = Vec::from_iter([shot(), shot(), shot()].map(|shot| gliders.ship(shot)));
        objects.push(blinker.posed(Pose::moving(Point { x: 12, y: 12 })));
        let arrives =
            (-160..0).all(|at| rule.step(&all_cells(&objects, at), 0) == all_cells(&objects, at + 1));
        assert_eq!(earlier_meeting(&objects, 3, 0, &rule).is_none(), arrives);
        verdicts[usize::from(arrives)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}
