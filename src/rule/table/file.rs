//! A `.rule` file, cut into the sections that gol uses.

use super::SectionLine;
use crate::base::limits::RULE_FILE_BYTES;
use crate::base::text::printable;
use crate::work::allowance::Allowance;
use crate::{Error, Result};

const MARK: &str = "@RULE";

/// The extensions of the files that a rule may be in, in the order of looking. All but the first are Golly's older
/// files, each of which is one bare section.
pub const RULE_EXTENSIONS: [&str; 4] = ["rule", "colors", "table", "tree"];

/// The kinds of section in a rule file that gol uses.
#[derive(Clone, Copy, PartialEq)]
pub enum SectionKind {
    Table,
    Tree,
    Colours,
    Names,
}

impl SectionKind {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Table => "@TABLE",
            Self::Tree => "@TREE",
            Self::Colours => "@COLORS",
            Self::Names => "@NAMES",
        }
    }
}

/// One section of a rule file, without its comments and blank lines.
#[derive(Clone)]
pub struct RuleSection {
    pub kind: SectionKind,
    pub heading_line: usize,
    pub lines: Vec<SectionLine>,
}

/// A `.rule` file that has been cut into sections, but not yet made into a rule.
#[derive(Clone, Default)]
pub struct RuleFile {
    pub name: String,
    /// Where the file was read from, unless that is the pattern's own file.
    origin: Option<String>,
    sections: Vec<RuleSection>,
    /// The bytes that the lines of the sections take.
    bytes: usize,
}

/// Whether a line would come back whole through the reader of patterns. Every line must, since a rule is saved with its
/// patterns.
fn can_follow_a_pattern(line: &str) -> bool {
    let lower = line.to_ascii_lowercase();
    !line.contains(|c: char| c.is_control() && c != '\t' || matches!(c, '\u{a0}' | '\u{feff}' | '\u{200b}'))
        && !["```", "[code]", "[/code]"].iter().any(|mark| lower.contains(mark))
        && ![">", "~~~"].iter().any(|mark| line.starts_with(mark))
}

impl RuleFile {
    /// Whether a line is the `@RULE` line with which a rule file begins.
    pub fn begins_at(line: &str) -> bool {
        line.strip_prefix(MARK).is_some_and(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace))
    }

    /// Reads a rule file from its lines, each with its number.
    pub fn parse<'a>(lines: impl IntoIterator<Item = (usize, &'a str)>, memory: Allowance) -> Result<Self> {
        let mut lines =
            lines.into_iter().map(|(number, line)| (number, line.trim())).filter(|line| !line.1.is_empty());
        let (number, first) = lines.find(|(_, line)| !line.starts_with('#')).unwrap_or((1, ""));
        let name = Self::begins_at(first).then(|| first.split_whitespace().nth(1)).flatten();
        let name =
            name.ok_or_else(|| Error::invalid("a rule file begins with @RULE and a name").at_line(number))?;
        let is_too_long = name.len() > 200;
        if name.contains([':', '$', '!']) || name.ends_with(',') || printable(name) != name || is_too_long {
            let fault = "a rule's name has at most 200 letters, and no colon, $ or !, so that a pattern file can state it";
            return Err(Error::invalid(fault).at_line(number));
        }
        let (mut file, mut is_kept) = (Self { name: name.into(), ..Self::default() }, false);
        for (number, line) in lines {
            let text = line.split('#').next().unwrap_or_default().trim_end();
            if let Some(heading) = text.split_whitespace().next().filter(|word| word.starts_with('@')) {
                let all = [SectionKind::Table, SectionKind::Tree, SectionKind::Colours, SectionKind::Names];
                let kind = all.into_iter().find(|kind| kind.heading().eq_ignore_ascii_case(heading));
                let section = |kind| RuleSection { kind, heading_line: number, lines: Vec::new() };
                file.sections.extend(kind.map(section));
                is_kept = kind.is_some();
            } else if let Some(section) = file.sections.last_mut().filter(|_| is_kept && !text.is_empty()) {
                if !can_follow_a_pattern(text) {
                    let fault = "the line holds an invisible character, or a forum's mark for quotes or code";
                    return Err(Error::invalid(fault).at_line(number));
                }
                section.lines.push(SectionLine { number, text: text.into() });
            }
            file.bytes += if is_kept { text.len() + size_of::<SectionLine>() } else { 0 };
            memory.for_making("the rule").less(file.memory())?;
            if file.bytes > RULE_FILE_BYTES {
                let fault =
                    format!("the rule is too large: its lines take over {} MiB", RULE_FILE_BYTES >> 20);
                return Err(Error::limit(fault).at_line(number));
            }
        }
        Ok(file)
    }

    /// Reads one of the older files, which is a section without a heading and holds no name. Returns `None` if the
    /// lines do not begin as one does.
    pub fn parse_bare<'a>(
        name: &str,
        lines: impl Iterator<Item = (usize, &'a str)> + Clone,
        memory: Allowance,
    ) -> Option<Result<Self>> {
        let mut texts = lines.clone().map(|(_, line)| line.trim());
        let first = texts.find(|line| !line.is_empty() && !line.starts_with('#'))?;
        let kind = match first.split([':', '=', ' ']).next()? {
            "n_states" | "neighborhood" | "symmetries" => SectionKind::Table,
            "num_states" | "num_neighbors" | "num_nodes" => SectionKind::Tree,
            "color" | "gradient" => SectionKind::Colours,
            _ => return None,
        };
        let title = format!("{MARK} {}", name.replace(char::is_whitespace, "_"));
        let body = lines.map(|(number, line)| match line.split_once('=') {
            Some((_, numbers)) if kind == SectionKind::Colours && !line.starts_with('#') => (number, numbers),
            _ => (number, line),
        });
        Some(Self::parse([(1, title.as_str()), (1, kind.heading())].into_iter().chain(body), memory))
    }

    /// The memory that the file takes while it is made into a rule, with the copies of its text that the rule keeps.
    pub fn memory(&self) -> usize {
        3 * self.bytes
    }

    /// Counts the lines that are kept, the name and the headings included.
    pub fn line_count(&self) -> usize {
        1 + self.sections.iter().map(|section| 1 + section.lines.len()).sum::<usize>()
    }

    /// Returns the first section of one of these kinds.
    pub fn section(&self, kinds: &[SectionKind]) -> Option<&RuleSection> {
        self.sections.iter().find(|section| kinds.contains(&section.kind))
    }

    /// Returns the first table or tree. A file with neither only gives a rule its colours and the names of its states.
    pub fn definition(&self) -> Option<&RuleSection> {
        self.section(&[SectionKind::Table, SectionKind::Tree])
    }

    /// Notes where the file was read from, so that errors can name it.
    pub fn read_from(self, origin: String) -> Self {
        Self { origin: Some(origin), ..self }
    }

    /// Names the file in an error about it.
    pub fn name_in_error(&self, error: Error) -> Error {
        if let Some(origin) = &self.origin { error.caused_by_file(origin) } else { error }
    }
}
