//! What a front and the player say to each other.
//!
//! The page sends each [`Request`] as JSON text, and a file as plain bytes after [`Request::Upload`]. It gets
//! [`Message`]s back. If a request has a `requestId`, so has every reply that it causes at once, and the last of
//! those is [`Reply::Done`].
//!
//! Positions are in screen pixels from the top-left of the board's area; big integers are decimal strings.
//! `web/wire.d.ts` is generated from these types.

macro_rules! wire {
    ($serde:ident: $($item:item)*) => {$(
        #[derive(Clone, Debug, $serde)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

mod catalogue;
mod frame;
mod replies;
mod requests;

use serde::Serialize;

use crate::Error;
pub use crate::format::stored_challenge::{Author, ChallengeTerms, OwnGoal};
pub use {catalogue::*, frame::*, replies::*, requests::*};

/// A reply, and the bytes that go with it.
pub struct Message {
    pub reply: Reply,
    pub payload: Vec<u8>,
    /// The id of the request that it answers, if that had one.
    pub request_id: Option<u32>,
}

impl Message {
    pub fn new(reply: Reply, payload: Vec<u8>) -> Self {
        Self { reply, payload, request_id: None }
    }

    pub fn notice(text: impl Into<String>) -> Self {
        Reply::Notice { text: text.into(), is_error: false }.into()
    }

    /// The length of the reply's JSON as four bytes, lowest first, then the JSON, then the payload.
    pub fn to_bytes(&self) -> Vec<u8> {
        /// A reply with the id of its request.
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Envelope<'a> {
            #[serde(skip_serializing_if = "Option::is_none")]
            request_id: Option<u32>,
            #[serde(flatten)]
            reply: &'a Reply,
        }
        let envelope = Envelope { request_id: self.request_id, reply: &self.reply };
        let json = serde_json::to_vec(&envelope).expect("replies are plain data");
        [&(json.len() as u32).to_le_bytes(), json.as_slice(), &self.payload].concat()
    }
}

impl From<Reply> for Message {
    fn from(reply: Reply) -> Self {
        Self::new(reply, Vec::new())
    }
}

impl From<Error> for Message {
    fn from(error: Error) -> Self {
        Reply::Notice { text: error.for_player(), is_error: true }.into()
    }
}
