//! The race between the engines, in the page's words.

use std::time::Duration;

use super::Player;
use super::answers::AnswerTopic;
use super::catalogue::engine_choice;
use super::opening::{board_name, rule_name};
use super::tasks::{ANALYSIS, Task};
use super::wire::{self, ComparisonRow, Reply};
use super::workbench::Round;
use crate::analysis::compare::{self, EngineResult, Race};
use crate::base::count::parse_count;
use crate::base::text::{grouped, printable};
use crate::moment::Moment;
use crate::{Error, Result};

/// The time that each engine gets in a race. Somebody is watching, so it is short.
const TIME_LIMIT: Duration = Duration::from_secs(2);
const AUTO_ON_PLANE: &str = "On the infinite plane Automatic moves between Tiles and HashLife as the pattern changes. \
    It can beat both, by using Tiles while there is chaos and HashLife once there is order.";
const AUTO_ON_BOARD: &str = "On a board with edges Automatic moves among Dense, Tiles and HashLife as the board thins \
    out. It also watches for the board to repeat, and from then on skips whole cycles without computing them.";

impl Player {
    /// Starts to time every engine on this many generations from the current board.
    pub(super) fn race_engines(&mut self, generations: &str) -> Result<()> {
        let (generations, settings) = (parse_count(generations)?, self.bench.settings());
        let (start, board) = (self.bench.round().now.clone(), describe(self.bench.round()));
        let about_auto = if start.topology.is_plane() { AUTO_ON_PLANE } else { AUTO_ON_BOARD };
        let race = Race { start, generations, settings, time_limit: TIME_LIMIT, clock: self.clock.clone() };
        let (job, answer) = (compare::compare(race)?, self.answers.expect(AnswerTopic::Race).number);
        self.start_task(Task::new(&ANALYSIS, "Comparing the engines", job, move |_, comparison| {
            let rows = comparison.rows.iter().map(wire_row).collect();
            let (generations, agree) = (comparison.generations.to_string(), comparison.agrees());
            let table = wire::ComparisonTable { generations, rows, agree, board, about_auto, answer };
            Ok(vec![Reply::Comparison(table).into()])
        }));
        Ok(())
    }
}

fn describe(round: &Round) -> String {
    let Moment { rule, generation, .. } = &round.now;
    let name = printable(&round.name.as_deref().map_or("this board".into(), Error::excerpt));
    let (generation, population) = (grouped(generation), grouped(round.now.population()));
    let (rule, board) = (Error::excerpt(&rule_name(rule)), board_name(round));
    format!("{name} from generation {generation}, population {population}, in {rule} on {board}")
}

fn wire_row(row: &EngineResult) -> ComparisonRow {
    let wire::Choice { id, name, summary } = engine_choice(row.engine);
    ComparisonRow {
        engine: id,
        title: name,
        summary,
        has_run: row.has_run(),
        generations: row.generations.to_string(),
        finished: row.is_finished,
        seconds: row.time.as_secs_f64(),
        rate: row.rate(),
        bytes: row.bytes,
        refusal: row.refusal.as_ref().map(Error::for_player),
        agrees: row.agrees,
    }
}
