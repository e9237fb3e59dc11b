//! The most notable finds of a search, as a picture.

use anyhow::{Result, ensure};

use super::filter::FindFilter;
use crate::analysis::identify::label_of;
use crate::analysis::search::{SampledCount, SoupSearch};
use crate::base::text::{counted, grouped};
use crate::render::sheet::{PatternSheet, SheetTile};
use crate::shape::Point;
use crate::{format, library, shape};

/// The most finds that a sheet shows, and the most of them that grow while there are objects to show.
const MOST_FINDS: usize = 48;
const MOST_GROWTHS: usize = 12;

/// Lists the cells of an apgcode, a soup's name or a line of RLE.
fn cells_of(pattern: &str) -> Option<Vec<Point>> {
    let loaded =
        if pattern.ends_with('!') { format::read(pattern.as_bytes()) } else { library::load(pattern) };
    shape::list(&loaded.ok()?.document.moment.cells, &Default::default())
}

pub fn of(search: &SoupSearch, filter: &FindFilter) -> Result<PatternSheet> {
    let (record, plan) = (search.record(), &search.plan);
    let tile = |cells: Vec<Point>, heading: String, detail: &str, seen: &SampledCount| {
        let times = match seen.count {
            1 => "once".into(),
            2 => "twice".into(),
            count => format!("{} times", grouped(count)),
        };
        let sample = plan.spell_briefly(&seen.samples[0], seen.numbers.first().copied());
        SheetTile {
            pictures: vec![cells],
            heading,
            details: vec![detail.into(), format!("seen {times}"), sample],
        }
    };
    let growths = record.growth.iter().filter(|it| filter.has_growth(&it.growth));
    let objects = search.by_merit(record.objects.iter().filter(|object| filter.has_object(object)));
    let kinds = growths.clone().count() + objects.len();
    let wanted = if filter.is_given() { format!("that {}", filter.in_words()) } else { "to draw".into() };
    ensure!(kinds > 0, "the search has found nothing {wanted}");
    let mut tiles = Vec::new();
    for it in growths.rev().take(MOST_GROWTHS.max(MOST_FINDS.saturating_sub(objects.len()))) {
        let (growth, name) = (&it.growth, &it.growth.name);
        let shown = match search.source_of(growth)? {
            Some(cells) => Some((
                cells,
                growth.velocity.as_ref().map_or(name.clone(), |speed| format!("{name}, {speed}")),
            )),
            None => cells_of(&plan.spell(&it.seen.samples[0]))
                .map(|cells| (cells, format!("{name}, from this soup"))),
        };
        let code = growth.apgcode.as_deref().unwrap_or_default();
        tiles.extend(shown.map(|(cells, heading)| tile(cells, heading, code, &it.seen)));
    }
    let objects = objects.iter().filter_map(|it| {
        Some(tile(cells_of(&it.apgcode)?, label_of(&it.apgcode, it.name.as_deref()), &it.apgcode, &it.seen))
    });
    tiles.extend(objects.take(MOST_FINDS - tiles.len()));
    let best =
        if tiles.len() < kinds { format!("The most notable {} of ", tiles.len()) } else { String::new() };
    Ok(PatternSheet { title: format!("{best}{} of find in {plan}", counted(kinds, "kind")), tiles })
}
