//! The commands that make cells. Those that act at generation 0 are carried out, and any other is refused.

use hashbrown::HashMap;
use num_bigint::BigInt;
use num_traits::ToPrimitive;
use sha2::{Digest, Sha256};

use super::snippet::{MODES, OR, Snippet};
use crate::base::limits::{LEAVES, SCRIPT_PASTES, SCRIPT_STEPS};
use crate::base::text::grouped;
use crate::cells::{Cells, Rect, TREE_BYTES_PER_LEAF, Transform};
use crate::format::rle::RleBody;
use crate::format::script::words::{CLOSE, ScriptReader, WordChanges, number_in};
use crate::format::states::StateNumbering;
use crate::format::text::TextLine;
use crate::format::{Loaded, ReadOptions};
use crate::moment::Moment;
use crate::shape::{self, TwoStateRule};
use crate::work::allowance::Allowance;
use crate::{Error, Result};

const SOURCES: [&str; 3] = ["PASTE", "RANDOMIZE", "RANDOMIZE2"];
/// The commands that prepare for those.
const SETTINGS: [&str; 9] =
    ["RLE", "RECIPE", "PASTET", "PASTEDELTA", "PASTEMODE", "RANDSEED", "RANDWIDTH", "RANDHEIGHT", "RANDFILL"];

const TRANSFORMS: [(&str, Transform); 8] = [
    ("IDENTITY", Transform::Identity),
    ("FLIP", Transform::Rot180),
    ("FLIPX", Transform::FlipX),
    ("FLIPY", Transform::FlipY),
    ("SWAPXY", Transform::Transpose),
    ("SWAPXYFLIP", Transform::Antitranspose),
    ("RCW", Transform::Rot90),
    ("RCCW", Transform::Rot270),
];

pub fn is_source(word: &str) -> bool {
    SOURCES.contains(&word)
}

fn is_making(word: &str) -> bool {
    is_source(word) || SETTINGS.contains(&word)
}

/// The settings of random cells, which hold for the whole script wherever they stand in it.
struct RandomSettings {
    seed: u64,
    size: [u64; 2],
    percent: f64,
}

impl RandomSettings {
    fn of(mut reader: ScriptReader) -> Self {
        let mut settings = Self { seed: 0, size: [64; 2], percent: 50.0 };
        while let Some(command) = reader.command() {
            match command {
                "RANDSEED" => {
                    let hash = Sha256::digest(reader.word().unwrap_or_default().trim_matches('"'));
                    settings.seed = u64::from_le_bytes(hash.as_chunks().0[0]);
                }
                "RANDWIDTH" => settings.size[0] = reader.number().map_or(64, |side| side as u64),
                "RANDHEIGHT" => settings.size[1] = reader.number().map_or(64, |side| side as u64),
                "RANDFILL" => settings.percent = reader.number().unwrap_or(50.0),
                _ => {}
            }
        }
        settings
    }
}

/// A script that is being carried out.
struct CellMaker<'a> {
    reader: ScriptReader<'a>,
    moment: &'a Moment,
    memory: Allowance,
    random: RandomSettings,
    /// The number of sets of random cells so far.
    draws: u64,
    snippets: HashMap<&'a str, Snippet>,
    recipes: Vec<&'a str>,
    mode: usize,
    /// Whether the last `PASTET` has put pastes off until after generation 0.
    is_later: bool,
    /// The snippets to paste, in order, each with its mode.
    pastes: Vec<(Snippet, usize)>,
    /// The leaves of all the cells that have been made.
    leaves: u64,
    /// The cells that have been advanced, each once for every generation.
    steps: usize,
    /// The number of states of the random cells that take the place of the file's own, if any do.
    random_states: Option<u8>,
    /// The indexes of the words that have been dealt with.
    done: WordChanges,
}

fn refusal(command: &str, effect: &str) -> Error {
    let advice = if command == "KILLGLIDERS" { "it" } else { "such pastes" };
    Error::unsupported(format!(
        "the script's {command} {effect}, which gol does not do; take {advice} out to run the rest"
    ))
}

impl<'a> CellMaker<'a> {
    fn run_next(&mut self, command: &str) -> Result<()> {
        match command {
            "KILLGLIDERS" => return Err(refusal(command, "deletes escaping gliders as the pattern runs")),
            "RLE" => {
                let (name, snippet) = (self.reader.word().unwrap_or_default(), self.snippet(command)?);
                self.snippets.insert(name, snippet);
            }
            "PASTE" if self.is_later => return Err(refusal("PASTET", "pastes cells after generation 0")),
            "PASTE" => self.paste()?,
            "PASTET" => {
                let (repeats, times) = (self.reader.skip("EVERY"), self.reader.numbers());
                let has_recipe =
                    self.reader.take(|word| self.recipes.contains(&word).then_some(())).is_some();
                self.is_later = repeats || has_recipe || times != [0.0];
            }
            "PASTEMODE" => {
                let word = self.reader.word().map_or("", |word| if word == "X" { "COPY" } else { word });
                let mode =
                    MODES.iter().position(|name| *name == word).or(word.parse().ok().filter(|it| *it < 16));
                let fault =
                    || Error::invalid(format!("the script has no PASTEMODE {}", Error::excerpt(word)));
                self.mode = mode.ok_or_else(fault)?;
            }
            "RANDOMIZE" => self.random_states = Some(self.moment.rule.random_states()),
            "RANDOMIZE2" => self.random_states = Some(1),
            "RANDSEED" => _ = self.reader.word(),
            "RECIPE" => {
                self.recipes.extend(self.reader.word());
                self.reader.numbers();
            }
            _ if is_making(command) => _ = self.reader.numbers(),
            _ => {}
        }
        Ok(())
    }

    fn random_cells(&mut self, area: &Rect, states: u8) -> Result<Cells> {
        let seed = self.random.seed.wrapping_add(self.draws);
        self.draws += 1;
        let cells = Cells::random_within(area, self.random.percent, seed, self.memory)?;
        self.count(if states > 1 { cells.with_random_states(area, states, seed) } else { cells })
    }

    /// Charges some cells to the limits, and hands them back.
    fn count(&mut self, cells: Cells) -> Result<Cells> {
        self.leaves = self.leaves.saturating_add(cells.leaf_count());
        if self.leaves > LEAVES as u64 || self.pastes.len() >= SCRIPT_PASTES {
            let (pastes, squares) = (grouped(SCRIPT_PASTES), grouped(LEAVES));
            let limits = format!("{pastes} times, and {squares} squares of 16x16 in all");
            return Err(Error::limit(format!("a script may paste {limits}")));
        }
        self.memory.less((self.leaves as usize).saturating_mul(TREE_BYTES_PER_LEAF)).map(|_| cells)
    }

    fn whole_number(&mut self) -> Option<i64> {
        self.reader.take(|word| word.parse::<i32>().ok().map(i64::from))
    }

    /// Reads a snippet's name, its RLE or `RANDCELLS`, and then any place and transform.
    fn snippet(&mut self, command: &str) -> Result<Snippet> {
        let needs = |what: &str| Error::invalid(format!("the script's {command} needs {what}"));
        let first = self.reader.word().ok_or_else(|| needs("cells"))?;
        let suffix = first.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
        let (first, generations) =
            suffix.and_then(|(name, count)| Some((name, count.parse().ok()?))).unwrap_or((first, 0));
        let snippet = match self.snippets.get(first) {
            Some(named) => named.clone(),
            None if first == "RANDCELLS" => {
                let size = [(); 2].map(|()| self.whole_number().and_then(|side| side.to_u64()).unwrap_or(0));
                let area = Some(Rect::new(0, 0, size[0], size[1])).filter(|_| !size.contains(&0));
                let area = area.ok_or_else(|| needs("a width and a height after RANDCELLS"))?;
                Snippet::new(self.random_cells(&area, self.moment.rule.random_states())?, size)
            }
            None => self.read_rle(first).map_err(|error| {
                error.prefixed(format!(
                    "the script's {command} {} is neither RLE nor a name that the script has given",
                    Error::excerpt(first)
                ))
            })?,
        };
        let snippet = if generations > 0 { self.advanced(snippet, generations)? } else { snippet };
        let place = match (self.whole_number(), self.whole_number()) {
            (Some(x), Some(y)) => [x, y],
            (None, None) if self.reader.number().is_none() => [0; 2],
            _ => return Err(needs("two whole numbers for its place")),
        };
        let turn = self.reader.take(|word| TRANSFORMS.iter().find(|(name, _)| *name == word));
        let snippet = Snippet { cells: self.count(snippet.cells)?, ..snippet };
        // Cells turn about the corner of their cell (0, 0), and a snippet about the middle of that.
        let turn = turn.map_or(Transform::Identity, |named| named.1);
        let place = [place[0] + i64::from(turn.mirrors_x()), place[1] + i64::from(turn.mirrors_y())];
        Ok(snippet.map(|cells| cells.transformed(turn).shifted(place)))
    }

    /// Runs a snippet by itself for some generations, as `glider[2]` asks.
    fn advanced(&mut self, snippet: Snippet, generations: u64) -> Result<Snippet> {
        let alone = Moment { cells: snippet.cells, rule: self.moment.rule.clone(), ..Moment::default() };
        let (rule, origin) =
            (TwoStateRule::of(&alone, "advancing a snippet of a script")?, Default::default());
        let too_much =
            || Error::limit(format!("a script may advance {} cells by a generation", grouped(SCRIPT_STEPS)));
        let mut cells = shape::list(&alone.live_cells(), &origin).ok_or_else(too_much)?;
        for elapsed in 0..generations {
            self.steps += 1 + cells.len();
            (self.steps <= SCRIPT_STEPS).then_some(()).ok_or_else(too_much)?;
            cells = rule.step(&cells, elapsed as i64);
        }
        let cells = shape::to_cells(&cells, &origin);
        Ok(Snippet { corners: snippet.corners.union(&cells), cells })
    }

    /// Reads runs that begin with a word, and may go on in the first words of further lines.
    fn read_rle(&mut self, first: &str) -> Result<Snippet> {
        let (mut body, mut text) = (RleBody::new(StateNumbering::of(&self.moment.rule), self.memory), first);
        loop {
            body.add(TextLine { number: 0, text }).map_err(Error::without_line)?;
            let ScriptReader { words, at } = &self.reader;
            let begins_line = words.get(*at).is_some_and(|next| next.line > words[at - 1].line);
            let is_runs = |word: &&str| {
                *word != CLOSE && number_in(word).is_none() && !word.bytes().all(|it| it.is_ascii_uppercase())
            };
            match self
                .reader
                .take(|word| Some(word).filter(|_| begins_line && !body.is_closed()).filter(is_runs))
            {
                Some(more) => text = more,
                None => break,
            }
        }
        let size = [body.columns(), body.rows()];
        Ok(Snippet::new(body.finish().map_err(Error::without_line)?, size))
    }

    fn paste(&mut self) -> Result<()> {
        let mut snippet = self.snippet("PASTE")?;
        self.pastes.push((snippet.clone(), self.mode));
        // A salvo is a list of further pastes, each so many cells along and so many generations after the last.
        let Some(axis) = ["XT", "YT"].iter().position(|word| self.reader.skip(word)) else { return Ok(()) };
        while let Some(distance) = self.whole_number() {
            if self.whole_number() != Some(0) {
                return Err(refusal(["XT", "YT"][axis], "pastes cells after generation 0"));
            }
            snippet = snippet.map(|cells| cells.shifted([[distance, 0], [0, distance]][axis]));
            self.count(snippet.cells.clone())?;
            self.pastes.push((snippet.clone(), self.mode));
        }
        Ok(())
    }

    /// Returns the cells that the script leaves, and the place that it counts from, which random cells move.
    fn finish(&mut self, mut origin: [BigInt; 2]) -> Result<(Cells, [BigInt; 2])> {
        let (mut cells, board) = (self.moment.cells.clone(), self.moment.topology);
        if let Some(states) = self.random_states {
            let [width, height] = self.random.size.map(|side| side.max(1));
            let area = if board.is_plane() {
                Rect::new(0, 0, width, height)
            } else {
                board.clipped(&Rect::centred(width, height))
            };
            cells = self.random_cells(&area, states)?;
            origin = [area.x, area.y];
        }
        for (snippet, mode) in std::mem::take(&mut self.pastes) {
            let placed = snippet.map(|cells| cells.translated(&origin[0], &origin[1]));
            cells = placed.pasted_on(&cells, mode, |area| {
                self.count(Cells::random_within(area, 100.0, 0, self.memory)?)
            })?;
            // A paste is cut off at the edge of the board, as it is in LifeViewer.
            if let Some(area) = placed.corners.bounds().filter(|_| !board.holds(&placed.corners)) {
                let beyond = cells.cropped(&area).difference(&cells.cropped(&board.area(area)));
                cells = cells.difference(&beyond);
            }
        }
        Ok((cells, origin))
    }
}

fn at_line_of(line: Option<&TextLine>, error: Error) -> Error {
    line.into_iter().fold(error, |error, line| error.at_line(line.number))
}

/// Makes the cells that a script asks for, counting from `origin`, and takes the commands for that out of the comments.
/// Returns the place that the script's other commands count from.
pub fn make_cells(
    script: &[TextLine],
    origin: [BigInt; 2],
    reading: ReadOptions,
    loaded: &mut Loaded,
) -> Result<[BigInt; 2]> {
    let (comments, moment) = (&loaded.document.comments, &loaded.document.moment);
    let mut maker = CellMaker {
        reader: ScriptReader::of(comments),
        moment,
        memory: reading.memory,
        random: RandomSettings::of(ScriptReader::of(comments)),
        draws: 0,
        snippets: HashMap::new(),
        recipes: Vec::new(),
        mode: OR,
        is_later: false,
        pastes: Vec::new(),
        leaves: 0,
        steps: 0,
        random_states: None,
        done: WordChanges::default(),
    };
    while let Some(command) = maker.reader.command() {
        let first = maker.reader.at - 1;
        maker.run_next(command).map_err(|error| {
            let comment = comments[maker.reader.words[first].line].trim();
            at_line_of(script.iter().find(|line| line.text.trim() == comment).or(script.first()), error)
        })?;
        if is_making(command) {
            maker.done.remove(first..maker.reader.at);
        }
    }
    if maker.pastes.is_empty() && maker.random_states.is_none() {
        return Ok(origin);
    }
    let (cells, origin) = maker.finish(origin).map_err(|error| at_line_of(script.first(), error))?;
    let (draws, done) = (maker.draws, std::mem::take(&mut maker.done));
    drop(maker);
    if draws > 0 {
        let note = "the script's random cells are the same each time, but not those that LifeViewer draws";
        loaded.notes.push(note.into());
    }
    done.apply(&mut loaded.document.comments);
    (loaded.document.moment.cells, loaded.document.frame, loaded.header_box) = (cells, None, None);
    loaded.left_out.push("the commands of its script that make cells".into());
    Ok(origin)
}
