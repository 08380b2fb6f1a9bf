//! The open connections, and the messages that wait for the next commit.

use std::collections::HashMap;
use std::net::IpAddr;

use tokio::sync::mpsc::Sender;

use crate::play::player::Identity;
use crate::play::protocol::{Message, Refusal, RequestId};
use crate::play::record::GameId;

pub type ClientId = u64;

pub struct Client {
    pub identity: Identity,
    pub address: IpAddr,
    pub place: Place,
    /// Dropping it closes the connection.
    line: Option<Sender<String>>,
}

/// What a connection has open.
#[derive(Clone, PartialEq, Eq)]
pub enum Place {
    Nowhere,
    Room(String),
    Game(GameId),
}

impl Client {
    pub fn new(identity: Identity, address: IpAddr, line: Sender<String>) -> Self {
        Self { identity, address, place: Place::Nowhere, line: Some(line) }
    }

    /// A client too slow to read is hung up on. It misses nothing: it is told everything when it returns.
    pub fn send_now(&mut self, json: String) {
        self.line.take_if(|line| line.try_send(json).is_err());
    }
}

#[derive(Default)]
pub struct Clients {
    pub open: HashMap<ClientId, Client>,
    outbox: Vec<(ClientId, String)>,
    /// The requests whose answers are in the outbox.
    answered: Vec<(ClientId, Option<RequestId>)>,
}

impl Clients {
    pub fn send(&mut self, client: ClientId, message: &Message) {
        self.outbox.push((client, message.to_json()));
    }

    pub fn answer(&mut self, client: ClientId, id: Option<RequestId>, refusal: Option<Refusal>) {
        self.answered.push((client, id));
        match (refusal, id) {
            (Some(refusal), _) => self.send(client, &refusal.answering(id)),
            (None, Some(id)) => self.send(client, &Message::Done { id }),
            (None, None) => {}
        }
    }

    /// Replaces all that waits to be sent by a refusal of each request.
    pub fn retract(&mut self, refusal: &Refusal) {
        self.outbox.clear();
        for (client, id) in std::mem::take(&mut self.answered) {
            self.send(client, &refusal.clone().answering(id));
        }
    }

    pub fn flush(&mut self) {
        self.answered.clear();
        for (id, json) in self.outbox.drain(..) {
            if let Some(client) = self.open.get_mut(&id) {
                client.send_now(json);
            }
        }
    }

    pub fn in_room(&self, code: &str) -> Vec<(ClientId, Identity)> {
        let inside =
            self.open.iter().filter(|(_, client)| matches!(&client.place, Place::Room(at) if at == code));
        inside.map(|(&id, client)| (id, client.identity)).collect()
    }
}
