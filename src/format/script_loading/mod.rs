//! Finds the script of a file that is being read, and carries out its commands that make cells. Those are then taken
//! out, so that they never act twice.

mod making;
mod snippet;
#[cfg(test)]
mod tests;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::script::words::{CLOSE, OPEN};
use super::text::{TextLine, split_tag};
use super::{Loaded, ReadOptions, rle, script};
use crate::Result;
use crate::base::text::printable;

/// Whether a text may hold a script. Most files are spared any closer look.
pub(super) fn is_possible_in(text: &str) -> bool {
    memchr::memmem::find(text.as_bytes(), OPEN.as_bytes()).is_some()
}

/// Returns what a comment line says, without its mark.
fn comment_in(line: &str) -> Option<&str> {
    let line = line.trim();
    let untagged = |remark| match split_tag(remark) {
        ("" | "C" | "c" | "D" | "O", text) => text,
        _ => remark,
    };
    line.strip_prefix('#').map(untagged).or_else(|| line.strip_prefix('!').map(str::trim_start))
}

/// Whether a line gives the pattern's name, position or rule, and so is no part of any script.
fn is_field(line: &TextLine) -> bool {
    ["#N ", "!Name:", "#CXRLE", "#P ", "#R ", "#r "]
        .iter()
        .any(|tag| line.text.trim_ascii_start().starts_with(tag))
}

/// Returns the offset of the `[[` that begins a script in one of these lines. A command must follow it, so that a
/// matrix is not taken for a script.
fn opening_in(lines: &[TextLine]) -> Option<usize> {
    let text = lines[0].text;
    text.match_indices(OPEN).map(|(at, _)| at).find(|&at| {
        let (before, after) = (&text[..at], &text[at + OPEN.len()..]);
        let later = lines[1..].iter().take(2).map(|line| comment_in(line.text).unwrap_or(line.text));
        let first = [after].into_iter().chain(later).find_map(|text| text.split_whitespace().next());
        let is_command = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_uppercase())
                && word.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit())
        };
        (before.is_empty() || before.ends_with([' ', '\t', '!']))
            && (after.is_empty() || after.starts_with([' ', '\t']))
            && first
                .is_some_and(|word| is_command(word) || word.starts_with('"') && comment_in(text).is_some())
    })
}

/// Returns, for each line of a passage, the offset from which it is script, if any of it is.
pub(super) fn starts_in(lines: &[TextLine]) -> Vec<Option<usize>> {
    let is_left_open =
        |text: &str| text.split_whitespace().rfind(|word| [OPEN, CLOSE].contains(word)) != Some(CLOSE);
    let (mut starts, mut may_close) = (vec![None; lines.len()], true);
    let mut at = 0;
    while at < lines.len() {
        starts[at] = opening_in(&lines[at..]).filter(|_| !is_field(&lines[at]));
        if let Some(start) = starts[at].filter(|_| may_close)
            && is_left_open(&lines[at].text[start..])
        {
            // A script that is never closed ends with its line, and so takes no cells with it.
            let length =
                lines[at + 1..].iter().position(|line| line.text.contains(CLOSE) && !is_left_open(line.text));
            may_close = length.is_some();
            let length = length.map_or(0, |last| last + 1);
            starts[at + 1..][..length].fill(Some(0));
            at += length;
        }
        at += 1;
    }
    starts
}

/// Returns the lines of a passage's scripts, each as the text of a comment. Those that are no comments are taken out of
/// the passage, where a reader would trip over them.
fn take_from<'a>(passage: &mut Vec<TextLine<'a>>) -> Vec<TextLine<'a>> {
    let (mut script, mut starts) = (Vec::new(), starts_in(passage).into_iter());
    // In RLE, a `!` at the start of a line ends the cells. Elsewhere it begins a comment.
    let is_runs = |line: &TextLine| comment_in(line.text).is_none() && line.text.contains('$');
    let is_rle =
        rle::has_header(passage) || passage.iter().any(|line| is_runs(line) && rle::begins_runs(line));
    passage.retain_mut(|line| {
        let Some(start) = starts.next().flatten().filter(|_| !is_field(line)) else { return true };
        if let Some(text) =
            comment_in(line.text).filter(|_| !(is_rle && line.text.trim_start().starts_with('!')))
        {
            script.push(TextLine { text, ..*line });
            return true;
        }
        script.push(TextLine { text: line.text[start..].trim(), ..*line });
        line.text = &line.text[..start];
        !line.is_blank()
    });
    passage.drain(..passage.iter().take_while(|line| line.is_blank()).count());
    script.retain(|line| !line.is_blank());
    script
}

/// The scripts of a text.
#[derive(Default)]
pub(super) struct TakenScripts<'a> {
    /// The script of each passage.
    by_passage: Vec<Vec<TextLine<'a>>>,
    /// The scripts that were passages by themselves, which go with whichever pattern the text has.
    lone: Vec<TextLine<'a>>,
}

impl<'a> TakenScripts<'a> {
    /// Takes the scripts out of some passages, and drops those that were nothing else.
    pub fn from_passages(passages: &mut Vec<Vec<TextLine<'a>>>) -> Self {
        let mut taken = Self::default();
        passages.retain_mut(|passage| {
            let script = take_from(passage);
            if passage.is_empty() {
                taken.lone.extend(script)
            } else {
                taken.by_passage.push(script)
            }
            !passage.is_empty()
        });
        taken
    }

    /// Gives a pattern the script of its passage, and any lone ones.
    pub fn apply(&self, place: Option<usize>, reading: ReadOptions, mut loaded: Loaded) -> Result<Loaded> {
        let mut others = self.by_passage.iter().enumerate().filter(|(at, _)| Some(*at) != place);
        if let Some(other) = others.find_map(|(_, script)| script.first()) {
            loaded.leave_out_text(other.number);
        }
        let own = place.and_then(|place| self.by_passage.get(place)).map_or(&[][..], Vec::as_slice);
        let script = [own, &self.lone].concat();
        // The comments are what is run, since they are what a save writes.
        let has_script =
            !script.is_empty() || loaded.document.comments.iter().any(|comment| comment.contains(OPEN));
        if has_script { run(&script, reading, &mut loaded).map(|()| loaded) } else { Ok(loaded) }
    }

    /// Reads a text that is nothing but scripts, if it has any.
    pub fn read_alone(&self, reading: ReadOptions) -> Option<Result<Loaded>> {
        let first = self.lone.first()?;
        Some(match self.lone.iter().flat_map(|line| line.text.split_whitespace()).any(making::is_source) {
            true => self.apply(None, reading, Loaded::default()),
            false => Err(first.fault("there is a script, but no cells")),
        })
    }
}

/// Gives a pattern that has just been read the script that came with it, and makes the cells that this asks for.
fn run(script: &[TextLine], reading: ReadOptions, loaded: &mut Loaded) -> Result<()> {
    let texts = Vec::from_iter(script.iter().map(|line| printable(line.text)));
    let comments = &mut loaded.document.comments;
    let known = hashbrown::HashSet::<&str>::from_iter(texts.iter().map(|text| text.trim()));
    let is_script = |comment: &String| known.contains(comment.trim());
    if comments.iter().filter(|comment| is_script(comment)).count() != texts.len() {
        comments.retain(|comment| !is_script(comment));
        comments.extend(texts.iter().cloned());
    }

    // LifeViewer counts from the corner of the RLE, unless the file gives a position. Only its camera counts from the
    // middle of the RLE.
    let corner = loaded.header_box.as_ref().map(|header| [header.x.clone(), header.y.clone()]);
    let written = loaded.document.moment.cells.bounds().map(|live| match &corner {
        Some([x, y]) => [live.right() - x, live.bottom() - y],
        None => [live.width.into(), live.height.into()],
    });
    let origin = corner.filter(|_| !loaded.positioned).unwrap_or_default();
    let origin = making::make_cells(script, origin, reading, loaded)?;
    let made = loaded.document.moment.cells.bounds().map(|live| [live.width.into(), live.height.into()]);
    let half =
        |size: &Option<[BigInt; 2]>, axis: usize| size.as_ref().map_or(BigInt::ZERO, |size| &size[axis] / 2);
    let camera = [0, 1].map(|axis| &origin[axis] + half(&written, axis) - half(&made, axis));
    let as_floats = |offset: [BigInt; 2]| offset.map(|part| part.to_f64().unwrap_or(0.0));
    script::move_places(&mut loaded.document.comments, as_floats(origin), as_floats(camera));
    Ok(())
}
