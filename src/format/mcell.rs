//! Mirek's Cellebration (`.mcl`): settings on `#` lines, and a dialect of RLE on the `#L` lines.

use num_bigint::BigInt;

use super::rle::RleBody;
use super::states::StateNumbering;
use super::text::{span_from_signature, strip_word};
use super::{FoundPattern, Loaded, ReadOptions, TextLine};
use crate::base::limits::GRID_SIDE;
use crate::base::text::printable;
use crate::cells::Cells;
use crate::rule::RuleString;
use crate::topology::Topology;
use crate::{Error, Result};

/// The games whose rules are spelled as Golly spells them.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];
/// The table of MCell's own LifeHistory. With more numbers after these, it has its marks in other states.
const HISTORICAL_LIFE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

pub fn is_signature(line: &TextLine) -> bool {
    strip_word(line.text.trim_ascii_start(), "#MCell").is_some()
}

/// Reads an MCell file. The signature may be anywhere: prose above it is skipped.
pub fn read(lines: &[TextLine], reading: ReadOptions) -> Option<Result<FoundPattern>> {
    let span = span_from_signature(lines, is_signature)?;
    Some(parse(&lines[span.start + 1..span.end], reading).map(|loaded| FoundPattern::new(loaded, span)))
}

/// Returns the rest of each line that has this tag.
fn tagged<'a>(lines: &'a [TextLine], tag: &'a str) -> impl Iterator<Item = TextLine<'a>> {
    lines.iter().filter_map(move |line| {
        let rest = strip_word(line.text.trim().strip_prefix('#')?, tag)?;
        (rest.is_empty() || rest.starts_with([' ', '\t'])).then(|| TextLine { text: rest.trim(), ..*line })
    })
}

fn parse(lines: &[TextLine], reading: ReadOptions) -> Result<Loaded> {
    let (mut stated, states) = rule(lines, reading)?;
    if let Some(stray) = lines.iter().find(|line| !line.is_blank() && !line.text.trim().starts_with('#')) {
        return Err(stray.fault("every line of an MCell file starts with '#', and its cells with '#L'"));
    }
    if stated.grid.is_none() {
        stated = RuleString::new(stated.rule, Some(board(lines)?))?;
    }
    let (body, topology) = (cells(lines, states, reading)?, stated.grid.unwrap_or_default());
    let colours = body.states.has_met_colour.then(|| {
        let (rule, states) = (&stated.rule, stated.rule.states());
        format!("{rule} has {states} states, so cells in higher ones are read as state 1, as in Golly")
    });
    let mut loaded = Loaded {
        notes: colours.into_iter().collect(),
        positioned: !topology.is_plane(),
        has_rule: tagged(lines, "RULE").chain(tagged(lines, "GOLLY")).next().is_some()
            || !topology.is_plane(),
        left_out: vec!["its settings for MCell".into()],
        ..Loaded::bare(placed(body.finish()?, topology))
    };
    loaded.set_rule(stated);
    loaded.document.comments.extend(tagged(lines, "D").map(|line| printable(line.text)));
    Ok(loaded)
}

/// Returns the file's rule, and what the numbers of its states stand for.
fn rule(lines: &[TextLine], reading: ReadOptions) -> Result<(RuleString, StateNumbering)> {
    let whole: String = tagged(lines, "RULE").map(|line| line.text).collect();
    let mut stated = tagged(lines, "RULE").next().map(|first| TextLine { text: &whole, ..first });
    let is_other = |game: &TextLine| !GAMES.iter().any(|known| known.eq_ignore_ascii_case(game.text));
    let mut renumbered: &[_] = &[];
    match (tagged(lines, "GOLLY").next(), tagged(lines, "GAME").find(is_other)) {
        (Some(line), _) => stated = Some(line),
        (None, Some(game)) if whole.starts_with(HISTORICAL_LIFE) => {
            stated = Some(TextLine { text: "LifeHistory", ..game });
            if whole.trim_end_matches(',').len() > HISTORICAL_LIFE.len() {
                renumbered = &[(3, 5), (5, 3), (8, 4)];
            }
        }
        (None, Some(game)) => {
            let (name, known) = (Error::excerpt(game.text), GAMES.join(", "));
            let message = format!("the MCell game {name} is not supported; only these are: {known}");
            return Err(Error::unsupported(message).at_line(game.number));
        }
        (None, None) => {}
    }
    let string = reading.rule(stated)?;
    let states = StateNumbering::in_mcell(&string.rule, renumbered);
    Ok((string, states))
}

fn board(lines: &[TextLine]) -> Result<Topology> {
    let Some(line) = tagged(lines, "BOARD").next() else { return Ok(Topology::PLANE) };
    let wraps = tagged(lines, "WRAP").any(|wrap| wrap.text == "1");
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side <= GRID_SIDE);
    let size = line.text.split_once(['x', 'X']).and_then(|(width, height)| side(width).zip(side(height)));
    let (width, height) = size.ok_or_else(|| {
        line.fault(format!("#BOARD needs a size such as 80x60, with sides up to {GRID_SIDE}"))
    })?;
    Ok(if wraps { Topology::torus(width, height) } else { Topology::walled(width, height) })
}

fn cells(lines: &[TextLine], states: StateNumbering, reading: ReadOptions) -> Result<RleBody> {
    let mut body = RleBody::new(states, reading.memory);
    let mut prefix: Option<(char, TextLine)> = None;
    let unexpected =
        |(symbol, line): (char, TextLine)| line.fault(format!("unexpected {symbol:?} in MCell data"));
    for line in tagged(lines, "L") {
        let as_rle = line.text.chars().map(|symbol| match (prefix.take(), symbol) {
            (_, 'A'..='X') | (None, '0'..='9' | '.' | '$' | '!' | ' ') => Ok(symbol),
            (Some(lone), _) => Err(unexpected(lone)),
            // RLE has `p` to `y` for these prefixes.
            (None, 'a'..='j') => {
                prefix = Some((symbol, line));
                Ok(char::from(symbol as u8 - b'a' + b'p'))
            }
            (None, _) => Err(unexpected((symbol, line))),
        });
        body.add(TextLine { text: &as_rle.collect::<Result<String>>()?, ..line })?;
    }
    prefix.map_or(Ok(body), |lone| Err(unexpected(lone)))
}

/// Centres the live cells on a board, leaving any odd cell of margin on the left and at the top.
fn placed(cells: Cells, board: Topology) -> Cells {
    let (Some(live), Some(width), Some(height)) = (cells.bounds(), board.width(), board.height()) else {
        return cells;
    };
    let margin = |side: u32, size| (BigInt::from(side) + 1u8 - BigInt::from(size)) >> 1u8;
    cells.moved_to(&(margin(width, live.width) + board.left()), &(margin(height, live.height) + board.top()))
}
