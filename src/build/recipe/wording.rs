//! A finished recipe, and the words for it.

use num_bigint::BigInt;

use super::movers::{Mover, all_cells};
use super::ships::Ammunition;
use super::stage::ShipStage;
use crate::analysis::census::Census;
use crate::analysis::identify::{ObjectCount, label_of, objects_or_nothing};
use crate::analysis::names;
use crate::base::text::{counted, grouped};
use crate::cells::Rect;
use crate::format::{Document, apgcode};
use crate::moment::Moment;
use crate::shape::{self, Extent, TwoStateRule};

/// A stage on its own starts this many generations before its meeting.
const LEAD: i64 = 8;
/// The cells round the product that stay in view when a recipe is too large to show whole.
const MARGIN: u8 = 24;

/// A recipe that has been run.
#[derive(Clone)]
pub struct Synthesis {
    /// The cells in generation 0, with the summary as a comment.
    pub document: Document,
    pub summary: String,
    /// The apgcode of the ship that it is made of.
    pub ship: String,
    pub stages: Vec<StageReport>,
    /// The area that is worth watching: all of a short recipe, or else the surroundings of what it makes.
    pub site: Rect,
}

/// One stage of a finished recipe.
#[derive(Clone)]
pub struct StageReport {
    pub ships: usize,
    /// The first generation at which its ships are not as they would be alone.
    pub meets_at: u64,
    pub done_at: u64,
    /// What the stage leaves, without the finished objects of other stages.
    pub objects: Vec<ObjectCount>,
    /// The stage alone, a little before its meeting, and what it leaves.
    pub ends: [Moment; 2],
}

/// Counts the objects that some things consist of.
pub fn objects_of<'a>(things: impl IntoIterator<Item = &'a Mover>, census: &mut Census) -> Vec<ObjectCount> {
    let ash = |thing: &Mover| census.groups_of_repeating(&thing.cells_at(0), thing.orbit().period());
    let ashes = Vec::from_iter(things.into_iter().map(ash));
    ObjectCount::tallied(ashes.iter().flat_map(|ash| ash.codes()), &census.rule.to_rule())
}

/// Names some things. A formation such as a traffic light gets its own name, and a lone object without one its class.
fn in_words(things: &[Mover], census: &mut Census) -> String {
    let (rule, objects) = (census.rule, objects_of(things, census));
    let code = things.first().filter(|_| things.len() == 1).map(|only| apgcode::of(only.orbit(), &rule));
    match code.as_deref().map(|code| (code, names::of(code, &rule.to_rule()))) {
        Some((_, Some(name))) => names::with_article(name),
        Some((code, None)) if objects.iter().all(|it| it.apgcode == code) => {
            format!("the {} {code}", label_of(code, None))
        }
        _ => objects_or_nothing(&objects),
    }
}

impl StageReport {
    fn of(stage: &ShipStage, rule: &TwoStateRule, census: &mut Census) -> Self {
        let moment = |cells: Vec<_>| Moment {
            rule: rule.to_rule(),
            ..shape::to_cells(
                &if cells.is_empty() { cells } else { shape::at_origin(&cells) },
                &Default::default(),
            )
            .into()
        };
        let start = all_cells(stage.ships.iter().chain(&stage.before), (stage.meets_at - LEAD) & !1);
        Self {
            ships: stage.ships.len(),
            meets_at: (stage.meets_at + 1).min(stage.done_at) as u64,
            done_at: stage.done_at as u64,
            objects: objects_of(&stage.after, census),
            ends: [start, all_cells(&stage.after, stage.end(rule))].map(moment),
        }
    }
}

impl Synthesis {
    /// Describes some stages, whose cells are measured from `origin`.
    pub(super) fn new(
        mut start: Moment,
        origin: &(BigInt, BigInt),
        stages: &[ShipStage],
        made: &[Mover],
        ammunition: &Ammunition,
    ) -> Self {
        start.cells = start.cells.translated(&origin.0, &origin.1);
        let (rule, mut census) = (&ammunition.rule, Census::new(ammunition.rule));
        let reports = Vec::from_iter(stages.iter().map(|stage| StageReport::of(stage, rule, &mut census)));
        let count = reports.iter().map(|stage| stage.ships).sum::<usize>();
        let (ships, product) = (counted(count, ammunition.noun()), in_words(made, &mut census));
        let deed = match stages[0].before.clone() {
            Some(before) => {
                format!("turn{} {} into", if count == 1 { "s" } else { "" }, in_words(&[before], &mut census))
            }
            None => "make".into(),
        };
        let in_stages =
            if stages.len() > 1 { format!(" in {} stages", grouped(stages.len())) } else { String::new() };
        let done_at = grouped(reports[reports.len() - 1].done_at);
        let summary = match stages[0].done_at {
            0 => format!("A {} is its own recipe.", ammunition.noun()),
            _ => format!("{ships} {deed} {product}{in_stages}, by generation {done_at}."),
        };
        let name = Some(crate::Error::excerpt(&format!("A recipe for {product}")));
        let product = Extent::of(&all_cells(made, stages[stages.len() - 1].done_at)).area_from(origin);
        let (near, whole) =
            (product.grown(&MARGIN.into()), product.hull(&start.cells.bounds().unwrap_or(product.clone())));
        let site = if whole.width > &near.width * 2u8 { near } else { whole.grown(&3u8.into()) };
        let document = Document { name, comments: vec![summary.clone()], ..Document::untitled(start) };
        Self { document, summary, ship: ammunition.code.clone(), stages: reports, site }
    }

    pub fn ships(&self) -> usize {
        self.stages.iter().map(|stage| stage.ships).sum()
    }

    pub fn done_at(&self) -> u64 {
        self.stages.last().map_or(0, |stage| stage.done_at)
    }
}
