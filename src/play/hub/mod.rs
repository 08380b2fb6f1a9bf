//! The one thread that owns every game.
//!
//! It takes the events that are waiting, acts on them, commits to the store, and only then sends what it
//! has to say. So nobody hears of a move that is not on the disk, and under load one sync serves many moves.

mod clients;
mod dispatch;
mod lobby;
mod playing;
mod rooms;
mod table;
mod tables;
mod thinking;

use std::collections::{BTreeSet, HashMap};
use std::time::Instant;

use crossbeam::channel::{Receiver, RecvTimeoutError};
use tokio::sync::oneshot;

pub use clients::{Client, ClientId};

use self::clients::Clients;
use self::table::Table;
use super::limits::{Limits, Meter};
use super::player::Identity;
use super::pool::{Done, Pool};
use super::protocol::{Code, Refusal, Request, RequestId};
use super::record::GameId;
use super::store::{Store, StoreError};
use super::system::warn;

/// A longer run of events would keep the first of them waiting too long for its answer.
const MAX_BATCH: usize = 128;

pub enum Event {
    Connected(ClientId, Client),
    /// `at` is when it reached the server: time in the queue is not the player's.
    Request {
        client: ClientId,
        id: Option<RequestId>,
        request: Request,
        at: Instant,
    },
    Disconnected(ClientId),
    Pgn {
        player: Identity,
        game: GameId,
        reply: oneshot::Sender<Result<String, Refusal>>,
    },
    Thought(Done),
    Stop,
}

/// Where a friend can find the server.
pub struct Invitation {
    /// `None` when only this machine can.
    pub url: Option<String>,
    pub port: u16,
}

/// Why a request failed.
enum Failure {
    /// Nothing has changed.
    Refused(Refusal),
    /// The batch cannot be saved.
    Store(StoreError),
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        match error {
            // One damaged game is no reason to fail the others.
            StoreError::Damaged(_) => Self::Refused(storage_refusal(&error)),
            _ => Self::Store(error),
        }
    }
}

type Outcome<T = ()> = Result<T, Failure>;

fn storage_refusal(error: &StoreError) -> Refusal {
    Code::Storage.because(format!("The server's storage failed: {error}."))
}

pub struct Hub {
    store: Store,
    pool: Pool,
    limits: Limits,
    invitation: Invitation,
    clients: Clients,
    /// The games that are on a screen, or whose clock runs.
    tables: HashMap<GameId, Table>,
    /// When each table next needs attention.
    alarms: BTreeSet<(Instant, GameId)>,
    /// The tables that this batch has changed.
    touched: Vec<GameId>,
    guesses: Meter,
    creations: Meter,
    /// The time of the event in hand. It never goes back.
    now: Instant,
    stopping: bool,
}

impl Hub {
    pub fn new(store: Store, pool: Pool, limits: Limits, invitation: Invitation) -> Result<Self, StoreError> {
        let mut hub = Self {
            store,
            pool,
            limits,
            invitation,
            clients: Clients::default(),
            tables: HashMap::new(),
            alarms: BTreeSet::new(),
            touched: Vec::new(),
            guesses: Meter::new(limits.guesses),
            creations: Meter::new(limits.creations),
            now: Instant::now(),
            stopping: false,
        };
        for id in hub.store.games_on_the_clock()? {
            hub.reload(id);
        }
        Ok(hub)
    }

    /// Works until [`Event::Stop`].
    pub fn run(mut self, events: &Receiver<Event>) {
        while !self.stopping {
            let first = match self.alarms.first() {
                Some(&(time, _)) => events.recv_deadline(time),
                None => events.recv().map_err(RecvTimeoutError::from),
            };
            let mut batch = first.into_iter().chain(events.try_iter()).take(MAX_BATCH);
            let handled = batch.try_for_each(|event| self.handle(event));
            // A move that came in time and still waits in the queue must beat its flag.
            if events.is_empty() {
                self.now = Instant::now();
            }
            match handled.and_then(|()| self.ring_alarms()).and_then(|()| self.store.commit()) {
                Ok(()) => self.touched.clear(),
                Err(error) => self.recover(&error),
            }
            self.clients.flush();
        }
    }

    /// Forgets a batch that could not be saved: its requests are refused, and its games go back to what the
    /// store holds.
    fn recover(&mut self, error: &StoreError) {
        warn(error);
        self.store.roll_back();
        self.clients.retract(&storage_refusal(error));
        for id in BTreeSet::from_iter(std::mem::take(&mut self.touched)) {
            self.reload(id);
        }
    }
}
