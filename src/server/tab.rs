//! A player for each tab, on a thread of its own.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use axum::extract::ws::Message;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc as asynchronous};

use crate::Result;
use crate::base::limits;
use crate::player::{Launch, Player, STACK_BYTES};
use crate::work::clock;

/// With this many replies unsent, the player waits for its tab to read.
const QUEUED_REPLIES: usize = 4;
/// How long requests are taken in a row. A flood must not starve the run or pile up replies.
const LISTENING_TIME: Duration = Duration::from_millis(20);

/// What every tab starts with, and how many more may open.
#[derive(Clone)]
pub struct Tabs {
    launch: Arc<Launch>,
    vacancies: Arc<Semaphore>,
    /// The source of seeds that gives each tab random boards of its own.
    fresh_seed: fn() -> u64,
}

/// The socket's end of a player's two queues. Dropping it ends the player's thread.
pub struct Tab {
    pub requests: mpsc::Sender<QueuedRequest>,
    /// The player's replies as bytes. The channel closes if the player fails.
    pub replies: asynchronous::Receiver<Vec<u8>>,
}

/// A request, which holds its room in the queue until it is carried out.
pub struct QueuedRequest {
    pub request: Message,
    pub room: OwnedSemaphorePermit,
}

impl Tabs {
    /// Shares the memory among the tabs. Fails if a tab could not play `launch` with its share.
    pub fn new(mut launch: Launch, fresh_seed: fn() -> u64) -> Result<Self> {
        launch.settings.memory /= limits::TABS;
        Player::new(launch.clone(), clock::started_now())?;
        Ok(Self { launch: Arc::new(launch), vacancies: Arc::new(Semaphore::new(limits::TABS)), fresh_seed })
    }

    /// Starts a player, unless there is no room for another.
    pub(super) fn open(&self) -> Option<Tab> {
        let vacancy = Arc::clone(&self.vacancies).try_acquire_owned().ok()?;
        let launch = Launch { next_seed: Some((self.fresh_seed)()), ..Launch::clone(&self.launch) };
        let (requests, inbox) = mpsc::channel();
        let (outbox, replies) = asynchronous::channel(QUEUED_REPLIES);
        let work = move || {
            // The vacancy is given back only once the player's memory is.
            let _vacancy = vacancy;
            play(Player::new(launch, clock::started_now()).ok()?, &inbox, &outbox)
        };
        thread::Builder::new().name("player".into()).stack_size(STACK_BYTES).spawn(work).ok()?;
        Some(Tab { requests, replies })
    }
}

/// Runs a player until its tab has gone.
fn play(
    mut player: Player,
    inbox: &mpsc::Receiver<QueuedRequest>,
    outbox: &asynchronous::Sender<Vec<u8>>,
) -> Option<()> {
    let send = |player: &mut Player| {
        player.take_messages().iter().try_for_each(|message| outbox.blocking_send(message.to_bytes()).ok())
    };
    loop {
        send(&mut player)?;
        let delay = player.tick();
        send(&mut player)?;
        let first = match inbox.recv_timeout(delay.unwrap_or(Duration::MAX)) {
            Ok(request) => request,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => return None,
        };
        let began = Instant::now();
        for QueuedRequest { request, room: _room } in [first].into_iter().chain(inbox.try_iter()) {
            match request {
                Message::Text(json) => player.receive(&json),
                file => player.receive_file(&file.into_data()),
            }
            if began.elapsed() > LISTENING_TIME {
                break;
            }
        }
    }
}
