//! What the user says about the machine: its memory and its instruction set.

use anyhow::{Context, Result};

use crate::kernel::Vectors;

const LEAST_MEMORY: f64 = (1 << 20) as f64;

/// Reads a size such as `64M`, `1.5G` or `512 MiB` as bytes. Every unit is a power of 1,024.
pub fn parse_memory(text: &str) -> Result<usize, &'static str> {
    const EXPECTED: &str = "expected a size with its unit, such as 64M or 4G";
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').ok_or(EXPECTED)?);
    let (letter, ending) = unit.trim_start().split_at_checked(1).ok_or(EXPECTED)?;
    let power = "kmgt".find(letter).filter(|_| ["", "b", "ib"].contains(&ending)).ok_or(EXPECTED)?;
    let bytes = number.parse::<f64>().map_err(|_| EXPECTED)? * (1024u64 << (10 * power)) as f64;
    if bytes < LEAST_MEMORY {
        return Err("gol needs at least 1M");
    }
    // The cast saturates, and no allocation is larger than this anyway.
    Ok(bytes as isize as usize)
}

/// Returns the widest instruction set, unless `GOL_VECTORS` names another for a test or a timing.
pub fn vectors() -> Result<Vectors> {
    let Some(name) = std::env::var_os("GOL_VECTORS").filter(|name| !name.is_empty()) else {
        return Ok(Vectors::default());
    };
    let available = Vectors::available();
    available.iter().copied().find(|vectors| name == vectors.name()).with_context(|| {
        let names: Vec<_> = available.iter().map(|vectors| vectors.name()).collect();
        format!("GOL_VECTORS is {name:?}, but this processor offers {}", names.join(", "))
    })
}

#[cfg(test)]
mod tests {
    use super::parse_memory;

    #[test]
    fn a_size_has_many_spellings() {
        for text in ["512M", "512mb", " 512 MiB", "0.5G", "524288K"] {
            assert_eq!(parse_memory(text), Ok(512 << 20), "{text}");
        }
        assert_eq!(parse_memory("99999999999999T"), Ok(isize::MAX as usize));
    }

    #[test]
    fn other_text_is_not_a_size() {
        for text in ["", "64", "M", "-1G", "1e9", "64X", "64MM", "1.2.3G", "1,5G", "4é"] {
            assert!(parse_memory(text).unwrap_err().contains("64M"), "{text}");
        }
        assert!(parse_memory("1023K").unwrap_err().contains("at least"));
    }
}
