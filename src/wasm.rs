//! The static site's front: the player, for `site/web/driver.js` to drive as the server does.

use std::sync::Arc;
use std::time::Duration;

use wasm_bindgen::prelude::*;

use crate::format::Document;
use crate::moment::Moment;
use crate::placement::{DEFAULT_BOARD, DEFAULT_DENSITY};
use crate::player::{Launch, Player};
use crate::universe::Settings;

#[wasm_bindgen]
extern "C" {
    /// Returns the time in milliseconds. `Instant` has no clock to read here.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    #[wasm_bindgen(js_name = Uint8Array)]
    type Bytes;

    #[wasm_bindgen(constructor, js_class = Uint8Array)]
    fn new(contents: &[u8]) -> Bytes;
}

/// The player as JavaScript sees it. After any call that throws, the whole module must be thrown away.
#[wasm_bindgen(js_name = Player)]
pub struct WasmPlayer(Player);

#[wasm_bindgen(js_class = Player)]
impl WasmPlayer {
    /// Starts as a bare `gol serve` does, with `memory` bytes for the engine and the history.
    #[wasm_bindgen(constructor)]
    pub fn new(random_seed: u32, memory: usize) -> Result<Self, JsError> {
        // A failed allocation traps without coming here, so the worker can tell the two apart.
        std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
        let launch = Launch {
            document: Document::untitled(Moment { topology: DEFAULT_BOARD, ..Moment::default() }),
            settings: Settings { memory, ..Settings::default() },
            fills_screen: true,
            density: DEFAULT_DENSITY,
            random_seed: random_seed.into(),
            keeps_drawings: true,
            ..Launch::default()
        };
        Ok(Self(Player::new(launch, Arc::new(|| Duration::from_secs_f64(now() / 1000.0)))?))
    }

    /// Takes a request as JSON.
    pub fn receive(&mut self, json: &str) {
        self.0.receive(json);
    }

    /// Opens or pastes the contents of a file.
    #[wasm_bindgen(js_name = receiveFile)]
    pub fn receive_file(&mut self, bytes: &[u8]) {
        self.0.receive_file(bytes);
    }

    /// Does a slice of work, and returns the milliseconds until the next, or nothing if it waits for a request.
    pub fn tick(&mut self) -> Option<f64> {
        self.0.tick().map(|delay| delay.as_secs_f64() * 1000.0)
    }

    /// Takes the messages so far, each as a `Uint8Array` with a buffer of its own.
    #[wasm_bindgen(js_name = takeMessages)]
    pub fn take_messages(&mut self) -> Vec<JsValue> {
        self.0.take_messages().iter().map(|message| Bytes::new(&message.to_bytes()).into()).collect()
    }
}
