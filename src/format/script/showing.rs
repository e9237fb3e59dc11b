//! The commands that say how a pattern is shown.

use super::labels::{self, Label};
use super::words::ScriptReader;

/// The steps a second that LifeViewer takes unless it is told otherwise.
const USUAL_STEPS_A_SECOND: f64 = 60.0;

/// What the scripts in a document's comments ask of a viewer, as far as gol obeys them.
#[derive(Debug, Default, PartialEq)]
pub struct ViewerScript {
    pub starts_itself: bool,
    /// The generations a second.
    pub speed: Option<f64>,
    /// The CSS pixels across a cell.
    pub zoom: Option<f64>,
    /// The x and the y of the view's middle, each less half the size of the cells along that axis.
    pub centre: [Option<f64>; 2],
    pub keeps_fitting: bool,
    /// The cells that the view moves in each generation.
    pub velocity: Option<[f64; 2]>,
    /// The generation at which a run pauses.
    pub stops_at: Option<u64>,
    /// The generation at which a run goes back to its start.
    pub loops_at: Option<u64>,
    pub labels: Vec<Label>,
}

impl ViewerScript {
    /// Reads the scripts in some comments. A command that makes no sense changes nothing.
    pub fn of(comments: &[String]) -> Self {
        let labels = labels::listed_in(comments).labels.into_iter().map(|(label, _)| label).collect();
        let (mut script, mut reader) = (Self { labels, ..Self::default() }, ScriptReader::of(comments));
        let (mut steps_a_second, mut step, mut is_at_start) = (None, None, true);
        let positive = |number: Option<f64>| number.filter(|number| *number > 0.0);
        let generation =
            |number: Option<f64>| number.filter(|number| *number >= 1.0).map(|number| number as u64);
        while let Some(command) = reader.command() {
            match command {
                "AUTOSTART" => script.starts_itself = !reader.skip("OFF"),
                "STOP" => script.stops_at = generation(reader.number()),
                "LOOP" => script.loops_at = generation(reader.number()),
                "TRACK" => script.velocity = reader.pair(),
                "TRACKLOOP" => {
                    (script.loops_at, script.velocity) = (generation(reader.number()), reader.pair())
                }
                // What follows a later waypoint or a point of interest is about that.
                "T" => is_at_start &= positive(reader.number()).is_none(),
                "POI" => is_at_start = false,
                _ if !is_at_start => {}
                "GPS" => steps_a_second = positive(reader.number()),
                "STEP" => step = positive(reader.number()),
                "ZOOM" | "Z" => {
                    let zoom = reader.number().map(|zoom| if zoom < 0.0 { -1.0 / zoom } else { zoom });
                    script.zoom = positive(zoom)
                }
                "X" => script.centre[0] = reader.number(),
                "Y" => script.centre[1] = reader.number(),
                "AUTOFIT" => script.keeps_fitting = !reader.skip("OFF"),
                _ => {}
            }
        }
        let is_paced = steps_a_second.or(step).is_some();
        script.speed = is_paced.then(|| steps_a_second.unwrap_or(USUAL_STEPS_A_SECOND) * step.unwrap_or(1.0));
        script
    }

    /// Whether the script chooses a view of its own.
    pub fn aims_view(&self) -> bool {
        !self.keeps_fitting && (self.zoom.is_some() || self.centre != [None; 2] || self.velocity.is_some())
    }

    /// Whether the script plays the pattern as a show, which is to be seen from its start.
    pub fn is_show(&self) -> bool {
        self.starts_itself || self.stops_at.or(self.loops_at).is_some()
    }

    /// Whether the script names places on the board.
    pub fn has_places(&self) -> bool {
        !self.labels.is_empty() || self.centre != [None; 2]
    }
}
