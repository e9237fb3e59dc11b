//! Reads rule files that stand by themselves: a `.rule`, or an older `.table`, `.tree` or `.colors`.

use std::path::Path;

use super::{name_of_file, text};
use crate::Result;
use crate::rule::{RULE_EXTENSIONS, RuleFile};
use crate::work::allowance::Allowance;

/// Whether a file's name is that of a rule file.
pub fn is_named_like_one(file: &Path) -> bool {
    file.extension()
        .is_some_and(|extension| RULE_EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it)))
}

/// Reads a rule file. An older one holds no name, so its rule is called after its `file`.
pub fn read(bytes: &[u8], file: &Path, memory: Allowance) -> Result<RuleFile> {
    let memory = memory.for_making("the rule").less(bytes.len() + text::decoding_bytes(bytes))?;
    let text = text::decode(bytes)?;
    let (passages, memory) = text::passages(&text, memory)?;
    let lines = passages.iter().flatten().map(|line| (line.number, line.text));
    // Whatever a forum puts above the rule is skipped.
    let start = lines.clone().position(|(_, line)| RuleFile::begins_at(line.trim_start()));
    let name = name_of_file(file).filter(|_| start.is_none());
    let bare = name.and_then(|name| RuleFile::parse_bare(&name, lines.clone(), memory));
    bare.unwrap_or_else(|| RuleFile::parse(lines.skip(start.unwrap_or(0)), memory))
}
