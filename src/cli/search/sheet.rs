//! The rarest objects of a search, as a picture.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::only::Only;
use super::results;
use crate::allowance::Allowance;
use crate::analysis::identify::label_of;
use crate::analysis::search::{Object, Search};
use crate::format::{self, apgcode};
use crate::render::sheet::{Sheet, Tile};
use crate::shape;
use crate::text::grouped;

const MOST_TILES: usize = 48;

/// The search that a PATTERN argument holds, if it holds one. Otherwise it is left unread.
pub fn search_in(path: &Path) -> Result<Option<Search>> {
    let is_result = |source: &mut dyn BufRead| source.fill_buf().is_ok_and(format::is_search_result);
    if path == Path::new("-") && is_result(&mut io::stdin().lock()) {
        let mut json = Vec::new();
        io::stdin().read_to_end(&mut json).context("cannot read standard input")?;
        return Ok(Some(Search::from_json(&json).context("standard input")?));
    }
    let is_in_file =
        path.is_file() && File::open(path).is_ok_and(|file| is_result(&mut BufReader::new(file)));
    Ok(is_in_file.then(|| results::load(path)).transpose()?)
}

pub fn of(search: &Search, only: &Only) -> Result<Sheet> {
    let record = search.record();
    let mut objects: Vec<&Object> = record.objects.iter().filter(|object| only.has_object(object)).collect();
    ensure!(!record.objects.is_empty(), "the search has found no object to draw");
    ensure!(!objects.is_empty(), "no object of the search matches --only");
    // A long search has hundreds that were seen once, and those that move or blink are the better finds.
    objects.sort_by_key(|object| {
        (object.seen.count, !object.apgcode.starts_with("xq"), object.apgcode.starts_with("xs"))
    });
    let tile = |object: &&Object| {
        let loaded = apgcode::parse(&object.apgcode, Allowance::default())?.ok()?;
        let seen = if object.seen.count == 1 {
            "once".into()
        } else {
            format!("{} times", grouped(object.seen.count))
        };
        let sample = &object.seen.samples[0];
        let sample = object
            .seen
            .numbers
            .first()
            .map_or_else(|| search.plan.spell(sample), |it| format!("given soup {it}"));
        Some(Tile {
            pictures: vec![shape::list(&loaded.document.moment.pattern, &Default::default())?],
            heading: label_of(&object.apgcode, object.name.as_deref()),
            details: vec![object.apgcode.clone(), format!("seen {seen}"), sample],
        })
    };
    let tiles: Vec<Tile> = objects.iter().take(MOST_TILES).filter_map(tile).collect();
    let title = format!(
        "The rarest {} of {} kinds of object in {}",
        tiles.len(),
        grouped(objects.len()),
        search.plan
    );
    Ok(Sheet { title, tiles })
}
