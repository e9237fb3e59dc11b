//! The rarest objects of a search, as a picture.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::only::OnlyOption;
use super::results;
use crate::analysis::identify::label_of;
use crate::analysis::search::{ObjectEntry, SampledCount, SoupSearch};
use crate::base::text::{counted, grouped};
use crate::render::sheet::{PatternSheet, SheetTile};
use crate::{format, library, shape};

/// The most finds that a sheet shows.
const MOST_FINDS: usize = 48;

/// Reads the result of a search from a PATTERN argument. An argument that holds anything else is left unread.
pub fn search_in(path: &Path) -> Result<Option<SoupSearch>> {
    let is_result = |source: &mut dyn BufRead| source.fill_buf().is_ok_and(format::is_search_result);
    if path == Path::new("-") && is_result(&mut io::stdin().lock()) {
        let mut json = Vec::new();
        io::stdin().read_to_end(&mut json).context("cannot read standard input")?;
        return Ok(Some(SoupSearch::from_json(&json).context("standard input")?));
    }
    let is_in_file =
        path.is_file() && File::open(path).is_ok_and(|file| is_result(&mut BufReader::new(file)));
    Ok(is_in_file.then(|| results::load(path)).transpose()?)
}

pub fn of(search: &SoupSearch, only: &OnlyOption) -> Result<PatternSheet> {
    let (record, plan) = (search.record(), &search.plan);
    let tile = |pattern: &str, heading: String, detail: &str, seen: &SampledCount| {
        let loaded =
            if pattern.ends_with('!') { format::read(pattern.as_bytes()) } else { library::load(pattern) };
        let times = if seen.count == 1 { "once".into() } else { format!("{} times", grouped(seen.count)) };
        let sample = plan.spell_briefly(&seen.samples[0], seen.numbers.first().copied());
        Some(SheetTile {
            pictures: vec![shape::list(&loaded.ok()?.document.moment.cells, &Default::default())?],
            heading,
            details: vec![detail.into(), format!("seen {times}"), sample],
        })
    };
    let growths = record.growth.iter().filter(|it| only.has_growth(&it.growth));
    let mut objects: Vec<&ObjectEntry> =
        record.objects.iter().filter(|object| only.has_object(object)).collect();
    // A long search has hundreds that were seen once, and those that move or blink are the better finds.
    objects.sort_by_key(|it| (it.seen.count, !it.apgcode.starts_with("xq"), it.apgcode.starts_with("xs")));
    let kinds = growths.clone().count() + objects.len();
    ensure!(
        kinds > 0,
        "the search has found nothing {}",
        if only.is_given() { "that matches --only" } else { "to draw" }
    );
    let growths = growths.rev().map(|it| {
        let heading = format!("{}, from this soup", it.growth.name);
        tile(
            &plan.spell(&it.seen.samples[0]),
            heading,
            it.growth.velocity.as_deref().unwrap_or_default(),
            &it.seen,
        )
    });
    let objects = objects
        .iter()
        .map(|it| tile(&it.apgcode, label_of(&it.apgcode, it.name.as_deref()), &it.apgcode, &it.seen));
    let tiles: Vec<SheetTile> = growths.chain(objects).take(MOST_FINDS).flatten().collect();
    let rarest = if tiles.len() < kinds { format!("The rarest {} of ", tiles.len()) } else { String::new() };
    Ok(PatternSheet { title: format!("{rarest}{} of find in {plan}", counted(kinds, "kind")), tiles })
}
