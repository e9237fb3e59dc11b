//! Carries messages between a WebSocket and its player. Both queues are bounded, so a tab that sends too
//! fast or reads too slowly is made to wait.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::tab::{QueuedRequest, Tab, Tabs};
use crate::base::limits::{MESSAGE_BYTES, TABS};

/// The queue holds this many requests, or fewer if their bytes add up to the largest message.
const QUEUED_REQUESTS: usize = 256;
/// How long a tab gets to read why it was closed. Hanging up while it still sends would discard the reason.
const CLOSING_TIME: Duration = Duration::from_secs(5);

/// Why the server ends a connection.
enum CloseReason {
    NoRoom,
    TooLarge,
    PlayerFailed,
}

impl CloseReason {
    /// Returns the frame that gives the reason, for which the protocol allows 123 bytes.
    fn frame(&self) -> CloseFrame {
        let (code, reason) = match self {
            Self::NoRoom => {
                (close_code::AGAIN, format!("gol is open in {TABS} other tabs. Close one to play here."))
            }
            Self::TooLarge => (
                close_code::SIZE,
                format!(
                    "The page takes up to {} MB. Open larger files with: gol serve FILE",
                    MESSAGE_BYTES >> 20
                ),
            ),
            Self::PlayerFailed => (close_code::ERROR, "This tab's game ended on an internal error.".into()),
        };
        CloseFrame { code, reason: reason.into() }
    }
}

pub async fn upgrade(State(tabs): State<Tabs>, request: WebSocketUpgrade) -> Response {
    // A page cannot see why a handshake failed, so even a tab with no room is let in to be told.
    request.max_message_size(MESSAGE_BYTES).max_frame_size(MESSAGE_BYTES).on_upgrade(
        async move |mut socket| {
            let reason = match tabs.open() {
                Some(tab) => relay(&mut socket, tab).await,
                None => Some(CloseReason::NoRoom),
            };
            if let Some(reason) = reason {
                let _ = timeout(CLOSING_TIME, close(socket, reason)).await;
            }
        },
    )
}

/// Passes messages both ways until the connection must end, and returns why, or `None` if the tab left of its own
/// accord.
async fn relay(socket: &mut WebSocket, mut tab: Tab) -> Option<CloseReason> {
    let room = Arc::new(Semaphore::new(MESSAGE_BYTES));
    let mut waiting = None;
    loop {
        let size = waiting.as_ref().map_or(0, size_in_queue);
        tokio::select! {
            reply = tab.replies.recv() => match reply {
                Some(bytes) => socket.send(Message::binary(bytes)).await.ok()?,
                None => return Some(CloseReason::PlayerFailed),
            },
            room = Arc::clone(&room).acquire_many_owned(size), if waiting.is_some() => {
                if tab.requests.send(QueuedRequest { request: waiting.take()?, room: room.ok()? }).is_err() {
                    return Some(CloseReason::PlayerFailed);
                }
            }
            request = socket.recv(), if waiting.is_none() => match request? {
                Ok(request @ (Message::Text(_) | Message::Binary(_))) => waiting = Some(request),
                // Left to the library, unread pongs would pile up.
                Ok(Message::Ping(bytes)) => socket.send(Message::Pong(bytes)).await.ok()?,
                Ok(Message::Pong(_) | Message::Close(_)) => {}
                Err(error) => return is_too_large(&error).then_some(CloseReason::TooLarge),
            },
        }
    }
}

fn size_in_queue(request: &Message) -> u32 {
    request.clone().into_data().len().clamp(MESSAGE_BYTES / QUEUED_REQUESTS, MESSAGE_BYTES) as u32
}

fn is_too_large(error: &axum::Error) -> bool {
    matches!(error.source().and_then(|cause| cause.downcast_ref()), Some(tungstenite::Error::Capacity(_)))
}

async fn close(mut socket: WebSocket, reason: CloseReason) -> Result<(), axum::Error> {
    socket.send(Message::Close(Some(reason.frame()))).await?;
    match reason {
        // The rest of the message cannot be read, so neither can the tab's answer.
        CloseReason::TooLarge => sleep(CLOSING_TIME).await,
        _ => while socket.recv().await.transpose()?.is_some() {},
    }
    Ok(())
}
