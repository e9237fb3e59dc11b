//! Taking in requests and files, and answering each under its id.

use super::opening::{self, IncomingPattern};
use super::wire::{Message, Reply, Request, RequestNumber, Upload, UploadPurpose};
use super::{PatternChoice, Player, Replies, drawings, files, routing, session};
use crate::Error;
use crate::format::{self, Contents, Loaded, rule_file};

/// What is to be done with the next file whose bytes come, and the id of the request that said so.
#[derive(Default)]
pub struct AnnouncedFile {
    pub upload: Upload,
    pub request_id: Option<u32>,
}

impl Player {
    /// Takes a request as JSON, which may have a `requestId`.
    pub fn receive(&mut self, json: &str) {
        // The id is read by itself, so that even a bad request is answered under it.
        let id = serde_json::from_str(json).ok().and_then(|RequestNumber { request_id }| request_id);
        match serde_json::from_str(json) {
            Ok(Request::Upload(upload)) => self.next_file = AnnouncedFile { upload, request_id: id },
            Ok(request) => self.respond(id, |player| player.prepare_and_route(request)),
            Err(cause) => {
                let cause = Error::excerpt(&cause.to_string());
                self.respond(id, |_| Err(Error::invalid(format!("bad request: {cause}"))));
            }
        }
    }

    /// Does with the contents of a file what [`Request::Upload`] said.
    pub fn receive_file(&mut self, bytes: &[u8]) {
        let AnnouncedFile { upload, request_id } = std::mem::take(&mut self.next_file);
        self.respond(request_id, |player| {
            player.end_drafts();
            let mut outcome = player.take_file(&upload, bytes);
            player.awaits_rule = files::awaiting_rule(&mut outcome, upload, bytes);
            outcome
        });
    }

    fn take_file(&mut self, Upload { name, purpose }: &Upload, bytes: &[u8]) -> Replies {
        let reading = self.bench.reading();
        // An older rule file has nothing in it to tell it by, not even its rule's name.
        let is_older = rule_file::is_named_like_one(name.as_ref()) && !name.to_lowercase().ends_with(".rule");
        let older = is_older.then(|| rule_file::read(bytes, name.as_ref(), reading.memory).ok()).flatten();
        let contents = match older.filter(|file| file.definition().is_some()) {
            Some(file) => Contents::One(Loaded::of_rule_file(&file, reading.rules)?.into()),
            None => format::open(bytes, reading)?,
        };
        let mut loaded = match contents {
            Contents::Several(collection) if *purpose != UploadPurpose::Store => {
                return Ok(vec![self.offer(PatternChoice::of(collection, *purpose))]);
            }
            contents => contents.take(None, reading)?,
        };
        if let Some(file) = &loaded.bare_rule {
            self.bench.keep_rule_file(file.clone());
            if let Some(files::FileAwaitingRule { upload, bytes }) = self.awaits_rule.take()
                && let Ok(replies) = self.take_file(&upload, &bytes)
            {
                return Ok(replies);
            }
        }
        loaded.document.name_after(name.as_ref());
        match purpose {
            UploadPurpose::Open => self.open(IncomingPattern::file(loaded)),
            UploadPurpose::Paste => self.paste(loaded),
            UploadPurpose::Store => {
                let (round, warnings) = opening::as_drawing(loaded)?;
                let described =
                    Message::new(drawings::describe(&round), session::save(&round, &self.view, None)?);
                Ok(warnings.into_iter().map(Message::notice).chain([described]).collect())
            }
        }
    }

    /// Takes a request that has no id.
    pub fn handle(&mut self, request: Request) {
        self.respond(None, |player| player.prepare_and_route(request));
    }

    /// Carries out a request. A request that fails changes nothing, and its error goes in its `done` reply, or else in
    /// a notice.
    fn respond(&mut self, id: Option<u32>, work: impl FnOnce(&mut Self) -> Replies) {
        let earlier = self.outbox.len();
        let outcome = work(self);
        let done = id.map(|_| Reply::Done { error: outcome.as_ref().err().map(Error::for_player) }.into());
        self.spread_commits();
        self.outbox
            .extend(outcome.unwrap_or_else(|error| Vec::from_iter(id.is_none().then(|| error.into()))));
        self.outbox.extend(done);
        self.outbox[earlier..].iter_mut().for_each(|message| message.request_id = id);
    }

    /// Ends any gesture or move that cannot go on through the request, and then carries the request out.
    fn prepare_and_route(&mut self, request: Request) -> Replies {
        match request {
            Request::Frame | Request::Save { .. } => return self.route_request(request),
            _ if routing::leaves_gesture(&request) => {}
            _ if routing::leaves_lifted_piece(&request) => self.end_gesture(),
            _ => self.end_drafts(),
        }
        self.has_changed = true;
        self.route_request(request)
    }
}
