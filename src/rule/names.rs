//! Rules known by a name.

use super::forum_names::FORUM_NAMES;

/// A rule with a common name, as a menu shows it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NamedRule {
    pub name: &'static str,
    pub notation: &'static str,
    pub summary: &'static str,
}

const fn named(name: &'static str, notation: &'static str, summary: &'static str) -> NamedRule {
    NamedRule { name, notation, summary }
}

/// Every named rule that runs, Life first.
pub(crate) const NAMED: &[NamedRule] = &[
    named("Life", "B3/S23", "Conway's rule: chaos that settles into still lifes, blinkers and gliders."),
    named("HighLife", "B36/S23", "Close to Life, with a small pattern that copies itself."),
    named("Day & Night", "B3678/S34678", "Live and dead regions behave exactly alike."),
    named("Seeds", "B2/S", "No cell survives, yet most patterns explode."),
    named("2x2", "B36/S125", "Patterns made of 2x2 blocks stay made of them."),
    named("Maze", "B3/S12345", "Grows outward and freezes into corridors."),
    named("Morley", "B368/S245", "Settles quickly and has many slow spaceships."),
    named("Diamoeba", "B35678/S5678", "Solid diamonds with restless edges."),
    named("Replicator", "B1357/S1357", "Every pattern turns into copies of itself."),
    named("Life without Death", "B3/S012345678", "Cells never die; blots spread and shoot out ladders."),
    named("DryLife", "B37/S23", "Life with one more birth, enough to make large soups grow."),
    named("tlife", "B3/S2-i34q", "Life with two changes that let the T-tetromino fly."),
    named("34 Life", "B34/S34", "Rich in small oscillators; larger patterns explode."),
    named("Coral", "B3/S45678", "Grows slowly into solid, branching reefs."),
    named("Anneal", "B4678/S35678", "A vote among neighbours: noise melts into smooth blobs."),
    named("Mazectric", "B3/S1234", "Like Maze, with longer and straighter corridors."),
    named("LongLife", "B345/S5", "Small patterns flicker for a very long time before they repeat."),
    named("Gnarl", "B1/S1", "A single cell grows into an ever larger knot."),
    named("Pedestrian Life", "B38/S23", "Almost Life, with guns and puffers that arise by themselves."),
    named("LifeHistory", "LifeHistory", "Life that leaves a blue trail wherever a cell has lived."),
    named("LifeSuper", "LifeSuper", "LifeHistory with more marks, and colours that follow a signal."),
    named("Brian's Brain", "/2/3", "A cell fires once and then rests, and nearly everything flies."),
    named("Star Wars", "345/2/4", "Ships with fading tails race between fixed walls."),
    named(
        "Bosco's Rule",
        "R5,C0,M1,S34..58,B34..45,NM",
        "Each cell counts 121 around it, and blobs crawl about.",
    ),
    named("WireWorld", "WireWorld", "Electrons run along wires that you draw, enough to build a computer."),
    named("JvN29", "JvN29", "Von Neumann's 29 states, made for machines that copy themselves."),
];

const OTHER_NAMES: &[(&str, &str)] = &[
    ("Conway's Life", "B3/S23"),
    ("Conway", "B3/S23"),
    ("Game of Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("Day and Night", "B3678/S34678"),
    ("Move", "B368/S245"),
    ("Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
];

/// Returns the notation for a name, whatever its case and the punctuation between its words.
pub(super) fn look_up(name: &str) -> Option<&'static str> {
    let wanted = key(name);
    let names = NAMED.iter().map(|rule| (rule.name, rule.notation));
    let mut names = names.chain(OTHER_NAMES.iter().chain(FORUM_NAMES).copied());
    names.find(|(name, _)| key(name) == wanted).map(|(_, rule)| rule)
}

/// Whether a text is one of the names that stand for a rule only where a rule is expected.
pub(crate) fn is_forum_name(text: &str) -> bool {
    let wanted = key(text);
    FORUM_NAMES.iter().any(|(name, _)| key(name) == wanted)
}

/// Returns the rule that stands before a suffix such as History, whatever the suffix's case.
pub(super) fn before_suffix<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (core, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    (!core.is_empty() && end.eq_ignore_ascii_case(suffix)).then_some(core)
}

/// Returns the known name of which `name` is most likely a misspelling.
pub(super) fn nearest(name: &str) -> Option<&'static str> {
    let wanted = key(name);
    NAMED.iter().map(|rule| rule.name).find(|name| {
        let known = key(name);
        known.len().abs_diff(wanted.len()) <= 2 && strsim::osa_distance(&known, &wanted) <= known.len() / 4
    })
}

/// Reduces a name to lower case, without the punctuation between its words. Other punctuation stays, since it tells
/// rules apart: `Conway++` and `Conway--` are not Life.
fn key(name: &str) -> String {
    let inner = name.trim_end_matches('-');
    let words = inner.replace([' ', '\'', '’', '&', '_', '-'], "");
    words.to_lowercase() + &name[inner.len()..]
}
