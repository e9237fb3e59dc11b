//! The pictures of David Bell's dblife: rows with counts, such as `2.3O`, below a line such as `4k2h@!` that moves
//! their corner.

use super::rle::RleBody;
use super::states::StateNumbering;
use super::{FoundPattern, Loaded, ReadOptions, TextLine, plaintext};
use crate::Result;

pub fn read(lines: &[TextLine], reading: ReadOptions) -> Option<Result<FoundPattern>> {
    let is_drawn = |line: &TextLine| !line.is_blank() && plaintext::comment(line).is_none();
    let first = lines.iter().position(is_drawn)?;
    let corner = corner(&lines[first]);
    let start = first + usize::from(corner.is_some());
    let end = start + lines[start..].iter().take_while(|line| self::corner(line).is_none()).count();
    let rows = || lines[start..end].iter().filter(|line| is_drawn(line));
    let has_counts = || {
        first > 0
            && rows().all(is_row)
            && rows().any(|line| line.text.contains('O'))
            && rows().any(|line| line.text.contains(|c: char| c.is_ascii_digit()))
    };
    (corner.is_some() || has_counts()).then(|| {
        let mut body = RleBody::new(StateNumbering::of(&crate::rule::Rule::LIFE), reading.memory);
        let rows = lines[start..end].iter().filter(|line| plaintext::comment(line).is_none());
        for line in rows.skip_while(|line| line.is_blank()) {
            body.add(TextLine { text: &(line.text.replace(['O', '*'], "o") + "$"), ..*line })?;
        }
        let (x, y) = corner.unwrap_or_default();
        let mut loaded = Loaded::bare(body.finish()?.shifted([x, y]));
        for comment in lines[..end].iter().filter_map(plaintext::comment) {
            plaintext::add_comment(&mut loaded.document, comment);
        }
        Ok(FoundPattern::new(Loaded { positioned: corner.is_some(), ..loaded }, 0..end))
    })
}

fn is_row(line: &TextLine) -> bool {
    let is_run = |run: &str| {
        let count = run.strip_suffix(['.', 'O']);
        count.is_some_and(|count| !count.starts_with('0') && count.bytes().all(|byte| byte.is_ascii_digit()))
    };
    line.text.trim().split_inclusive(['.', 'O']).all(is_run)
}

/// Returns where a line of moves, which are those of the vi editor, puts the picture's corner.
fn corner(line: &TextLine) -> Option<(i64, i64)> {
    let moves = line.text.trim().strip_suffix("@!")?;
    moves.split_inclusive(['h', 'j', 'k', 'l']).try_fold((0i64, 0i64), |(x, y), step| {
        let (count, key) = step.split_at_checked(step.len() - 1)?;
        let count = i64::from(if count.is_empty() { 1 } else { count.parse::<u32>().ok()? });
        match key {
            "h" => Some((x - count, y)),
            "l" => Some((x + count, y)),
            "k" => Some((x, y - count)),
            "j" => Some((x, y + count)),
            _ => None,
        }
    })
}
