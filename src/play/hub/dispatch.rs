//! Hands each event to the part of the hub that deals with it.

use std::net::IpAddr;
use std::time::Instant;

use super::clients::Place;
use super::{Client, ClientId, Event, Failure, Hub, Outcome, storage_refusal};
use crate::play::player::Identity;
use crate::play::protocol::{self, Code, Message, Request, RequestId};
use crate::play::store::StoreError;

/// Who made the request in hand.
#[derive(Clone, Copy)]
pub struct Asker {
    pub client: ClientId,
    pub identity: Identity,
    pub address: IpAddr,
}

impl Hub {
    pub(super) fn handle(&mut self, event: Event) -> Result<(), StoreError> {
        let outcome = match event {
            Event::Connected(id, client) => self.connect(id, client),
            Event::Request { client, id, request, at } => return self.answer(client, id, request, at),
            Event::Disconnected(id) => {
                self.now = Instant::now();
                let left = self.go_to(id, Place::Nowhere);
                self.clients.open.remove(&id);
                left
            }
            Event::Pgn { player, game, reply } => {
                let _ = reply.send(self.export(player, game));
                Ok(())
            }
            Event::Thought(done) => self.take_thought(done),
            Event::Stop => self.stop(),
        };
        match outcome {
            Err(Failure::Store(error)) => Err(error),
            Ok(()) | Err(Failure::Refused(_)) => Ok(()),
        }
    }

    fn connect(&mut self, id: ClientId, mut client: Client) -> Outcome {
        let neighbours = self.clients.open.values().filter(|other| other.address == client.address);
        if !client.address.is_loopback() && neighbours.count() >= self.limits.sockets_per_address {
            let refusal = Code::Full.because("Too many pages are open at your address.");
            client.send_now(refusal.answering(None).to_json());
            return Ok(());
        }
        let welcome = Message::Welcome {
            protocol: protocol::VERSION,
            name: self.store.name_of(client.identity)?,
            invite_url: self.invitation.url.as_deref(),
            port: self.invitation.port,
        };
        client.send_now(welcome.to_json());
        self.clients.open.insert(id, client);
        Ok(())
    }

    fn answer(
        &mut self,
        client: ClientId,
        id: Option<RequestId>,
        request: Request,
        at: Instant,
    ) -> Result<(), StoreError> {
        let Some(&Client { identity, address, .. }) = self.clients.open.get(&client) else { return Ok(()) };
        self.now = self.now.max(at);
        // A flag that fell before the request comes first.
        let alarms = self.ring_alarms().map_err(Failure::Store);
        let (refusal, saved) =
            match alarms.and_then(|()| self.serve(Asker { client, identity, address }, request)) {
                Ok(()) => (None, Ok(())),
                Err(Failure::Refused(refusal)) => (Some(refusal), Ok(())),
                Err(Failure::Store(error)) => (Some(storage_refusal(&error)), Err(error)),
            };
        self.clients.answer(client, id, refusal);
        saved
    }

    fn serve(&mut self, asker: Asker, request: Request) -> Outcome {
        match request {
            Request::Ping => Ok(()),
            Request::List { before } => self.list(asker, before),
            Request::Play(terms) => self.play_computer(asker, terms),
            Request::Open { game } => self.open_game(asker, game),
            Request::CreateRoom { name } => self.create_room(asker, &name),
            Request::OpenRoom { code } => self.open_room(asker, &code),
            Request::JoinRoom { code, name } => self.join_room(asker, &code, &name),
            Request::SetRoom { clock, color } => self.set_room(asker, clock, color),
            Request::StartRoom => self.start_room(asker),
            Request::LeaveRoom => self.leave_room(asker),
            Request::Move { ply, r#move } => {
                self.act(asker, |table, color, now| table.play_text(color, ply, &r#move, now))
            }
            Request::Hint => self.hint(asker),
            Request::Undo => self.act(asker, |table, color, now| table.undo(color, now)),
            Request::Aids(aids) => self.act(asker, |table, _, _| table.set_aids(aids)),
            Request::Draw { agree } => self.act(asker, |table, color, now| table.draw(color, agree, now)),
            Request::Resign => self.act(asker, |table, color, now| table.resign(color, now)),
            Request::Rematch { agree } => self.rematch(asker, agree),
            Request::Review { ply } => self.review(asker, ply),
        }
    }

    /// Takes a connection out of the room or game that it has open, and notes its new place.
    pub(super) fn go_to(&mut self, id: ClientId, place: Place) -> Outcome {
        let Some(client) = self.clients.open.get_mut(&id).filter(|client| client.place != place) else {
            return Ok(());
        };
        match std::mem::replace(&mut client.place, place) {
            Place::Nowhere => Ok(()),
            Place::Room(code) => self.show_room(&code),
            Place::Game(game) => self.leave_table(id, game),
        }
    }

    pub(super) fn place_of(&self, asker: Asker) -> &Place {
        self.clients.open.get(&asker.client).map_or(&Place::Nowhere, |client| &client.place)
    }
}
