//! The strings, arrays and other values of JSON or source code, each with its key.

use super::pairs::PairColumns;
use super::tokens::{Tokens, is_in_word, unquoted};
use crate::Result;
use crate::base::sorting;
use crate::format::{TextLine, apgcode};
use crate::work::allowance::Allowance;

/// The most brackets within which a value is sought.
const DEPTH: usize = 64;

/// A value in JSON or source code, with its key and its place.
pub struct CodeEntry {
    /// The key or the variable that the value is given to, in small letters.
    pub key: String,
    pub line: usize,
    /// The brackets around the value, outermost first, each by a number of its own.
    pub brackets: Vec<usize>,
    pub value: EntryValue,
}

/// A value in JSON or source code, in as much detail as is needed to find a board.
pub enum EntryValue {
    Text(String),
    /// An array of bare words, with a comma after each.
    Words(String),
    /// An array of arrays, objects or strings, as a numbered line of fields for each. Objects get a header.
    Rows(Vec<OwnedLine>),
    /// An array that began with a row of digits and went wrong on this line.
    Broken(usize),
    Other,
}

/// A line of fields that was made from an item of an array, with the number of the line on which the item ends.
pub struct OwnedLine {
    pub number: usize,
    pub text: String,
}

/// An item of an array, as fields with a comma after each.
#[derive(Default)]
struct ArrayItem<'a> {
    /// The keys of an object, in alphabetical order.
    keys: String,
    /// The values, in the order of any keys.
    values: String,
    /// The bracket or semicolon that ends the item.
    end: &'a str,
}

/// All the entries that were found in a text.
pub struct CodeEntries {
    pub all: Vec<CodeEntry>,
    /// The number of tokens that are in no array of rows. All comments together count as one.
    pub other_tokens: usize,
    pub is_unclosed: bool,
    /// The memory that is left while the entries are held.
    pub memory: Allowance,
}

/// Whether a string may hold a pattern. A word such as "O" or "10" is seldom meant as one.
pub fn may_be_pattern(text: &str) -> bool {
    text.contains(['$', '\n']) || apgcode::is_code(text)
}

pub fn scan(lines: &[TextLine], mut memory: Allowance) -> Result<CodeEntries> {
    let (mut tokens, mut all, mut brackets) = (Tokens::new(lines), Vec::new(), Vec::new());
    let (mut key, mut previous, mut other_tokens) = (String::new(), "", 0);
    while let Some(token) = tokens.next().filter(|_| brackets.len() <= DEPTH) {
        let (line, around, mut ahead) = (tokens.rest.number, brackets.len(), tokens.clone());
        other_tokens += 1;
        let value = match token {
            ":" | "=" => {
                key = unquoted(previous).to_lowercase();
                continue;
            }
            "[" | "{" | "(" => array(&mut ahead, token, &mut memory)?,
            _ if token.starts_with(['"', '\'']) => EntryValue::Text(unquoted(token).into()),
            _ => EntryValue::Other,
        };
        match (token, &value) {
            (_, EntryValue::Rows(_) | EntryValue::Words(_)) => tokens = ahead,
            ("[" | "{" | "(", _) => brackets.push(other_tokens),
            ("]" | "}" | ")", _) => drop(brackets.pop()),
            _ if is_in_word(token.as_bytes()[0]) || token.len() > 1 => previous = token,
            _ => {}
        }
        // The key of `cells = np.array([...])` belongs to the array.
        let is_call =
            matches!(value, EntryValue::Other) && (token == "(" || tokens.rest.text.starts_with('('));
        let is_wanted = match &value {
            EntryValue::Text(text) => !key.is_empty() || may_be_pattern(text),
            EntryValue::Rows(_) | EntryValue::Broken(_) => true,
            _ => !key.is_empty() && !is_call && !["null", "None"].contains(&token),
        };
        let key = if is_call { key.clone() } else { std::mem::take(&mut key) };
        if is_wanted {
            memory = memory.less(2 * size_of::<CodeEntry>() + 8 * around + 2 * token.len())?;
            let brackets = brackets.iter().take(around).copied().collect();
            all.push(CodeEntry { key, line, brackets, value });
        }
    }
    let other_tokens = other_tokens + usize::from(tokens.has_comments);
    Ok(CodeEntries { all, other_tokens, is_unclosed: !brackets.is_empty(), memory })
}

/// Reads what follows an opening bracket, and takes the memory of any rows from `memory`.
fn array(tokens: &mut Tokens, bracket: &str, memory: &mut Allowance) -> Result<EntryValue> {
    let (mut rows, mut left) = (Vec::new(), *memory);
    // Bare words are a list, or in MATLAB and Julia rows that are parted by semicolons.
    let is_flat = is_in_word(tokens.clone().next().unwrap_or(" ").as_bytes()[0]);
    let is_closed = loop {
        let item = match if is_flat { Some("[") } else { tokens.next() } {
            Some(",") => continue,
            Some("]" | "}" | ")") => break true,
            Some("[" | "{" | "(") => fields(tokens).filter(|item| !is_flat || item.keys.is_empty()),
            Some(text)
                if text.len() > 1 && !is_in_word(text.as_bytes()[0]) && !may_be_pattern(&unquoted(text)) =>
            {
                Some(ArrayItem { values: unquoted(text).into(), ..ArrayItem::default() })
            }
            _ => None,
        };
        let Some(ArrayItem { keys, values, end }) = item else { break false };
        let (number, is_last) = (tokens.rest.number, is_flat && end != ";");
        if is_last && rows.is_empty() {
            return Ok(EntryValue::Words(values));
        } else if rows.is_empty() && !keys.is_empty() {
            let Some(_) = PairColumns::in_header(&TextLine { number, text: &keys }) else { break false };
            rows.push(OwnedLine { number, text: keys });
        }
        left = left.less(values.len() + 2 * size_of::<OwnedLine>())?;
        rows.extend((!is_flat || !values.is_empty()).then_some(OwnedLine { number, text: values }));
        if is_last {
            break bracket == "[";
        }
    };
    let is_digits =
        |row: &OwnedLine| row.text.len() > 2 && row.text.bytes().all(|byte| b"0123456789.,".contains(&byte));
    Ok(match rows.len() {
        // A call of a function with one array is no table.
        0 | 1 if bracket == "(" => EntryValue::Other,
        1.. if is_closed => {
            *memory = left;
            EntryValue::Rows(rows)
        }
        _ if rows.first().is_some_and(is_digits) => EntryValue::Broken(tokens.rest.number),
        _ => EntryValue::Other,
    })
}

/// Reads an item of an array, up to a closing bracket or a semicolon.
fn fields<'a>(tokens: &mut Tokens<'a>) -> Option<ArrayItem<'a>> {
    let (mut fields, mut key) = (Vec::<(Option<&str>, &str)>::new(), None);
    loop {
        match tokens.next()? {
            "," => {}
            ":" | "=" => key = Some(fields.pop()?.1),
            end @ ("]" | "}" | ")" | ";") => {
                sorting::sort_by_key(&mut fields, |field| field.0);
                let add = |all: String, word| all + &unquoted(word) + ",";
                let keys = fields.iter().filter_map(|field| field.0).fold(String::new(), add);
                let values = fields.iter().map(|field| field.1).fold(String::new(), add);
                return Some(ArrayItem { keys, values, end });
            }
            word if word.len() > 1 || is_in_word(word.as_bytes()[0]) => fields.push((key.take(), word)),
            _ => return None,
        }
    }
}
