//! The lists of the 5S project. Each line is a ship: its least population, its rule, dx, dy, its period and its RLE.

use super::{CollectionEntry, EntrySource};
use crate::format::rle::is_remark;
use crate::format::text::TextLine;

const FORM: &str = "a line of a ship list reads like 5, B3/S23, 1, 1, 4, bo$2bo$3o!";

/// Returns the entry of a line such as `5, B3/S23, 1, 1, 4, bo$2bo$3o!`, which is named after its speed.
fn ship(line: &TextLine) -> Option<CollectionEntry> {
    let (population, rest) = line.text.split_once(',')?;
    population.trim().parse::<u64>().ok()?;
    // The rule may hold commas of its own, so the fields after it are counted from the end.
    let &[runs, period, dy, dx, rule] = Vec::from_iter(rest.rsplitn(5, ',').map(str::trim)).as_slice() else {
        return None;
    };
    let is_sound = [period, dx, dy].iter().all(|number| number.parse::<i64>().is_ok())
        && rule.contains(|c: char| c.is_alphabetic() || c == '/')
        && runs.ends_with('!');
    is_sound.then(|| {
        let name = format!("({dx},{dy})c/{period}");
        let (title, header) = (format!("#N {name}"), format!("x = 0, y = 0, rule = {rule}"));
        let lines = [&title, &header, runs].map(|text| TextLine { text, ..*line });
        CollectionEntry::of_passages(&name, line.number, &[&lines])
    })
}

/// Returns an entry for each line of the passages that begin as a list does, if any does.
pub fn entries(passages: &[Vec<TextLine>]) -> Option<Vec<CollectionEntry>> {
    let mut entries = Vec::new();
    for passage in passages {
        let lines = passage.iter().filter(|line| !line.is_blank() && !is_remark(line));
        if lines.clone().next().and_then(ship).is_some() {
            let damaged = |line: &TextLine| CollectionEntry {
                name: crate::Error::excerpt(line.text),
                line: Some(line.number),
                source: EntrySource::Damaged(line.fault(FORM)),
            };
            entries.extend(lines.map(|line| ship(line).unwrap_or_else(|| damaged(line))));
        }
    }
    Some(entries).filter(|entries| !entries.is_empty())
}
