//! Grouping the results of a search for catalysts by their outcomes, and putting them into words and patterns.

use std::collections::{BTreeMap, BTreeSet};

use super::ending::{Aftermath, CatalystFind};
use super::watch::CatalystWatch;
use super::{CatalystQuestion, watch};
use crate::analysis::identify::{ObjectCount, objects_or_nothing};
use crate::base::sorting;
use crate::circuit::{self, Part, Pose, Signal};
use crate::format::Document;
use crate::moment::Moment;
use crate::rule::BitRule;
use crate::shape::{self, Extent, Point};

/// The results of a search so far.
#[derive(Default)]
pub struct FindList {
    by_outcome: BTreeMap<Aftermath, Vec<CatalystWatch>>,
    pub count: usize,
}

/// The arrangements that have one outcome, the simplest first.
pub struct FindsAlike {
    pub aftermath: Aftermath,
    pub arrangements: Vec<CatalystWatch>,
}

impl FindList {
    pub fn add(&mut self, CatalystFind { watch, aftermath }: CatalystFind) {
        self.by_outcome.entry(aftermath).or_default().push(watch);
        self.count += 1;
    }

    /// Lists the outcomes. First come those whose catalysts survive, and among them those that leave least behind.
    pub fn cleanest_first(self, question: &CatalystQuestion) -> Vec<FindsAlike> {
        let size = |it: &CatalystWatch| {
            (it.catalysts().len(), question.cells_of(it.catalysts()).len(), it.whole_from)
        };
        let alike = |(aftermath, mut arrangements): (Aftermath, Vec<CatalystWatch>)| {
            // Two catalysts that are first touched together may be found again as if they were touched apart.
            let mut seen = BTreeSet::new();
            arrangements.retain(|it| seen.insert(question.cells_of(it.catalysts())));
            arrangements.sort_by_cached_key(size);
            FindsAlike { aftermath, arrangements }
        };
        let mut outcomes = Vec::from_iter(self.by_outcome.into_iter().map(alike));
        sorting::sort_by_key(&mut outcomes, |FindsAlike { aftermath, arrangements }| {
            let objects = aftermath.objects.as_ref().map(|objects| objects.values().sum::<u64>());
            (
                objects.is_none(),
                !aftermath.survives,
                aftermath.debris,
                objects,
                arrangements[0].catalysts().len(),
            )
        });
        outcomes
    }
}

impl CatalystQuestion {
    pub(super) fn last_generation(&self) -> usize {
        (self.limits.touched_by + watch::LONGEST_AFTERMATH) as usize
    }

    /// Puts cells of the window in their places on the plane.
    pub fn moment_of(&self, cells: &[Point]) -> Moment {
        Moment { rule: self.rule.to_rule(), ..shape::to_cells(cells, &self.origin).into() }
    }

    /// Counts the objects that an outcome leaves besides its catalysts.
    pub fn objects_of(&self, aftermath: &Aftermath) -> Vec<ObjectCount> {
        let counts = aftermath.objects.iter().flatten().map(|(code, count)| (code.to_string(), *count));
        ObjectCount::ranked(counts.collect(), &self.rule.to_rule())
    }

    /// Says what an outcome leaves in the end, as a phrase.
    pub fn outcome_in_words(&self, aftermath: &Aftermath) -> String {
        let left = match aftermath.objects {
            Some(_) => objects_or_nothing(&self.objects_of(aftermath)),
            None => "something that does not settle".into(),
        };
        let lost =
            if aftermath.survives || aftermath.objects.is_none() { "" } else { "; a catalyst is lost later" };
        format!("{left}{lost}")
    }

    /// Counts the catalysts of an arrangement by their kinds.
    pub fn kinds_in(&self, arrangement: &CatalystWatch) -> Vec<ObjectCount> {
        let kinds =
            arrangement.catalysts().iter().map(|it| &self.shapes.kinds[self.shapes.all[it.spot.shape].kind]);
        ObjectCount::tallied(kinds.map(|kind| &kind.apgcode), &self.rule.to_rule())
    }

    /// Returns the catalysts of an arrangement alone, in their places.
    pub fn catalysts_of(&self, arrangement: &CatalystWatch) -> Moment {
        self.moment_of(&self.cells_of(arrangement.catalysts()))
    }

    /// Returns the pattern with the catalysts of an arrangement, and whether it is a part. If so, comments give its ports.
    pub fn document_of(&self, arrangement: &CatalystWatch, aftermath: &Aftermath) -> (Document, bool) {
        let own = self.cells_of(arrangement.catalysts());
        let all = shape::joined(&[own.clone(), self.pattern.clone()]);
        let part =
            self.part_of(&own, aftermath).map(|it| it.at(Pose::moving(Extent::of(&all).first).inverse()));
        let comments = part.iter().flat_map(circuit::declaration).collect();
        (Document { comments, ..Document::untitled(self.moment_of(&all)) }, part.is_some())
    }

    /// Makes a part of some catalysts, if they take a glider or a Herschel and leave nothing but signals.
    fn part_of(&self, own: &[Point], aftermath: &Aftermath) -> Option<Part> {
        let is_clean = self.rule.bits() == BitRule::LIFE && aftermath.survives && aftermath.debris == 0;
        let input = Signal::of(&self.pattern, 0).filter(|_| is_clean)?;
        let part = |outputs| {
            Part::new(String::new(), None, own, input, outputs, None).filter(|it| it.passage().is_some())
        };
        let outputs = match &aftermath.appearance {
            Some((generation, cells)) => vec![Signal::of(cells, i64::from(*generation))?],
            // The first glider out of a Herschel is the one that it lets go anyway, so the last is the main output.
            None => part(Vec::new())?.unmoved().spare_gliders().into_iter().rev().collect(),
        };
        part(outputs)
    }
}
