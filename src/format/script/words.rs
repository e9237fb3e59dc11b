//! Cuts scripts into words, reads them in turn, and rewrites some of them in place.

use std::collections::BTreeMap;
use std::ops::Range;

pub const OPEN: &str = "[[";
pub const CLOSE: &str = "]]";

/// The commands that are followed by a word which looks like a command, as in `COLOR LABEL Red`.
const NAMING_COMMANDS: [&str; 4] = ["COLOR", "COLOUR", "LINEAR", "BEZIER"];

/// A bracket, a command, an argument or a whole quoted text.
#[derive(Clone, Copy)]
pub struct ScriptWord<'a> {
    /// The index of the word's line among those that were given.
    pub line: usize,
    start: usize,
    pub text: &'a str,
}

/// The words of all the scripts in some lines, with the place up to which they have been read.
pub struct ScriptReader<'a> {
    pub words: Vec<ScriptWord<'a>>,
    /// The index of the next word.
    pub at: usize,
}

/// Returns the length of the word that a text begins with. Within a script, a quoted text is one word.
fn word_length(text: &str, is_in_script: bool) -> usize {
    let mut is_escaped = true;
    let mut ends_quote = |c: char| {
        let ends = c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        ends
    };
    match is_in_script && text.starts_with('"') {
        true => text.find(&mut ends_quote).map_or(text.len(), |at| at + 1),
        false => text.find(char::is_whitespace).unwrap_or(text.len()),
    }
}

/// Reads a decimal or a fraction such as `-1/3`.
pub fn number_in(word: &str) -> Option<f64> {
    let (above, below) = word.split_once('/').unwrap_or((word, "1"));
    Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?).filter(|number| number.is_finite())
}

impl<'a> ScriptReader<'a> {
    pub fn new(lines: impl IntoIterator<Item = &'a str>) -> Self {
        let (mut words, mut is_in_script) = (Vec::new(), false);
        for (line, whole) in lines.into_iter().enumerate() {
            let mut rest = if is_in_script || whole.contains(OPEN) { whole.trim_start() } else { "" };
            while !rest.is_empty() {
                let (text, after) = rest.split_at(word_length(rest, is_in_script));
                is_in_script |= text == OPEN;
                words.extend(is_in_script.then(|| ScriptWord {
                    line,
                    start: whole.len() - rest.len(),
                    text,
                }));
                is_in_script &= text != CLOSE;
                rest = after.trim_start();
            }
        }
        Self { words, at: 0 }
    }

    pub fn of(comments: &'a [String]) -> Self {
        Self::new(comments.iter().map(String::as_str))
    }

    /// Takes the next word that may be a command. The arguments of a command that nobody reads come out too.
    pub fn command(&mut self) -> Option<&'a str> {
        let word = self.take(Some)?;
        if NAMING_COMMANDS.contains(&word) {
            self.word();
        }
        Some(word)
    }

    /// Takes the next word, unless the script ends there.
    pub fn word(&mut self) -> Option<&'a str> {
        self.take(|word| Some(word).filter(|word| *word != CLOSE))
    }

    /// Takes the next word, if `read` makes something of it.
    pub fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        read(self.words.get(self.at)?.text).inspect(|_| self.at += 1)
    }

    /// Takes the next word if it is this one, and says whether it was.
    pub fn skip(&mut self, wanted: &str) -> bool {
        self.take(|word| (word == wanted).then_some(())).is_some()
    }

    pub fn number(&mut self) -> Option<f64> {
        self.take(number_in)
    }

    pub fn numbers(&mut self) -> Vec<f64> {
        std::iter::from_fn(|| self.number()).collect()
    }

    pub fn pair(&mut self) -> Option<[f64; 2]> {
        Some([self.number()?, self.number()?])
    }
}

/// Changes to the words of some comments, by the words' indexes. An empty text takes its word out.
#[derive(Default)]
pub struct WordChanges(BTreeMap<usize, String>);

impl WordChanges {
    pub fn replace(&mut self, word: usize, text: String) {
        self.0.insert(word, text);
    }

    pub fn remove(&mut self, words: Range<usize>) {
        self.0.extend(words.map(|word| (word, String::new())));
    }

    /// Rewrites the comments. Brackets and lines that the changes leave empty go too.
    pub fn apply(mut self, comments: &mut Vec<String>) {
        if self.0.is_empty() {
            return;
        }
        let words = ScriptReader::of(comments).words;
        let kept =
            Vec::from_iter((0..words.len()).filter(|at| self.0.get(at).is_none_or(|it| !it.is_empty())));
        for pair in
            kept.windows(2).filter(|pair| [pair[0], pair[1]].map(|at| words[at].text) == [OPEN, CLOSE])
        {
            self.remove(pair[0]..pair[1] + 1);
        }
        // Each entry is the new text of a line so far, and the length of the old text that this stands for.
        let mut lines = BTreeMap::<usize, (String, usize)>::new();
        for (at, text) in self.0 {
            let ScriptWord { line, start, text: old } = words[at];
            let (written, done) = lines.entry(line).or_default();
            let between = &comments[line][*done..start];
            written.extend([if text.is_empty() { between.trim_end() } else { between }, &text]);
            *done = start + old.len();
        }
        let rewritten = std::mem::take(comments).into_iter().enumerate().filter_map(|(line, old)| {
            let Some((written, done)) = lines.remove(&line) else { return Some(old) };
            Some((written + &old[done..]).trim().to_owned()).filter(|text| !text.is_empty())
        });
        comments.extend(rewritten);
    }
}
