//! Tests of the player through its requests and replies, and the rig that they share.

mod building;
mod challenges;
mod circuits;
mod comparing;
mod discovering;
mod editing;
mod keeping;
mod making;
mod opening;
mod pictures;
mod playing;
mod protocol;
mod random_requests;
mod scripts;
mod sharing;
mod solving;
mod states;
mod tasks;
mod teaching;
mod time_bar;
mod truth;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::json;

use super::wire::{Frame, PointerPhase, Request, Status};
use super::*;
use crate::cells::tests::{CellSet, cells_of};

/// A player on a clock that moves only when it is read or waited for.
struct Rig {
    player: Player,
    micros: Arc<AtomicU64>,
}

impl Rig {
    fn new(text: &str) -> Self {
        let micros = Arc::new(AtomicU64::new(0));
        let shared = micros.clone();
        let launch = Launch {
            document: crate::format::read(text.as_bytes()).unwrap().document,
            density: 50.0,
            random_seed: 1,
            keeps_drawings: true,
            ..Launch::default()
        };
        let clock = Arc::new(move || Duration::from_micros(shared.fetch_add(500, Ordering::Relaxed)));
        let mut rig = Self { player: Player::new(launch, clock).unwrap(), micros };
        rig.send(json!({"type": "viewport", "width": 800, "height": 600, "density": 1}));
        rig.player.take_messages();
        rig
    }

    fn empty_torus() -> Self {
        Self::new("x = 0, y = 0, rule = B3/S23:T40,30\n!")
    }

    fn send(&mut self, request: serde_json::Value) -> &mut Self {
        self.player.receive(&request.to_string());
        self
    }

    fn press(&mut self, commands: &[Command]) -> &mut Self {
        commands.iter().for_each(|&command| self.player.handle(Request::Command { command }));
        self
    }

    /// Ticks until the player rests or `seconds` have passed.
    fn wait(&mut self, seconds: u64) -> &mut Self {
        let end = self.micros.load(Ordering::Relaxed) + seconds * 1_000_000;
        while let Some(pause) = self.player.tick() {
            if self.micros.fetch_add(pause.as_micros() as u64, Ordering::Relaxed) >= end {
                break;
            }
        }
        self
    }

    fn go_to(&mut self, generation: &str) -> &mut Self {
        self.send(json!({"type": "goTo", "generation": generation})).wait(100)
    }

    fn point(&mut self, phase: PointerPhase, (x, y): (i64, i64)) -> &mut Self {
        let area = self.player.view.camera().projection().area_of(&Rect::new(x, y, 1u8, 1u8));
        self.player.handle(Request::Pointer {
            phase,
            x: area.x + area.width / 2.0,
            y: area.y + area.height / 2.0,
        });
        self
    }

    fn drag(&mut self, from: (i64, i64), to: (i64, i64)) -> &mut Self {
        self.point(PointerPhase::Down, from).point(PointerPhase::Up, to)
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.send(json!({"type": "paste", "text": text}))
    }

    fn open(&mut self, id: &str) -> &mut Self {
        self.send(json!({"type": "open", "id": id}))
    }

    fn resize(&mut self, width: u32, height: u32, edge: &str) -> &mut Self {
        self.send(json!({"type": "board", "width": width, "height": height, "edge": edge}))
    }

    /// Stamps a built-in pattern with its middle on a cell, and lets go of it.
    fn stamp(&mut self, id: &str, at: (i64, i64)) -> &mut Self {
        self.send(json!({"type": "stamp", "id": id})).drag(at, at).press(&[Command::Cancel])
    }

    fn select(&mut self, from: (i64, i64), to: (i64, i64)) -> &mut Self {
        self.press(&[Command::Cancel, Command::Cancel, Command::SelectTool]).drag(from, to)
    }

    /// Takes the drawings handed out so far, each as its round and its session.
    fn drawings(&mut self) -> Vec<(u32, String)> {
        let drawing = |Message { reply, payload, .. }| match reply {
            Reply::Drawing { round, .. } => Some((round, String::from_utf8(payload).unwrap())),
            _ => None,
        };
        self.player.take_messages().into_iter().filter_map(drawing).collect()
    }

    fn save(&mut self) -> &mut Self {
        self.send(json!({"type": "save"}))
    }

    fn restore(&mut self, session: &str) -> &mut Self {
        self.send(json!({"type": "restore", "session": session}))
    }

    fn generation(&self) -> String {
        self.player.bench.generation().to_string()
    }

    fn cells(&mut self) -> CellSet {
        cells_of(&self.player.bench.round().now.cells)
    }

    fn frame(&mut self) -> (Frame, Vec<u8>) {
        let Message { reply: Reply::Frame(frame), payload, .. } = self.player.frame() else {
            panic!("not a frame")
        };
        (*frame, payload[768..].to_vec())
    }

    fn status(&mut self) -> Status {
        self.frame().0.status
    }

    fn notices(&mut self) -> Vec<String> {
        let text = |message: Message| match message.reply {
            Reply::Notice { text, .. }
            | Reply::Undoable { text, .. }
            | Reply::Question { text, .. }
            | Reply::NoSolution { text }
            | Reply::ParentOffer { text } => Some(text),
            _ => None,
        };
        self.player.take_messages().into_iter().filter_map(text).collect()
    }

    fn payload(&mut self) -> String {
        String::from_utf8(self.player.take_messages().pop().unwrap().payload).unwrap()
    }
}
