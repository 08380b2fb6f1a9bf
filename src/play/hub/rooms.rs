//! Rooms: making, finding, joining and starting them. They live in the store alone.

use super::clients::Place;
use super::dispatch::Asker;
use super::lobby::seated;
use super::playing::require;
use super::{Hub, Outcome};
use crate::chess::Position;
use crate::play::player::{Identity, Person, clean_name};
use crate::play::protocol::{Code, Message, Refusal, RoomView};
use crate::play::record::{GameRecord, Seat};
use crate::play::room::{Room, Standing};
use crate::play::terms::{ColorChoice, Pace};

fn no_such_room() -> Refusal {
    Code::NotFound.because("There is no room with that code.")
}

impl Hub {
    /// A host has one waiting room at most, and asking again leads back to it.
    pub(super) fn create_room(&mut self, asker: Asker, name: &str) -> Outcome {
        let host = Person { identity: asker.identity, name: clean_name(name)? };
        self.count_creation(asker)?;
        self.store.delete_old_rooms()?;
        let waiting = self.store.waiting_room_of(asker.identity)?;
        if waiting.is_none() && self.store.count_waiting_rooms()? >= self.limits.waiting_rooms {
            return Err(Code::Full
                .because("The server has as many rooms as it can hold. Try again later.")
                .into());
        }
        self.store.save_player(host.identity, Some(&host.name))?;
        let code = match waiting {
            Some(code) => code,
            None => {
                let room = Room::new(self.unused_code()?, host);
                self.store.save_room(&room)?;
                room.code
            }
        };
        self.enter_room(asker, code)
    }

    fn unused_code(&self) -> Outcome<String> {
        loop {
            let code = Room::random_code();
            if self.store.load_room(&code)?.is_none() {
                return Ok(code);
            }
        }
    }

    pub(super) fn open_room(&mut self, asker: Asker, code: &str) -> Outcome {
        let room = self.find_room(asker, code)?;
        self.enter_room(asker, room.code)
    }

    pub(super) fn join_room(&mut self, asker: Asker, code: &str, name: &str) -> Outcome {
        let guest = Person { identity: asker.identity, name: clean_name(name)? };
        let mut room = self.find_room(asker, code)?;
        if room.standing_of(asker.identity) == Standing::Visitor {
            self.count_creation(asker)?;
            self.store.save_player(guest.identity, Some(&guest.name))?;
            room.guest = Some(guest);
            self.store.save_room(&room)?;
        }
        self.enter_room(asker, room.code)
    }

    /// A room that the asker has a seat in, or could take one in.
    fn find_room(&mut self, asker: Asker, code: &str) -> Outcome<Room> {
        let guesses = self.guesses.of(asker.address, self.now);
        match self.store.load_room(&code.trim().to_ascii_uppercase())? {
            Some(room) if room.standing_of(asker.identity) != Standing::Visitor => Ok(room),
            // A right guess is refused too, or the limit would stop nothing.
            _ if guesses.is_empty(self.now) => {
                Err(Code::TooFast.because("Too many wrong codes. Wait a minute, then try again.").into())
            }
            Some(room) if room.guest.is_none() => Ok(room),
            room => {
                guesses.take(self.now);
                Err(room.map_or_else(no_such_room, |_| Code::Full.because("That room is full.")).into())
            }
        }
    }

    fn enter_room(&mut self, asker: Asker, code: String) -> Outcome {
        self.go_to(asker.client, Place::Room(code.clone()))?;
        self.show_room(&code)
    }

    /// The room that the asker has open, while its game has not started.
    fn current_room(&self, asker: Asker) -> Outcome<Room> {
        let Place::Room(code) = self.place_of(asker) else {
            return Err(Code::NotAllowed.because("No room is open.").into());
        };
        let room = self.store.load_room(code)?.ok_or_else(no_such_room)?;
        require(room.game.is_none(), "The game has started.")?;
        Ok(room)
    }

    fn hosted_room(&self, asker: Asker) -> Outcome<Room> {
        let room = self.current_room(asker)?;
        require(room.standing_of(asker.identity) == Standing::Host, "Only the host can do that.")?;
        Ok(room)
    }

    pub(super) fn set_room(&mut self, asker: Asker, pace: Option<Pace>, color: ColorChoice) -> Outcome {
        let room = Room { pace: pace.map(Pace::checked).transpose()?, color, ..self.hosted_room(asker)? };
        self.store.save_room(&room)?;
        self.show_room(&room.code)
    }

    pub(super) fn start_room(&mut self, asker: Asker) -> Outcome {
        let mut room = self.hosted_room(asker)?;
        let guest = room.guest.as_ref().ok_or_else(|| Code::NotAllowed.because("Nobody has joined yet."))?;
        let seat = |person: &Person| Seat { identity: Some(person.identity), name: person.name.clone() };
        let seats = seated(seat(&room.host), room.color.draw(), seat(guest));
        room.game = Some(self.start_game(asker, GameRecord::new(seats, Position::start(), room.pace))?);
        self.store.save_room(&room)?;
        self.show_room(&room.code)
    }

    /// A guest frees the seat; the host closes the room.
    pub(super) fn leave_room(&mut self, asker: Asker) -> Outcome {
        let mut room = self.current_room(asker)?;
        match room.standing_of(asker.identity) {
            Standing::Host => self.store.delete_room(&room.code)?,
            Standing::Guest => {
                room.guest = None;
                self.store.save_room(&room)?;
            }
            Standing::Visitor => {}
        }
        self.go_to(asker.client, Place::Nowhere)
    }

    /// Tells everyone in a room how it stands. Those for whom it is over are no longer in it.
    pub(super) fn show_room(&mut self, code: &str) -> Outcome {
        let room = self.store.load_room(code)?;
        let inside = self.clients.in_room(code);
        let present: Vec<Identity> = inside.iter().map(|&(_, identity)| identity).collect();
        for (id, identity) in inside {
            let open = room
                .as_ref()
                .filter(|room| room.guest.is_none() || room.standing_of(identity) != Standing::Visitor);
            let message = match open {
                Some(&Room { game: Some(game), .. }) => Message::Started { game },
                Some(room) => Message::Room(RoomView::new(room, identity, &present)),
                None => Message::RoomClosed,
            };
            self.clients.send(id, &message);
            if let Some(client) =
                self.clients.open.get_mut(&id).filter(|_| !matches!(message, Message::Room(_)))
            {
                client.place = Place::Nowhere;
            }
        }
        Ok(())
    }
}
