//! A `.rule` file, cut into the sections that gol uses.

use super::Lines;
use crate::base::limits::RULE_FILE_BYTES;
use crate::base::text::printable;
use crate::work::allowance::Allowance;
use crate::{Error, Result};

const MARK: &str = "@RULE";

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Table,
    Tree,
    Colours,
    Names,
}

impl Section {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Table => "@TABLE",
            Self::Tree => "@TREE",
            Self::Colours => "@COLORS",
            Self::Names => "@NAMES",
        }
    }
}

#[derive(Clone, Default)]
pub struct RuleFile {
    pub name: String,
    /// Where it was read from, unless that is the pattern's own file.
    origin: Option<String>,
    /// Each with the number of its heading. They have no comments and no blank lines.
    sections: Vec<(Section, usize, Lines)>,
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
        if name.contains([':', '$', '!'])
            || name.ends_with(',')
            || printable(name) != name
            || name.len() > 200
        {
            let fault = "a rule's name has at most 200 letters, and no colon, $ or !, so that a pattern file can state it";
            return Err(Error::invalid(fault).at_line(number));
        }
        let (mut file, mut is_kept) = (Self { name: name.into(), ..Self::default() }, false);
        for (number, line) in lines {
            let text = line.split('#').next().unwrap_or_default().trim_end();
            if let Some(heading) = text.split_whitespace().next().filter(|word| word.starts_with('@')) {
                let all = [Section::Table, Section::Tree, Section::Colours, Section::Names];
                let section = all.into_iter().find(|section| section.heading().eq_ignore_ascii_case(heading));
                file.sections.extend(section.map(|section| (section, number, Lines::new())));
                is_kept = section.is_some();
            } else if let Some((_, _, lines)) =
                file.sections.last_mut().filter(|_| is_kept && !text.is_empty())
            {
                if !can_follow_a_pattern(text) {
                    let fault = "the line holds an invisible character, or a forum's mark for quotes or code";
                    return Err(Error::invalid(fault).at_line(number));
                }
                lines.push((number, text.into()));
            }
            file.bytes += if is_kept { text.len() + size_of::<(usize, String)>() } else { 0 };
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
        1 + self.sections.iter().map(|(.., lines)| 1 + lines.len()).sum::<usize>()
    }

    /// The first section of one of these kinds, with the number of its heading.
    pub fn section(&self, kinds: &[Section]) -> Option<&(Section, usize, Lines)> {
        self.sections.iter().find(|(section, ..)| kinds.contains(section))
    }

    /// The first table or tree. A file with neither only gives a rule its looks.
    pub fn definition(&self) -> Option<&(Section, usize, Lines)> {
        self.section(&[Section::Table, Section::Tree])
    }

    pub fn read_from(self, origin: String) -> Self {
        Self { origin: Some(origin), ..self }
    }

    /// Names the file in an error about it.
    pub fn blame(&self, error: Error) -> Error {
        self.origin.as_ref().map_or(error.clone(), |origin| error.caused_by_file(origin))
    }
}
