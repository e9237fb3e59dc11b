//! Sharing the time among tasks, and cancelling each by its own rule.

use super::Command::*;
use super::*;
use crate::analysis::job::Job;
use crate::player::tasks::*;

static KINDS: [&TaskKind; 5] = [&ANALYSIS, &PICTURE, &SPOT_SEARCH, &FORECAST, &SOUP_SEARCH];

/// Starts a task that takes this many slices, and then gives its label as a notice.
fn start(rig: &mut Rig, kind: &'static TaskKind, label: &'static str, slices: u32) {
    let job = Job::new(async move |context| {
        for _ in 1..slices {
            context.pause().await;
        }
    });
    rig.player.start_task(Task::new(kind, label, job, move |_, ()| Ok(vec![Message::notice(label)])));
}

#[test]
fn each_kind_is_cancelled_by_its_own_events() {
    for (commands, left) in [
        (&[ZoomIn][..], [1, 1, 1, 1, 1]),
        (&[FlipX], [0, 1, 0, 0, 1]),
        (&[Randomize], [0, 1, 0, 0, 1]),
        // The first Step only stops the analysis.
        (&[Step], [0, 1, 1, 1, 1]),
        (&[Step, Step], [0, 1, 0, 1, 1]),
        (&[Start], [0, 1, 1, 1, 1]),
        (&[Cancel], [1, 1, 0, 1, 1]),
        (&[Stop, Stop], [0, 1, 0, 1, 1]),
        (&[CancelPicture], [1, 0, 1, 1, 1]),
    ] {
        let mut rig = Rig::new("b2o$2o$bo!");
        KINDS.iter().for_each(|kind| start(&mut rig, kind, "", u32::MAX));
        rig.press(commands);
        assert_eq!(KINDS.map(|kind| rig.player.tasks.count(kind)), left, "{commands:?}");
    }
}

#[test]
fn kinds_share_the_time_and_tasks_of_one_kind_take_turns() {
    let mut rig = Rig::new("o!");
    start(&mut rig, &ANALYSIS, "superseded", 1);
    start(&mut rig, &FORECAST, "forecast", 1);
    start(&mut rig, &PICTURE, "first picture", 3);
    start(&mut rig, &PICTURE, "second picture", 1);
    start(&mut rig, &SPOT_SEARCH, "spot", 5);
    start(&mut rig, &ANALYSIS, "analysis", 2);
    assert_eq!(rig.wait(9).notices(), ["analysis", "first picture", "second picture", "spot", "forecast"]);
    assert_eq!(rig.player.tick(), None);
}

#[test]
fn identify_tells_what_it_knows_only_when_it_is_stopped() {
    for (command, expected) in [(Stop, &[true][..]), (Start, &[]), (Clear, &[])] {
        let messages = Rig::new("b2o$2o$bo!").press(&[Identify, command]).wait(1).player.take_messages();
        let answers = messages.into_iter().filter_map(|message| match message.reply {
            Reply::Identified { is_stopped, .. } => Some(is_stopped),
            _ => None,
        });
        assert_eq!(Vec::from_iter(answers), expected, "{command:?}");
    }
}
