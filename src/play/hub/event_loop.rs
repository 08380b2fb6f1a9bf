//! The hub's loop.
//!
//! It takes the events that are waiting, has the features act on them, commits to the store, and only then
//! sends what they said. So nobody hears of a move that is not on the disk, and under load one sync serves
//! many moves.

use std::time::Duration;

use super::connections::{Connection, Topic};
use super::context::{Asker, Context};
use super::errand::{Errand, NO_CLIENT};
use super::feature::{Failure, Feature, Features, Outcome};
use super::inbox::{Event, Events};
use super::messages::{Message, RawRequest, Request, TopicName};
use super::news::News;
use super::outbox::{ClientId, Reply};
use crate::play::model::{Code, Moment, Owner, Refusal};
use crate::play::store::StoreError;
use crate::play::system::warn;

/// A longer run of events would keep the first of them waiting too long for its answer.
const MAX_BATCH: usize = 128;

pub struct Hub<F> {
    features: F,
    cx: Context,
    events: Events,
    /// Why the batch in hand cannot be saved.
    failure: Option<StoreError>,
    is_stopping: bool,
}

impl<F: Features> Hub<F> {
    pub fn start(features: F, cx: Context, events: Events) -> Self {
        let mut hub = Self { features, cx, events, failure: None, is_stopping: false };
        hub.announce(News::ServerStarted);
        hub.end_batch();
        hub
    }

    /// Works until [`Event::Stop`].
    pub fn run(&mut self) {
        while !self.is_stopping {
            let wait = self.next_timer().map_or(Duration::MAX, |time| time - self.cx.clock.now());
            self.run_batch(wait);
        }
    }

    pub fn next_timer(&self) -> Option<Moment> {
        self.cx.timers.next()
    }

    /// One turn of the loop, which waits at most so long for its first event.
    pub fn run_batch(&mut self, wait: Duration) {
        let events = self.events.clone();
        for (time, event) in events.recv_timeout(wait).into_iter().chain(events.try_iter()).take(MAX_BATCH) {
            // A flag that fell before the event comes first.
            self.advance_to(time);
            self.handle(event);
            if self.failure.is_some() || self.is_stopping {
                break;
            }
        }
        // The time is read first: a move that came before it and still waits in the queue must beat its flag.
        let now = self.cx.clock.now();
        if events.is_empty() {
            self.advance_to(now);
        }
        self.end_batch();
    }

    fn advance_to(&mut self, time: Moment) {
        self.cx.now = self.cx.now.max(time);
        while let Some(owner) = self.cx.timers.take_due(self.cx.now) {
            let _ = self.attempt(|features, cx| features.wake(cx, owner));
        }
    }

    fn end_batch(&mut self) {
        let failure = self.failure.take().or_else(|| self.cx.store.commit().err());
        let refusal = failure.inspect(|error| warn(error)).map(|error| error.refusal());
        if let Some(refusal) = &refusal {
            self.cx.store.roll_back();
            self.cx.outbox.retract(refusal);
        }
        for feature in self.features.each() {
            feature.end_batch(&mut self.cx, refusal.as_ref().map_or(Ok(()), Err));
        }
        for (client, outgoing) in self.cx.outbox.release() {
            if let Some(connection) = self.cx.connections.open.get_mut(&client) {
                connection.deliver(outgoing);
            }
        }
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Connected(client, connection) => {
                let outcome = self.attempt(|features, cx| connect(features, cx, client, connection));
                self.cx.outbox.admit(client, outcome);
            }
            Event::Request { client, request, lag } => {
                let outcome = self.attempt(|features, cx| serve(features, cx, client, lag, &request));
                self.cx.outbox.answer(client, request.id(), outcome);
            }
            Event::Silence { client, since } => {
                if let Some(connection) = self.cx.connections.open.get_mut(&client) {
                    connection.is_silent = since.is_some();
                }
                self.announce(News::Silence { client, since });
            }
            Event::Disconnected(client) => {
                self.cx.unsubscribe(client, |_| true);
                self.cx.connections.open.remove(&client);
                self.spread_news();
            }
            Event::Errand(Errand { browser, address, work, receipt }) => {
                let outcome = self.attempt(|_, cx| {
                    let player = cx.store.player_of(browser)?;
                    work(cx, Asker { client: NO_CLIENT, browser, player, address, lag: Duration::ZERO })
                });
                self.cx.outbox.sign(receipt, outcome);
            }
            Event::Chore(work) => drop(self.attempt(|_, cx| work(cx))),
            Event::Job(result) => self.call(result.owner, |feature, cx| feature.take_result(cx, result)),
            Event::Stop => {
                self.is_stopping = true;
                self.announce(News::ServerStopping);
            }
        }
    }

    fn announce(&mut self, news: News) {
        self.cx.publish(news);
        self.spread_news();
    }

    fn spread_news(&mut self) {
        let _ = self.attempt(|_, _| Ok(()));
    }

    /// Calls the feature that an owner belongs to. Nobody waits for an answer.
    fn call(&mut self, owner: Owner, work: impl FnOnce(&mut dyn Feature, &mut Context) -> Outcome) {
        let _ = self.attempt(|features, cx| features.owning(owner).map_or(Ok(()), |it| work(it, cx)));
    }

    /// Does one piece of work, and spreads the news that comes of it.
    fn attempt<T>(&mut self, work: impl FnOnce(&mut F, &mut Context) -> Outcome<T>) -> Result<T, Refusal> {
        let mark = self.cx.store.mark();
        let mut outcome = work(&mut self.features, &mut self.cx);
        while let Some(news) = self.cx.news.pop_front() {
            // All hear it even if one fails, or a game would keep a viewer who has gone.
            for feature in self.features.each() {
                if let Err(Failure::Store(error)) = feature.hear(&mut self.cx, &news) {
                    outcome = Err(error.into());
                }
            }
        }
        outcome.map_err(|failure| match failure {
            Failure::Refused(refusal) => refusal,
            Failure::Store(error) => {
                let refusal = error.refusal();
                // Something that cannot be read spoils nothing but the work that needed it.
                if self.cx.store.is_unchanged_since(mark) {
                    warn(error);
                } else {
                    self.failure.get_or_insert(error);
                }
                refusal
            }
        })
    }
}

fn connect(features: &mut impl Features, cx: &mut Context, client: ClientId, new: Connection) -> Outcome {
    let address = new.address;
    cx.connections.open.insert(client, new);
    let neighbours = cx.connections.iter().filter(|(_, other)| other.address == address).count();
    if !address.is_loopback() && neighbours > cx.limits.sockets_per_address {
        return Err(Code::Full.because("Too many pages are open at your address.").into());
    }
    let asker = identify(cx, client, Duration::ZERO)?;
    features.greet(cx, asker)
}

fn identify(cx: &Context, client: ClientId, lag: Duration) -> Outcome<Asker> {
    let connection = cx.connections.open.get(&client);
    let &Connection { browser, address, .. } =
        connection.ok_or_else(|| Code::NotAllowed.because("The connection is closed."))?;
    Ok(Asker { client, browser, player: cx.store.player_of(browser)?, address, lag })
}

fn serve(
    features: &mut impl Features,
    cx: &mut Context,
    client: ClientId,
    lag: Duration,
    request: &RawRequest,
) -> Outcome<Reply> {
    match request.read()? {
        Some(Request::Ping { sent: None }) => {}
        Some(Request::Ping { sent: Some(sent) }) => {
            cx.outbox.send(client, &Message::Pong { sent, now_ms: cx.now.millis() });
        }
        Some(Request::Subscribe { topic: TopicName::Player }) => {
            let player = identify(cx, client, lag)?.player;
            cx.subscribe(client, Topic::Player);
            cx.publish(News::Subscribed { client, player });
        }
        Some(Request::Close) => cx.close_screen(client),
        None => {
            let asker = identify(cx, client, lag)?;
            cx.connections.open.entry(client).and_modify(|connection| connection.used_at = cx.now);
            return features.serve(cx, asker, request);
        }
    }
    Ok(Reply::Done)
}
