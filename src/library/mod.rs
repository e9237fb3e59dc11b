//! The built-in patterns, embedded from the `patterns/` folder.
//!
//! A file there opens with `#N` (its name), perhaps `#O` (its discoverer), and two `#C` lines: a summary,
//! then what it does in figures. The tests read that second line and prove it by running the pattern.
//! Other names may follow, and a part's ports: `docs/contributing.md` has the layout.

pub mod lettering;
pub mod random;
pub mod soup;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::LazyLock;

use crate::base::error::{Error, Result};
use crate::base::text::name_key;
use crate::format::{self, Document, Loaded};
use crate::work::allowance::Allowance;

/// The words that open the comment which lists a pattern's other names.
const ALIASES: &str = "Also called: ";

/// The kind of thing that a built-in pattern does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    StillLife,
    Oscillator,
    Spaceship,
    Gun,
    Puffer,
    Methuselah,
    /// An eater, reflector or conduit, without the glider or Herschel that it acts on.
    Part,
    /// A pattern for a rule other than Life.
    OtherRule,
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Methuselah => "methuselah",
            Self::Part => "part",
            Self::OtherRule => "other rule",
        })
    }
}

/// A built-in pattern, with the facts by which it is listed and found.
#[derive(Debug)]
pub struct BuiltInPattern {
    /// What a user types, and the stem of its file.
    pub id: &'static str,
    pub name: &'static str,
    /// The other names by which the pattern is found.
    pub aliases: Vec<&'static str>,
    pub category: Category,
    /// One line on what the pattern does.
    pub summary: &'static str,
    rle: &'static str,
}

impl BuiltInPattern {
    /// Reads only the heading of a pattern's file. The cells wait until somebody asks for them.
    fn new(id: &'static str, category: Category, rle: &'static str) -> Self {
        let first = |tag| rle.lines().find_map(|line| line.strip_prefix(tag));
        let aliases = rle
            .lines()
            .find_map(|line| line.strip_prefix("#C ")?.strip_prefix(ALIASES)?.strip_suffix('.'))
            .map_or_else(Vec::new, |list| list.split(", ").collect());
        Self {
            id,
            name: first("#N ").unwrap_or(id),
            aliases,
            category,
            summary: first("#C ").unwrap_or(""),
            rle,
        }
    }

    /// Returns the cells, with the name and comments. Aliases only serve to find a pattern, so they are left out.
    pub fn document(&self) -> Document {
        let mut document =
            format::read(self.rle.as_bytes()).expect("the tests read every built-in pattern").document;
        document.comments.retain(|comment| !comment.starts_with(ALIASES));
        document
    }

    /// Whether the pattern's file says what to send into it, as that of the eater among the still lifes also does.
    pub fn is_part(&self) -> bool {
        self.rle.contains("\n#C In: ")
    }

    /// Returns who found the pattern and perhaps when, if that is certain.
    pub fn discoverer(&self) -> Option<&'static str> {
        self.rle.lines().find_map(|line| line.strip_prefix("#O "))
    }

    /// Returns the period that the file states, for a pattern that stays in place.
    pub fn period(&self) -> Option<u64> {
        self.rle.lines().find_map(|line| line.strip_prefix("#C Period ")?.strip_suffix('.')?.parse().ok())
    }

    fn keys(&self) -> impl Iterator<Item = String> {
        [self.id, self.name].into_iter().chain(self.aliases.iter().copied()).map(name_key)
    }
}

macro_rules! entries {
    ($($category:ident: $($id:literal)+;)+) => {
        vec![$($(
            BuiltInPattern::new($id, Category::$category, include_str!(concat!("../../patterns/", $id, ".rle"))),
        )+)+]
    };
}

static ENTRIES: LazyLock<Vec<BuiltInPattern>> = LazyLock::new(|| {
    entries! {
        StillLife: "block" "beehive" "loaf" "boat" "ship" "tub" "pond" "barge" "mango" "snake" "eater"
            "long-boat" "long-barge" "long-ship" "aircraft-carrier" "long-snake" "canoe" "shillelagh"
            "tub-with-tail" "hat" "integral-sign" "boat-tie" "ship-tie" "half-bakery" "paperclip" "big-s"
            "spiral";
        Oscillator: "blinker" "toad" "beacon" "clock" "pulsar" "mold" "octagon-2" "unix" "figure-eight"
            "koks-galaxy" "tumbler" "pentadecathlon" "queen-bee-shuttle" "twin-bees-shuttle" "bipole"
            "spark-coil" "phoenix" "caterer" "jam" "star" "mazing" "pinwheel" "gray-counter" "fumarole"
            "pentoad" "burloaferimeter" "blocker" "hertz-oscillator" "worker-bee" "snacker" "rattlesnake"
            "dinner-table" "achims-p16" "merzenichs-p18" "eureka" "gourmet" "beluchenkos-p37" "p54-shuttle"
            "centinal" "gabriels-p138" "achims-p144" "24p10" "beluchenkos-p13" "honey-thieves" "cribbage"
            "34p20" "32p21" "jasons-p22" "55p23" "p24-shuttle" "30p25" "70p26" "56p27" "p28-shuttle"
            "p29-shuttle" "merzenichs-p31" "jasons-p33" "74p34" "p35-hassler" "22p36" "42p38" "p39-hassler"
            "26p40" "204p41" "p42-shuttle";
        Spaceship: "glider" "lwss" "mwss" "hwss" "loafer" "copperhead" "weekender" "canada-goose"
            "schick-engine" "sidecar" "x66" "coe-ship" "ecologist" "25p3h1v0-1" "dart" "turtle" "brain"
            "119p4h1v0" "spider" "30p5h2v0" "dragon" "fireship" "big-glider" "orion" "58p5h1v1" "seal"
            "lobster" "cordership" "sir-robin";
        Gun: "gosper-gun" "simkin-gun" "p22-gun" "p24-gun" "p36-gun" "new-gun" "p60-gun" "ak-94"
            "b-52-bomber" "p256-gun";
        Puffer: "puffer-1" "puffer-2" "blinker-puffer" "space-rake" "block-layer" "pufferfish" "backrake"
            "glider-train" "time-bomb" "noahs-ark";
        Methuselah: "r-pentomino" "acorn" "diehard" "century" "herschel" "b-heptomino" "pi-heptomino"
            "rabbits" "lidka" "stairstep-hexomino" "gliders-by-the-dozen" "thunderbird" "switch-engine"
            "multum-in-parvo" "bunnies";
        Part: "eater-2" "eater-3" "eater-4" "eater-5" "7x9-eater" "sidesnagger" "snark" "boojum-reflector"
            "rectifier" "bandersnatch" "colour-changing-reflector"
            "buckaroo" "p5-bouncer" "p6-bouncer" "p8-bouncer" "p15-bouncer"
            "p4-bumper" "p6-bumper" "p8-bumper" "duplicator" "syringe" "nw31" "b60" "r64" "fx77" "l112" "f116"
            "f117" "fx119" "bx125" "fx153" "l156" "fx158" "f166" "f171" "fx176" "r190" "lx200" "rx202" "bx222";
        OtherRule: "history-queen-bee" "history-walled-gun" "super-duel" "brians-brain-dart"
            "brians-brain-butterfly" "brians-brain-rotor" "star-wars-fighter" "star-wars-station"
            "wireworld-clock" "wireworld-diodes" "wireworld-xor" "jvn-ring" "jvn-fork" "bosco" "bosco-bug"
            "bosco-diagonal-bug" "rule-30" "rule-90" "rule-110";
    }
});

/// Returns every built-in pattern, grouped by category.
pub fn all() -> &'static [BuiltInPattern] {
    &ENTRIES
}

/// Returns what follows the colon, if a text has the form `soup:NAME` or `text:WORDS`. That may be any text at all.
pub fn after_scheme(text: &str) -> Option<&str> {
    soup::symmetry_and_name(text).map(|(_, name)| name).or(lettering::words_of(text))
}

/// Returns a built-in pattern as [`find`] names it, a soup such as `soup:NAME`, or the words of `text:WORDS`.
pub fn document(name: &str) -> Result<Document> {
    let made = soup::document(name).or_else(|| lettering::words_of(name).map(lettering::document));
    made.unwrap_or_else(|| Ok(find(name)?.document()))
}

/// Finds the pattern with this id, name or alias, whatever the case, spaces and punctuation.
pub fn find(name: &str) -> Result<&'static BuiltInPattern> {
    let unknown = || Error::invalid(format!("no built-in pattern is called `{}`", name.escape_debug()));
    // Without its punctuation, `eater:+2` would pass for Eater 2.
    if name.contains([':', '+', '@']) {
        return Err(unknown().advising("; a pattern's methods turn, advance and move it").advising_in_shell(
            "; only `gol compose` and `gol diff` take steps and a place, as in eater:rot90:+2@40,26",
        ));
    }
    let wanted = name_key(name);
    all().iter().find(|entry| entry.keys().any(|known| known == wanted)).ok_or_else(|| {
        match nearest(&wanted) {
            Some(entry) => unknown().suffixed(&format!("; did you mean `{}`?", entry.id)),
            None => unknown()
                .advising("; `pattern_names()` lists them")
                .advising_in_shell("; `gol patterns` lists them"),
        }
    })
}

/// Returns the object that an apgcode spells, or else the pattern that [`document`] gives.
pub fn load(name: &str) -> Result<Loaded> {
    format::apgcode::parse(name, Allowance::default())
        .unwrap_or_else(|| Ok(Loaded { document: document(name)?, ..Loaded::default() }))
}

/// Finds the pattern that `wanted` is most likely a misspelling or a part of, unless none comes close.
fn nearest(wanted: &str) -> Option<&'static BuiltInPattern> {
    const CLOSE: f64 = 0.6;
    let likeness = |known: String| {
        let spelling = strsim::normalized_damerau_levenshtein(wanted, &known);
        if wanted.len() >= 3 && known.contains(wanted) { spelling.max(CLOSE) } else { spelling }
    };
    all()
        .iter()
        .map(|entry| (entry, entry.keys().map(likeness).fold(0.0, f64::max)))
        .filter(|&(_, score)| score >= CLOSE)
        // Ties go to the first listed, which is the better known.
        .min_by(|a, b| b.1.total_cmp(&a.1))
        .map(|(entry, _)| entry)
}
