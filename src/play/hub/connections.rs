//! The open connections, and what each of them follows.

use std::collections::HashMap;
use std::net::IpAddr;

use tokio::sync::mpsc::Sender;

use super::outbox::{ClientId, Outgoing};
use crate::play::model::{BrowserId, GameId, Moment};

/// Something that a connection can subscribe to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Topic {
    /// What concerns its player, wherever they are.
    Player,
    /// The engine's work for this connection, which ends with the subscription.
    Analysis,
    /// How many wait in each queue.
    Queues,
    Room(String),
    Game(GameId),
}

impl Topic {
    /// Whether it fills the page. A connection has one such topic at a time.
    pub(super) fn is_screen(&self) -> bool {
        matches!(self, Self::Queues | Self::Room(_) | Self::Game(_))
    }
}

pub struct Connection {
    pub browser: BrowserId,
    pub address: IpAddr,
    /// Whether it has stopped answering. It may yet come back.
    pub is_silent: bool,
    /// When it last asked something of a feature, as a page does only when somebody uses it.
    pub used_at: Moment,
    pub(super) topics: Vec<Topic>,
    /// Dropping it closes the connection.
    line: Option<Sender<Outgoing>>,
}

impl Connection {
    pub fn new(browser: BrowserId, address: IpAddr, line: Sender<Outgoing>) -> Self {
        Self {
            browser,
            address,
            is_silent: false,
            used_at: Moment::default(),
            topics: Vec::new(),
            line: Some(line),
        }
    }

    pub fn follows(&self, topic: &Topic) -> bool {
        self.topics.contains(topic)
    }

    /// A client too slow to read is hung up on. It misses nothing: it is told everything when it returns.
    pub(super) fn deliver(&mut self, outgoing: Outgoing) {
        self.line.take_if(|line| line.try_send(outgoing).is_err());
    }
}

#[derive(Default)]
pub struct Connections {
    pub(super) open: HashMap<ClientId, Connection>,
}

impl Connections {
    pub fn iter(&self) -> impl Iterator<Item = (ClientId, &Connection)> {
        self.open.iter().map(|(&client, connection)| (client, connection))
    }

    pub fn get(&self, client: ClientId) -> Option<&Connection> {
        self.open.get(&client)
    }

    /// The room or the game that a connection has open.
    pub fn screen_of(&self, client: ClientId) -> Option<&Topic> {
        self.open.get(&client)?.topics.iter().find(|topic| topic.is_screen())
    }
}
