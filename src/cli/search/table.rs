//! The result of a search, for people.

use crate::analysis::search::{Count, Record, Search};
use crate::library::soup::MARK;
use crate::text::{grouped, printable};

/// An object gets sample soups if there is at most one for this many soups, or if the samples are all of them.
const RARE: u64 = 20;
/// One long code does not push every row's samples off the screen.
const WIDEST_COLUMN: usize = 28;

pub fn of(search: &Search, record: &Record) -> String {
    let total: u128 = record.objects.iter().map(|object| u128::from(object.seen.count)).sum();
    let mut lines = vec![format!("Search of {}", search.plan)];
    if !search.is_finished() {
        lines.push(format!("Unfinished: {} done", super::standing(search)));
    }
    lines.push(format!("Objects: {}, of {} kinds", grouped(total), grouped(record.objects.len())));
    for (label, soups) in [("keep growing", &record.growing), ("do not settle", &record.unsettled)] {
        let such_as = if soups.count > 0 { format!(", such as {}", samples(soups)) } else { String::new() };
        lines.push(format!("Soups that {label}: {}{such_as}", grouped(soups.count)));
    }
    let objects = record.objects.iter().map(|object| {
        let seen = &object.seen;
        let is_rare = seen.count <= (record.soups_done / RARE).max(seen.samples.len() as u64);
        let name = object.name.clone().unwrap_or_default();
        [
            grouped(seen.count),
            name,
            object.apgcode.clone(),
            if is_rare { samples(seen) } else { String::new() },
        ]
    });
    lines.extend(columns(["Count", "Name", "apgcode", "Sample soups"], objects.collect()));
    let lives = record.longest_lived.iter().map(|life| {
        let at =
            life.settles_at.as_ref().map_or_else(|| format!("about {}", grouped(&life.steady_from)), grouped);
        [at, format!("{MARK}{}", life.soup)]
    });
    lines.extend(columns(["Settles at", "Longest-lived soups"], lives.collect()));
    lines.iter().map(|line| printable(line.trim_end()) + "\n").collect()
}

fn samples(seen: &Count) -> String {
    seen.samples.iter().map(|soup| format!("{MARK}{soup}")).collect::<Vec<_>>().join(" ")
}

/// A blank line, then a table with numbers in its first column. Nothing, if there are no rows.
fn columns<const N: usize>(headings: [&str; N], mut rows: Vec<[String; N]>) -> Vec<String> {
    if rows.is_empty() {
        return Vec::new();
    }
    rows.insert(0, headings.map(String::from));
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].len()).filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0)
    });
    let line = |row: &[String; N]| {
        let rest = row.iter().zip(widths).skip(1).map(|(cell, width)| format!("  {cell:<width$}"));
        format!("{:>width$}{}", row[0], rest.collect::<String>(), width = widths[0])
    };
    [String::new()].into_iter().chain(rows.iter().map(line)).collect()
}
