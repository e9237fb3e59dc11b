//! A `.rule` file, cut into the sections that gol uses.

use super::SectionLine;
use crate::base::limits::RULE_FILE_BYTES;
use crate::base::text::printable;
use crate::work::allowance::Allowance;
use crate::{Error, Result};

const MARK: &str = "@RULE";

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

#[derive(Clone, Default)]
pub struct RuleFile {
    pub name: String,
    /// Where it was read from, unless that is the pattern's own file.
    origin: Option<String>,
    sections: Vec<RuleSection>,
    /// The size of the lines in those sections.
    bytes: usize,
}

/// A rule is saved with its patterns, so each line must come back whole through their reader.
fn can_follow_a_pattern(line: &str) -> bool {
    let lower = line.to_ascii_lowercase();
    !line.contains(|c: char| c.is_control() && c != '\t' || matches!(c, '\u{a0}' | '\u{feff}' | '\u{200b}'))
        && !["```", "[code]", "[/code]"].iter().any(|mark| lower.contains(mark))
        && ![">", "~~~"].iter().any(|mark| line.starts_with(mark))
}

impl RuleFile {
    pub fn begins_at(line: &str) -> bool {
        line.strip_prefix(MARK).is_some_and(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace))
    }

    /// Takes numbered lines.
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
                file.sections.extend(kind.map(|kind| RuleSection {
                    kind,
                    heading_line: number,
                    lines: Vec::new(),
                }));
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

    /// The memory that the file takes while it is made into a rule, with the copies of its text that the rule keeps.
    pub fn memory(&self) -> usize {
        3 * self.bytes
    }

    /// The lines that are kept, with the name and the headings.
    pub fn line_count(&self) -> usize {
        1 + self.sections.iter().map(|section| 1 + section.lines.len()).sum::<usize>()
    }

    /// The first section of one of these kinds, with the number of its heading.
    pub fn section(&self, kinds: &[SectionKind]) -> Option<&RuleSection> {
        self.sections.iter().find(|section| kinds.contains(&section.kind))
    }

    /// The first table or tree. A file with neither only gives a rule its looks.
    pub fn definition(&self) -> Option<&RuleSection> {
        self.section(&[SectionKind::Table, SectionKind::Tree])
    }

    pub fn read_from(self, origin: String) -> Self {
        Self { origin: Some(origin), ..self }
    }

    /// Names the file in an error about it.
    pub fn blame(&self, error: Error) -> Error {
        if let Some(origin) = &self.origin { error.caused_by_file(origin) } else { error }
    }
}
