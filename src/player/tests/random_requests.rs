//! Thousands of seeded sequences of requests, as from a user who tries everything in any order.

use std::collections::HashMap;

use proptest::prelude::*;

use super::Command::*;
use super::*;
use crate::cells::Cells;
use crate::cells::tests::seeded;

/// The x and y of a cell.
type Place = (i64, i64);

/// One thing that the user does.
#[derive(Clone, Debug)]
enum UserAction {
    Press(Command),
    Drag(Place, Place),
    Point(PointerPhase, Place),
    Select(Place, Place),
    Send(serde_json::Value),
    /// Lets a running board run.
    Wait,
}

fn place() -> impl Strategy<Value = Place> + Clone {
    (-9i64..9, -7i64..7)
}

fn one_of<T: Clone + std::fmt::Debug + 'static>(choices: &[T]) -> impl Strategy<Value = T> + use<T> {
    prop::sample::select(choices.to_vec())
}

fn action() -> impl Strategy<Value = UserAction> {
    use PointerPhase::{Cancel as Pinch, Down, Leave, Move as Hover, Up};
    let commands: Vec<Command> = commands::COMMANDS.iter().map(|info| info.command).collect();
    let often =
        [Step, Step, Back, Reset, Undo, Redo, Move, Place, RotateRight, DrawTool, StampAnyway, Cancel];
    let texts = ["3o!", "x = 2, y = 2, rule = B36/S23\n2o$2o!", "30o!", "no pattern", "x = 0, y = 0\n!"];
    let edges = ["wrap", "dead", "infinite", "shifted", "tube-across", "klein"];
    let request = prop_oneof![
        (one_of(&["open", "stamp"]), one_of(&["glider", "block", "gosper-gun"]))
            .prop_map(|(kind, id)| json!({"type": kind, "id": id})),
        (0..4).prop_map(|place| json!({"type": "lesson", "place": place})),
        one_of(&texts).prop_map(|text| json!({"type": "paste", "text": text})),
        (0..12u8).prop_map(|generation| json!({"type": "goTo", "generation": generation.to_string()})),
        (3..24, 3..24, one_of(&edges)).prop_map(
            |(width, height, edge)| json!({"type": "board", "width": width, "height": height, "edge": edge})
        ),
        one_of(&["Life", "HighLife"]).prop_map(|text| json!({"type": "rule", "text": text})),
        one_of(&["save", "keep"]).prop_map(|kind| json!({"type": kind})),
    ];
    prop_oneof![
        // Identify and the search for a parent are slow.
        4 => one_of(&commands).prop_map(|command| UserAction::Press(if [Identify, FindParent].contains(&command) { Step } else { command })),
        6 => one_of(&often).prop_map(UserAction::Press),
        4 => (place(), place()).prop_map(|(from, to)| UserAction::Drag(from, to)),
        1 => (one_of(&[Down, Hover, Up, Pinch, Leave]), place()).prop_map(|(phase, at)| UserAction::Point(phase, at)),
        2 => (place(), place()).prop_map(|(from, to)| UserAction::Select(from, to)),
        5 => request.prop_map(UserAction::Send),
        1 => Just(UserAction::Wait),
    ]
}

impl Rig {
    fn small_torus() -> Self {
        let mut rig = Self::new("x = 0, y = 0, rule = B3/S23:T20,16\n!");
        rig.send(json!({"type": "viewport", "width": 200, "height": 160, "density": 1}));
        rig
    }

    fn act(&mut self, action: &UserAction) {
        match action {
            UserAction::Press(command) => self.press(&[*command]),
            UserAction::Drag(from, to) => self.drag(*from, *to),
            UserAction::Point(phase, at) => self.point(*phase, *at),
            UserAction::Select(from, to) => self.select(*from, *to),
            UserAction::Send(request) => self.send(request.clone()),
            UserAction::Wait => self.wait(0).wait(0).wait(0),
        };
        while self.player.playback.is_seeking() && self.player.tick().is_some() {}
    }

    /// Returns the board without any stroke or move that is under way.
    fn finished(&mut self) -> Round {
        self.player.bench.finished_round().clone()
    }
}

/// Returns all that the user sees of a board.
fn looks(Round { now, window, name, .. }: &Round) -> impl PartialEq + std::fmt::Debug + use<> {
    (
        cells_of(&now.cells),
        now.generation.clone(),
        now.rule.clone(),
        now.topology,
        window.clone(),
        name.clone(),
    )
}

fn shape(cells: &Cells) -> CellSet {
    cells_of(&cells.moved_to(&0.into(), &0.into()))
}

/// A board as the user left it.
struct BoardMadeByHand {
    round: Round,
    shape: CellSet,
}

/// Brings the list of boards made by hand up to date. Only drawing over a board in its own generation, or undoing it,
/// takes it off.
fn note_made(made: &mut Vec<BoardMadeByHand>, action: &UserAction, before: &Round, after: Round) {
    let is_undo = matches!(action, UserAction::Press(Undo | Redo));
    let is_edit = after.edition != before.edition && !is_undo && after.origin == Origin::ByHand;
    let draws = is_edit && after.timeline.last_edit().generation == after.now.generation;
    let draws = draws && !matches!(action, UserAction::Send(_) | UserAction::Press(StampAnyway));
    made.retain(|BoardMadeByHand { round, .. }| {
        let is_drawn_over =
            draws && [&before.now.generation, &after.now.generation].contains(&&round.now.generation);
        round.id != after.id || !is_drawn_over && round.edition <= after.edition
    });
    let whole = after.now.rule.live_cells(&after.now.cells.union(&after.timeline.outside_at(&after.now)));
    if draws && !whole.is_empty() {
        made.push(BoardMadeByHand { shape: shape(&whole), round: after });
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn every_board_made_by_hand_can_be_reached_after_a_reload(actions in prop::collection::vec(action(), 1..40)) {
        let (mut rig, mut made, mut store) = (Rig::small_torus(), Vec::new(), HashMap::new());
        for action in &actions {
            // An action ends the gesture before it, which is an edit of its own.
            let ending = (rig.player.pointer.is_pressed() && !matches!(action, UserAction::Point(..)))
                .then_some(UserAction::Point(PointerPhase::Leave, (0, 0)));
            for action in ending.iter().chain([action]) {
                let before = rig.finished();
                rig.act(action);
                note_made(&mut made, action, &before, rig.finished());
            }
            rig.frame();
        }
        store.extend(rig.save().drawings());
        for BoardMadeByHand { round, shape: expected } in made {
            let generation = round.now.generation.to_string();
            rig.restore(&store[&round.id]).go_to(&generation).resize(9, 9, "infinite");
            prop_assert_eq!((rig.generation(), shape(&rig.finished().now.live_cells())), (generation, expected));
        }
    }

    #[test]
    fn undo_inverts_each_step_and_redo_repeats_it(actions in prop::collection::vec(action(), 1..30)) {
        let mut rig = Rig::small_torus();
        for action in &actions {
            let (before, moves) = (rig.finished(), rig.player.bench.history().moves);
            let was_pressed = rig.player.pointer.is_pressed();
            rig.act(action);
            let (after, steps) = (rig.finished(), rig.player.bench.history().moves - moves);
            if steps == 0 && after.now.generation == before.now.generation {
                prop_assert_eq!(looks(&after), looks(&before), "{:?} changed the board but is no step", action);
            } else if steps > 0 && !was_pressed && !matches!(action, UserAction::Press(Undo | Redo)) {
                prop_assert_eq!(looks(&rig.press(&[Undo]).finished()), looks(&before), "{:?}", action);
                prop_assert_eq!(looks(&rig.press(&[Redo]).finished()), looks(&after), "{:?}", action);
            }
        }
    }

    #[test]
    fn moving_or_turning_a_piece_never_changes_cells_outside_it(
        cells in prop::collection::btree_set(place(), 0..90),
        edge in one_of(&["wrap", "dead", "infinite"]),
        (from, to) in (place(), place()).prop_filter("one cell is no selection", |(from, to)| from != to),
        commands in prop::collection::vec(
            one_of(&[RotateLeft, RotateRight, FlipX, FlipY, Move, Move, Place, Left, Left, Up, Right, Down]),
            1..24,
        ),
    ) {
        let mut rig = Rig::small_torus();
        rig.player.bench.edit(Cells::from_coordinates(cells.iter().copied())).unwrap();
        rig.resize(20, 16, edge).select(from, to);
        let is_between = |at: i64, a: i64, b: i64| (a.min(b)..=a.max(b)).contains(&at);
        let (piece, rest): (CellSet, CellSet) =
            cells.iter().partition(|(x, y)| is_between(*x, from.0, to.0) && is_between(*y, from.1, to.1));
        for command in commands {
            let now = rig.press(&[command]).cells();
            prop_assert!(now.is_superset(&rest) && now.len() <= rest.len() + piece.len());
        }
        prop_assert_eq!(rig.press(&[Place, Delete]).cells(), rest);
    }
}
