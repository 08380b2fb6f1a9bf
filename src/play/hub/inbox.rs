//! How the other threads reach the hub.

use std::sync::Arc;
use std::time::Duration;

use crossbeam::channel::{self, Receiver, Sender};

use super::connections::Connection;
use super::context::Context;
use super::errand::Errand;
use super::feature::Outcome;
use super::messages::RawRequest;
use super::outbox::ClientId;
use crate::play::jobs::JobResult;
use crate::play::model::{Clock, Moment, Refusal};

/// With this many events waiting, a new request is refused.
const MAX_BACKLOG: usize = 10_000;

pub enum Event {
    Connected(ClientId, Connection),
    /// `lag` is the connection's round trip.
    Request {
        client: ClientId,
        request: RawRequest,
        lag: Duration,
    },
    /// The connection has said nothing since a moment; with `None`, it is heard again.
    Silence {
        client: ClientId,
        since: Option<Moment>,
    },
    Disconnected(ClientId),
    Errand(Errand),
    /// Work that no client has asked for.
    Chore(fn(&mut Context) -> Outcome),
    Job(JobResult),
    Stop,
}

/// Each event comes with the time at which it was sent: its wait in the queue is not a player's.
pub type Events = Receiver<(Moment, Event)>;

#[derive(Clone)]
pub struct Inbox {
    queue: Sender<(Moment, Event)>,
    clock: Arc<dyn Clock>,
}

impl Inbox {
    pub fn new(clock: Arc<dyn Clock>) -> (Self, Events) {
        let (queue, events) = channel::unbounded();
        (Self { queue, clock }, events)
    }

    pub fn send(&self, event: Event) {
        // This fails only when the hub has stopped.
        let _ = self.queue.send((self.clock.now(), event));
    }

    /// Sends what can be turned down, unless the hub is far behind.
    pub fn offer(&self, event: Event) -> Result<(), Refusal> {
        if self.queue.len() >= MAX_BACKLOG {
            return Err(Refusal::busy());
        }
        self.send(event);
        Ok(())
    }
}
