//! Starting a round from a file, a link or a built-in pattern, with regard for the settings that the user chose.

use super::challenges::ChallengeAttempt;
use super::edges::EDGES;
use super::wire::{Message, Reply};
use super::workbench::{Change, ChosenSettings, Origin, Round};
use super::{Player, Replies, setup};
use crate::cells::Rect;
use crate::format::{Document, Loaded};
use crate::placement::{Centring, Placement};
use crate::rule::{self, Rule};
use crate::topology::Topology;
use crate::{Error, Result};

/// A pattern on its way to the board.
#[derive(Clone)]
pub struct IncomingPattern {
    pub loaded: Loaded,
    /// The settings that the pattern takes from the board, if the user chose them and its own are Life and the plane.
    pub adapts: ChosenSettings,
    pub attempt: Option<ChallengeAttempt>,
}

impl IncomingPattern {
    pub fn new(loaded: Loaded, adapts: bool) -> Self {
        Self { loaded, adapts: ChosenSettings { rule: adapts, grid: adapts }, attempt: None }
    }

    pub fn file(loaded: Loaded) -> Self {
        Self::new(loaded, false)
    }

    pub fn document(document: Document, adapts: bool) -> Self {
        Self::new(Loaded { document, ..Loaded::default() }, adapts)
    }
}

fn placed(loaded: Loaded) -> Result<Loaded> {
    Placement { centring: Centring::Everywhere, ..Placement::default() }.place(loaded)
}

/// Returns a file as a drawing that is not put on the board, and the warnings about it.
pub fn as_drawing(loaded: Loaded) -> Result<(Round, Vec<String>)> {
    let Loaded { document, warnings, .. } = placed(loaded)?;
    let round = Round { origin: Origin::ByHand, ..Round::new(document, None) };
    if round.is_blank() {
        Err(Error::invalid("there are no live cells in it"))
    } else {
        Ok((round, warnings))
    }
}

impl Player {
    /// Starts a new round with a pattern, or only sets the rule if the file has nothing else.
    pub(super) fn open(&mut self, IncomingPattern { loaded, adapts, attempt }: IncomingPattern) -> Replies {
        let bench = &mut self.bench;
        if loaded.bare_rule.is_some() {
            let rule = loaded.document.moment.rule;
            setup::set_rule(bench, &rule, None)?;
            return Ok(vec![self.undoable(format!("The rule is now {}.", rule_name(&rule)))]);
        }
        let Loaded { mut document, warnings, link, .. } = placed(loaded)?;
        let mut messages: Vec<Message> = warnings.into_iter().map(Message::notice).collect();
        let before = bench.round().clone();
        let (own_rule, mut window, mut misfit) = (document.moment.rule.clone(), None, None);
        if adapts.rule && before.chosen.rule && own_rule == Rule::default() {
            document.moment.rule = before.now.rule.clone();
        }
        let fits_grid = document.moment.rule.check_grid(before.now.topology).is_ok();
        if adapts.grid && before.chosen.grid && document.moment.topology.is_plane() && fits_grid {
            match place_on(&before, &mut document) {
                Ok(()) => window = before.window.clone(),
                Err(bounds) => misfit = Some(bounds),
            }
        }
        let mut round = Round { attempt, ..Round::new(document, window) };
        round.chosen = ChosenSettings {
            rule: before.chosen.rule && round.now.rule == before.now.rule,
            grid: before.chosen.grid && round.now.topology == before.now.topology && misfit.is_none(),
        };
        let changes = describe_changes(&before, &round, misfit);
        if round.now.rule.unmarked() != own_rule.unmarked() {
            let (kept, own) = (rule_name(&round.now.rule), rule_name(&own_rule));
            messages.push(Message::notice(format!(
                "Your rule, {kept}, is kept. This pattern was made for {own}."
            )));
        }
        match &link {
            Some(link) => messages.push(self.open_link(round, link)?),
            None => bench.commit(round, Change::Open)?,
        }
        messages.extend(self.obey_script(link.is_some()));
        messages.extend(changes.map(|text| self.undoable(text)));
        Ok(messages)
    }

    /// Returns a notice of the latest step, which the front may offer to undo.
    pub(super) fn undoable(&self, text: String) -> Message {
        Reply::Undoable { text, undo_moves: self.bench.history().moves }.into()
    }
}

/// Moves the cells onto a round's board. Fails with their bounds if they do not fit.
fn place_on(board: &Round, document: &mut Document) -> Result<(), Rect> {
    if let Some(bounds) = document.moment.cells.bounds() {
        let area = board.area(bounds.clone());
        if area.width < bounds.width || area.height < bounds.height {
            return Err(bounds);
        }
        if !area.encloses(&bounds) {
            let Rect { x, y, .. } = area.resized(bounds.width, bounds.height);
            document.move_cells_to((x, y));
        }
    }
    document.moment.topology = board.now.topology;
    Ok(())
}

/// Says what became of the settings that the user chose, if any was given up.
fn describe_changes(before: &Round, after: &Round, misfit: Option<Rect>) -> Option<String> {
    let mut sentences = Vec::new();
    if let Some(Rect { width, height, .. }) = misfit {
        let old = board_name(before);
        sentences.push(format!(
            "At {width}x{height} it does not fit {old}, so it is on the whole infinite plane."
        ));
    } else if before.chosen.grid && !after.chosen.grid {
        sentences.push(format!("It brings {} in place of {}.", board_name(after), board_name(before)));
    }
    if before.chosen.rule && !after.chosen.rule {
        let (new, old) = (rule_name(&after.now.rule), rule_name(&before.now.rule));
        sentences.push(format!("The rule is now {new}, not {old}."));
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

pub fn rule_name(rule: &Rule) -> String {
    let notation = rule.to_string();
    rule::NAMED.iter().find(|named| named.notation == notation).map_or(notation, |named| named.name.into())
}

pub fn board_name(round: &Round) -> String {
    let (width, height) = round.size();
    match EDGES.iter().find(|edge| edge.id == round.edge()) {
        _ if !round.has_limits() => "the infinite plane".into(),
        _ if round.now.topology == Topology::PLANE => format!("a {width}x{height} window"),
        Some(edge) => format!("a {width}x{height} board ({})", edge.name),
        None => format!("a {width}x{height} board"),
    }
}
