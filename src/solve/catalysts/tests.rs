//! The search for catalysts against brute force, which tries every arrangement on lists of cells.

use std::collections::BTreeSet;

use super::*;
use crate::analysis::job::complete;
use crate::kernel::Vectors;
use crate::universe::Settings;
use crate::work::control::Control;
use crate::{Rule, library};

fn moment(name: &str, rule: &str) -> Moment {
    let document =
        library::document(name).or_else(|_| crate::format::read(name.as_bytes()).map(|it| it.document));
    Moment { rule: rule.parse::<Rule>().unwrap(), ..document.unwrap().moment }
}

fn question(pattern: &str, kinds: &[&str], rule: &str, limits: CatalystLimits) -> Arc<CatalystQuestion> {
    let kinds = Vec::from_iter(kinds.iter().map(|kind| moment(kind, rule)));
    CatalystQuestion::new(&moment(pattern, rule), &kinds, None, limits).unwrap()
}

/// Lists the cells of the catalysts in each result.
fn searched(question: &Arc<CatalystQuestion>, vectors: Vectors) -> Vec<Vec<Point>> {
    let mut worker =
        CatalystWorker::new(question.clone(), Settings { vectors, ..Settings::default() }).unwrap();
    let (mut finds, control) = (Vec::new(), Control::default());
    for opening in question.openings() {
        complete(&control, async |context| worker.work(context, &opening, &control, &mut finds).await)
            .unwrap();
    }
    let mut all = Vec::from_iter(finds.iter().map(|find| question.cells_of(find.watch.catalysts())));
    all.sort();
    all.dedup();
    all
}

/// A catalyst in a place, with the cells of its zone and its recovery.
struct Placed(Vec<Point>, BTreeSet<Point>, u32);

/// Whether some catalysts are each touched in time, recover, and leave the pattern changed.
fn works(question: &CatalystQuestion, catalysts: &[&Placed]) -> bool {
    let CatalystQuestion { rule, pattern, limits, .. } = question;
    let with = |cells: &[Point], more: &[Point]| shape::joined(&[cells.into(), more.into()]);
    let is_whole =
        |cells: &[Point], Placed(own, zone, _): &Placed| cells.iter().filter(|it| zone.contains(it)).eq(own);
    let all = shape::joined(&Vec::from_iter(catalysts.iter().map(|it| it.0.clone())));
    let (mut cells, mut alone) = (with(pattern, &all), pattern.clone());
    if rule.step(&all, 0) != all || !catalysts.iter().all(|it| is_whole(&cells, it)) {
        return false;
    }
    let (mut is_touched, mut gone, mut held) = (vec![false; catalysts.len()], vec![0; catalysts.len()], 0);
    for generation in 0.. {
        let next = rule.step(&cells, 0);
        held += 1;
        for (number, catalyst @ Placed(own, _, recovery)) in catalysts.iter().copied().enumerate() {
            let without = || Vec::from_iter(cells.iter().filter(|it| !own.contains(it)).copied());
            if !is_touched[number]
                && (next != with(&rule.step(&without(), 0), own) || !is_whole(&next, catalyst))
            {
                (is_touched[number], held) = (true, held.min(1));
            }
            gone[number] = if is_whole(&next, catalyst) { 0 } else { gone[number] + 1 };
            held = if gone[number] > 0 { 0 } else { held };
            if gone[number] > *recovery || !is_touched[number] && generation >= limits.touched_by {
                return false;
            }
        }
        (cells, alone) = (next, rule.step(&alone, 0));
        if is_touched.iter().all(|&it| it) && cells == with(&alone, &all) {
            held = 0;
            if generation >= limits.touched_by {
                return false;
            }
        }
        if held >= limits.hold && is_touched.iter().all(|&it| it) {
            break;
        }
    }
    true
}

fn brute_force(question: &CatalystQuestion) -> Vec<Vec<Point>> {
    let mut places = Vec::new();
    for (shape, corner) in
        question.shapes.all.iter().flat_map(|it| Window::AREA.points().map(move |at| (it, at)))
    {
        let cells = Vec::from_iter(shape.cells.iter().map(|&cell| cell + corner));
        let zone = BTreeSet::from_iter(cells.iter().flat_map(|cell| cell.square()));
        if cells.iter().all(|&it| question.area.contains(it))
            && !question.pattern.iter().any(|it| zone.contains(it))
        {
            places.push(Placed(cells, zone, shape.recovery));
        }
    }
    let (mut found, mut chosen) = (Vec::new(), Vec::from_iter((0..places.len()).map(|number| vec![number])));
    for _ in 0..question.limits.count {
        let sets = chosen.iter().map(|numbers| Vec::from_iter(numbers.iter().map(|&number| &places[number])));
        let cells = |set: Vec<&Placed>| shape::joined(&Vec::from_iter(set.iter().map(|it| it.0.clone())));
        found.extend(sets.filter(|set| works(question, set)).map(cells));
        let more = |set: &Vec<usize>| {
            Vec::from_iter((set[set.len() - 1] + 1..places.len()).map(|it| [&set[..], &[it]].concat()))
        };
        chosen =
            chosen.iter().filter(|set| set.len() < question.limits.count as usize).flat_map(more).collect();
    }
    found.sort();
    found
}

#[test]
fn the_search_finds_just_what_brute_force_does() {
    for (pattern, kinds, rule, count, side, touched_by) in [
        ("herschel", &["block", "eater", "boat", "beehive", "tub"][..], "Life", 1, 40, 60),
        ("glider", &["eater", "snake"], "Life", 1, 24, 30),
        ("pi-heptomino", &["block", "eater"], "Life", 2, 13, 20),
        ("herschel", &["block", "boat"], "Life", 2, 14, 25),
        ("r-pentomino", &["block"], "Life", 2, 20, 30),
        ("b-heptomino", &["block"], "Life", 3, 12, 20),
        ("r-pentomino", &["block", "beehive"], "B36/S23", 2, 14, 20),
        ("herschel", &["block", "eater"], "B3/S2-i34q", 1, 24, 30),
    ] {
        let limits = CatalystLimits {
            count,
            recovery: vec![14],
            hold: 6,
            touched_by,
            size: Some([side; 2]),
            ..Default::default()
        };
        let question = question(pattern, kinds, rule, limits);
        let (found, expected) = (searched(&question, Vectors::default()), brute_force(&question));
        assert!(
            !expected.is_empty() && found == expected,
            "{pattern} in {rule}: {} and {}",
            found.len(),
            expected.len()
        );
    }
}

#[test]
fn every_instruction_set_finds_the_same() {
    let question =
        question("herschel", &[], "Life", CatalystLimits { count: 2, touched_by: 25, ..Default::default() });
    let widest = searched(&question, Vectors::default());
    assert!(widest.len() > 50);
    for vectors in Vectors::available() {
        assert!(searched(&question, vectors) == widest, "{}", vectors.name());
    }
}

#[test]
fn giving_up_on_wrecked_eaters_loses_no_pair() {
    let limits = |count| CatalystLimits { count, recovery: vec![30], touched_by: 16, ..Default::default() };
    let [pairs, triples] =
        [2, 3].map(|count| searched(&question("herschel", &[], "Life", limits(count)), Vectors::default()));
    assert!(pairs.len() > 20 && triples.len() > pairs.len());
    assert!(pairs.iter().all(|pair| triples.binary_search(pair).is_ok()));
}
