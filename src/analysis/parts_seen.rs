//! The built-in parts that a pattern is made of, for Identify.

use num_bigint::BigInt;
use serde::Serialize;

use super::circuit_map::IslandWatch;
use super::job::JobContext;
use super::names;
use crate::Result;
use crate::base::sorting;
use crate::base::text::{decimal, grouped, joined};
use crate::cells::{Cells, Rect, Transform};
use crate::circuit::{IslandLog, PlacedPart, Pose};
use crate::moment::Moment;
use crate::shape::{self, Extent};
use crate::universe::Settings;

/// The fewest cells of any part that is looked for.
const SMALLEST_PART: u64 = 11;
/// In a circuit, at least one cell in this many belongs to a piece of a part that is at rest.
const FAINTEST_CIRCUIT: usize = 16;

/// One part of a circuit, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PartPlace {
    /// The part's name, such as "Snark".
    pub name: String,
    /// What `gol patterns` calls the part, if it is built in.
    pub id: Option<&'static str>,
    /// The part's first live column.
    #[serde(serialize_with = "decimal")]
    pub x: BigInt,
    /// The part's first live row.
    #[serde(serialize_with = "decimal")]
    pub y: BigInt,
    /// The number of columns that the part's live cells span.
    pub width: u64,
    /// The number of rows that the part's live cells span.
    pub height: u64,
    /// How the part's own pattern is turned.
    #[serde(serialize_with = "decimal")]
    pub transform: Transform,
    /// The box round each group of the part's cells that touch.
    #[serde(skip)]
    pub(crate) islands: Vec<Rect>,
    #[serde(skip)]
    pub(crate) population: u64,
    /// The part's pose, measured from the corner that `x` and `y` give.
    #[serde(skip)]
    pub(crate) pose: Pose,
}

impl PartPlace {
    /// Places a part whose pose counts from an origin.
    pub(crate) fn of(placed: &PlacedPart, (x, y): &(BigInt, BigInt)) -> Self {
        let at_origin = placed.part.at(Pose { at: [0, 0], ..placed.pose });
        let origin = (x + placed.pose.at[0], y + placed.pose.at[1]);
        let area = |cells: &Vec<_>| Extent::of(cells).area_from(&origin);
        let cells = at_origin.points_at(0);
        let (Rect { x, y, .. }, size) = (area(&cells), Extent::of(&cells).size());
        let (name, id, islands) = (
            placed.part.name().into(),
            placed.part.id(),
            shape::clusters(&cells, 1).iter().map(area).collect(),
        );
        Self {
            name,
            id,
            x,
            y,
            width: size.x as u64,
            height: size.y as u64,
            transform: placed.pose.turn,
            population: cells.len() as u64,
            pose: at_origin.pose.then(Pose::moving(Extent::of(&cells).first).inverse()),
            islands,
        }
    }

    pub(crate) fn area(&self) -> Rect {
        Rect::new(self.x.clone(), self.y.clone(), self.width, self.height)
    }

    /// Whether an object with this box is a piece of the part.
    pub(crate) fn includes(&self, object: &Rect) -> bool {
        self.area().encloses(object) && self.islands.iter().any(|island| object.encloses(island))
    }
}

/// Lists the built-in parts in a pattern, from the top down.
pub async fn parts_in(context: &JobContext, start: &Moment, settings: Settings) -> Result<Vec<PartPlace>> {
    let (origin, population) = (start.cells.corner(), start.cells.root().population());
    let watch =
        (population >= SMALLEST_PART).then(|| IslandWatch::new(start, &origin, settings)).transpose()?;
    let (Some(mut watch), mut log) = (watch.flatten(), IslandLog::new(&[])) else { return Ok(Vec::new()) };
    for generation in 0..watch.length {
        let Some(islands) = watch.next(context).await? else { break };
        let known =
            Vec::from_iter(islands.iter().filter(|island| log.note(island, generation)).map(Vec::len));
        // Only what looks like a circuit is followed further, to see the pieces that a signal has displaced for now.
        if generation == 0
            && (known.len() < 2
                || FAINTEST_CIRCUIT * known.iter().sum::<usize>() < islands.iter().map(Vec::len).sum())
        {
            break;
        }
    }
    let is_on_board = |part: &PartPlace| {
        start.topology.holds(&Cells::from_coordinates([(0, 0)]).translated(&part.x, &part.y))
    };
    Ok(log.parts().iter().map(|part| PartPlace::of(part, &origin)).filter(is_on_board).collect())
}

/// Counts parts by their names, as a phrase such as "3 Snarks and a duplicator".
pub fn parts_in_words<'a>(parts: impl Iterator<Item = &'a str>) -> String {
    joined(counted_parts(parts))
}

/// Counts parts by their names, the commonest first.
pub fn counted_parts<'a>(parts: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut counts = Vec::<(&str, usize)>::new();
    for name in parts {
        match counts.iter_mut().find(|(known, _)| *known == name) {
            Some((_, count)) => *count += 1,
            None => counts.push((name, 1)),
        }
    }
    sorting::sort_by_key(&mut counts, |&(_, count)| usize::MAX - count);
    let in_words = |(name, count): (&str, usize)| {
        let noun = names::of_part(name);
        if count == 1 {
            names::with_article(&noun)
        } else {
            format!("{} {}", grouped(count), names::plural(&noun))
        }
    };
    counts.into_iter().map(in_words).collect()
}
