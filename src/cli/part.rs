//! Reading a part, which is `PATTERN[:STEP]...[@X,Y]`, as `gol compose`, `gol diff` and `gol collide` take it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use num_bigint::{BigInt, BigUint};

use super::input::InputOptions;
use crate::base::count::{parse_count, parse_signed_count};
use crate::format::is_pattern_text;
use crate::placement::Placement;
use crate::work::machine::usual_memory;
use crate::{Error, Pattern, Rule, Transform, library, storage};

pub const SYNTAX: &str = "\
A part is PATTERN[:STEP]...[@X,Y]. The steps apply in order:
  rot90, rot180, rot270    Turn it clockwise
  flipx, flipy             Swap left for right, or top for bottom
  +N                       Advance it N generations
  -N                       Take an oscillator or a spaceship back N generations
Then @X,Y puts the top-left corner of its live cells there. x grows to the right and y downward.
PATTERN is a file, a name from `gol patterns`, an apgcode, or RLE in single quotes.";

/// The options that say how to read every part of a command.
#[derive(clap::Args)]
pub struct PartOptions {
    /// The rule, such as B36/S23 or HighLife, or a .rule file [default: each pattern's own, or Life]
    #[arg(long)]
    rule: Option<String>,

    #[command(flatten)]
    pub input: InputOptions,
}

/// One `:STEP` of a part.
#[derive(Debug, PartialEq)]
enum PartStep {
    Turn(Transform),
    Advance(BigUint),
    Rewind(BigUint),
}

/// A part, split into its pattern, its steps and its place.
#[derive(Debug, PartialEq)]
struct ParsedPart {
    pattern: PathBuf,
    steps: Vec<PartStep>,
    corner: Option<[BigInt; 2]>,
}

impl PartOptions {
    /// Returns the rule that was given, for a command that works on the plane.
    pub fn rule_on_plane(&self) -> Result<Option<Rule>> {
        let Some(text) = &self.rule else { return Ok(None) };
        let chosen = storage::rules::choose(text, &self.input.rule_sources(usual_memory()))?;
        ensure!(chosen.grid.is_none(), "this search is on the infinite plane, so its rule takes no grid");
        Ok(Some(chosen.rule))
    }

    /// Loads the argument of `--want`, for which `nothing` is an empty pattern.
    pub fn build_wanted(&self, argument: &OsStr) -> Result<Pattern> {
        match argument.eq_ignore_ascii_case("nothing") {
            true => Ok(Pattern::default()),
            false => self.build(argument, &title("--want", argument)),
        }
    }

    /// Loads a part's pattern, applies its steps and places it. `title` names the part in notes and errors.
    pub fn build(&self, argument: &OsStr, title: &str) -> Result<Pattern> {
        let sources = self.input.rule_sources(usual_memory());
        let chosen = self.rule.as_deref().map(|rule| storage::rules::choose(rule, &sources)).transpose()?;
        let input = self.input.with_remark_prefix(format!("{title}: "));
        let build = || -> Result<Pattern> {
            let ParsedPart { pattern, steps, corner } = ParsedPart::parse(argument)?;
            let mut loaded =
                input.load(&pattern, usual_memory(), chosen.as_ref().map(|chosen| &chosen.rule))?;
            loaded.take_remarks();
            let mut pattern = Pattern::placed(loaded, Placement::of_rule(chosen))?;
            input.remark("warning", pattern.warnings());
            for step in steps {
                pattern = match step {
                    PartStep::Turn(transform) => pattern.transform(transform)?,
                    PartStep::Advance(generations) => pattern.advance(generations)?,
                    PartStep::Rewind(generations) => pattern.rewind(generations)?,
                };
                input.remark("warning", pattern.warnings());
            }
            Ok(corner.map(|[x, y]| pattern.move_to(x, y)).transpose()?.unwrap_or(pattern))
        };
        build().with_context(|| title.to_owned())
    }
}

/// Names an argument in a message.
pub fn title(role: impl std::fmt::Display, argument: &OsStr) -> String {
    format!("{role} ({})", Error::excerpt(&argument.to_string_lossy()))
}

impl ParsedPart {
    /// Splits an argument from the right, since a path, a link, a soup's name and the header of RLE may all hold a `:`
    /// or an `@`.
    fn parse(argument: &OsStr) -> Result<Self> {
        let mut part = Self { pattern: argument.into(), steps: Vec::new(), corner: None };
        let Some(mut rest) = argument.to_str() else { return Ok(part) };
        let is_file = |text: &str| Path::new(text).exists() && !Path::new(text).is_dir();
        let is_whole =
            |text: &str| is_file(text) || library::after_scheme(text).is_some_and(has_no_separator);
        if !is_file(rest)
            && let Some((before, place)) = rest.rsplit_once('@')
            && let Ok(corner) = parse_corner(place)
        {
            (rest, part.corner) = (before, Some(corner));
        }
        while !is_whole(rest)
            && let Some((before, step)) = rest.rsplit_once(':')
            && let Ok(step) = parse_step(step)
        {
            rest = before;
            part.steps.insert(0, step);
        }
        // A malformed step or place is an error here, or it would pass for part of a missing file's name, of another
        // soup's name or of a remark after RLE.
        let is_pattern = |text: &str| {
            let is_name =
                has_no_separator(text) && !text.contains(['/', '\\', '\n', '#', '=']) && text.len() > 1;
            let is_scheme =
                ["soup", "text", "http", "https", "file"].contains(&text) || text.starts_with("soup-");
            is_whole(text) || text.ends_with('!') || is_name && !is_scheme
        };
        let is_ended = |(at, _): &(usize, &str)| is_pattern(&rest[..*at]);
        if !is_whole(rest)
            && let Some((at, _)) = rest.match_indices([':', '@']).find(is_ended)
            && !(is_pattern_text(rest) && rest[at..].contains('\n'))
        {
            return Err(suffix_error(&rest[at..]));
        }
        if rest.is_empty() {
            bail!("a part begins with its pattern, as in eater:rot90@40,26");
        }
        Ok(Self { pattern: rest.into(), ..part })
    }
}

fn has_no_separator(text: &str) -> bool {
    !text.contains([':', '@'])
}

/// Says what is wrong with the steps and the place in a text that begins with `:` or `@`.
fn suffix_error(ending: &str) -> anyhow::Error {
    let (steps, place) = ending.split_once('@').map_or((ending, None), |(steps, place)| (steps, Some(place)));
    let wrong_step = steps.split(':').skip(1).find_map(|step| parse_step(step).err());
    let wrong_place = || parse_corner(place?.split([':', '@']).next()?).err();
    wrong_step.or_else(wrong_place).unwrap_or_else(|| anyhow!("@X,Y comes once, after the steps"))
}

fn parse_step(text: &str) -> Result<PartStep> {
    let shown = Error::excerpt(text);
    let count = |count: &str| parse_count(count).with_context(|| format!("the step `{shown}`"));
    match text.split_at_checked(1) {
        Some(("+", generations)) => count(generations).map(PartStep::Advance),
        Some(("-", generations)) => count(generations).map(PartStep::Rewind),
        _ => text.parse().map(PartStep::Turn).map_err(|_| {
            anyhow!(
                "`{shown}` is not a step: choose rot90, rot180, rot270, flipx, flipy, +N to advance \
                 or -N to go back"
            )
        }),
    }
}

fn parse_corner(text: &str) -> Result<[BigInt; 2]> {
    let corner =
        text.split_once(',').and_then(|(x, y)| Some([parse_signed_count(x)?, parse_signed_count(y)?]));
    corner.with_context(|| format!("`@{}` is not a place, such as @40,26 or @-9,3", Error::excerpt(text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_keeps_its_own_colons() {
        let header = "x = 3, y = 1, rule = B3/S23:T9,9\n3o!";
        let link = "https://example.org/#gol1=abc";
        for pattern in [
            "eater",
            "soup:rot90",
            "text:flipx",
            "soup-D2_+1:rot90",
            "3o!",
            header,
            link,
            "C:\\guns\\a.rle",
            "-",
            "/me@home/a.rle",
        ] {
            let steps = vec![PartStep::Turn(Transform::FlipX), PartStep::Advance(1000u16.into())];
            let whole = ParsedPart { pattern: pattern.into(), steps, corner: Some([(-9).into(), 3.into()]) };
            assert_eq!(ParsedPart::parse(format!("{pattern}:flipx:+1e3@-9,3").as_ref()).unwrap(), whole);
            assert_eq!(ParsedPart::parse(pattern.as_ref()).unwrap().pattern, whole.pattern);
        }
    }

    #[test]
    fn a_slip_is_named() {
        for (ending, named) in [
            (":rot45", "`rot45` is not a step"),
            (":rot-90", "`rot-90` is not a step"),
            (":rot45:flipx@1,2", "`rot45` is not a step"),
            (":2", "`2` is not a step"),
            (":+x", "the step `+x`"),
            ("@4", "`@4` is not a place"),
            (":flipx@1,000,2", "`@1,000,2` is not a place"),
            ("@1,2:flipx", "after the steps"),
            ("@1,2@3,4", "once"),
        ] {
            for pattern in
                ["eater", "soup:demo0", "soup-D8_1:demo0", "3o!", "x = 3, y = 1, rule = B3/S23:T9,9\n3o!"]
            {
                let error = ParsedPart::parse(format!("{pattern}{ending}").as_ref()).unwrap_err().to_string();
                assert!(error.contains(named), "{pattern}{ending}: {error}");
            }
        }
    }
}
