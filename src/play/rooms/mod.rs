//! Rooms, where two people meet before their game. They live in the store alone.

pub mod messages;
mod room;
mod showing;
mod sql;

use self::messages::Request;
use self::room::{Room, Standing};
use super::games::{self, GameRecord, Games};
use super::hub::{Asker, Context, Feature, News, Outcome, Reply, Topic};
use super::model::{
    ClockSetting, Code, Limits, Meter, Mode, PlayerId, Refusal, Seat, random_letters, require,
};
use super::players::{self, given_or_known};
use crate::chess::Position;

const CODE_LENGTH: usize = 6;

pub struct Rooms {
    guesses: Meter,
}

impl Rooms {
    pub fn new(limits: &Limits) -> Self {
        Self { guesses: Meter::new(limits.guesses) }
    }

    pub fn serve(
        &mut self,
        games: &mut Games,
        cx: &mut Context,
        asker: Asker,
        request: Request,
    ) -> Outcome<Reply> {
        match request {
            Request::CreateRoom { name } => create(cx, asker, name)?,
            Request::OpenRoom { code } => {
                let room = self.find(cx, asker, &code)?;
                enter(cx, asker, &room)?;
            }
            Request::JoinRoom { code, name } => self.join(cx, asker, &code, name)?,
            Request::SetRoom { clock, color, rated } => {
                let clock = clock.map(ClockSetting::checked).transpose()?;
                let (room, rated) = (waiting(hosted_room(cx, asker)?)?, rated == Some(true));
                if rated && clock.is_none() {
                    return Err(Code::BadRequest.because("A rated game needs a clock.").into());
                }
                update(cx, &Room { clock, color, rated, ..room })?;
            }
            Request::FreeSeat => {
                let room = waiting(hosted_room(cx, asker)?)?;
                free_seat(cx, room)?;
            }
            Request::StartRoom => start(games, cx, asker)?,
            Request::LeaveRoom => leave(cx, asker)?,
        }
        Ok(Reply::Done)
    }

    /// A room that the asker has a seat in, or could take one in.
    fn find(&mut self, cx: &Context, asker: Asker, code: &str) -> Outcome<Room> {
        let guesses = self.guesses.of(asker.address, cx.now);
        match sql::load(cx, &code.trim().to_ascii_uppercase())? {
            Some(room) if room.standing_of(asker.player) != Standing::Visitor => Ok(room),
            // A right guess is refused too, or the limit would stop nothing.
            _ if guesses.is_empty(cx.now) => Err(Refusal::too_many_guesses().into()),
            Some(room) if room.guest.is_none() => Ok(room),
            room => {
                guesses.take(cx.now);
                Err(room.map_or_else(no_such_room, |_| Code::Full.because("That room is full.")).into())
            }
        }
    }

    fn join(&mut self, cx: &mut Context, asker: Asker, code: &str, name: Option<String>) -> Outcome {
        let name = given_or_known(cx, asker, name)?;
        let mut room = self.find(cx, asker, code)?;
        if room.standing_of(asker.player) != Standing::Visitor {
            return enter(cx, asker, &room);
        }
        cx.count_creation(asker)?;
        room.guest = Some(players::enrol_as(cx, asker, name)?);
        cx.subscribe(asker.client, Topic::Room(room.code.clone()));
        update(cx, &room)
    }
}

impl Feature for Rooms {
    fn name(&self) -> &'static str {
        "rooms"
    }

    fn hear(&mut self, cx: &mut Context, news: &News) -> Outcome {
        match *news {
            News::Subscribed { client, player } => {
                let message = showing::waiting_rooms(cx, player)?;
                cx.outbox.send(client, &message);
            }
            News::Left { topic: Topic::Room(ref code), .. } => showing::show_presence(cx, code)?,
            News::Silence { client, .. } => {
                if let Some(Topic::Room(code)) = cx.connections.screen_of(client).cloned() {
                    showing::show_presence(cx, &code)?;
                }
            }
            News::Renamed(player) => {
                for room in sql::waiting_for(cx, Some(player))? {
                    update(cx, &room)?;
                }
            }
            News::Removed(player) => turn_out(cx, player)?,
            News::GameEnded(game) => sql::lead_to(cx, game, game)?,
            News::Rematch { of, game } => sql::lead_to(cx, of, game)?,
            _ => {}
        }
        Ok(())
    }
}

/// A host has one waiting room at most, and asking again leads back to it.
fn create(cx: &mut Context, asker: Asker, name: Option<String>) -> Outcome {
    let name = given_or_known(cx, asker, name)?;
    cx.count_creation(asker)?;
    sql::delete_old(cx)?;
    let mut rooms = sql::waiting_for(cx, asker.player)?.into_iter();
    let own = rooms.find(|room| room.standing_of(asker.player) == Standing::Host);
    if own.is_none() && sql::count_waiting(cx)? >= cx.limits.waiting_rooms {
        return Err(Code::Full
            .because("The server has as many rooms as it can hold. Try again later.")
            .into());
    }
    let host = players::enrol_as(cx, asker, name)?;
    let room = match own {
        Some(room) => Room { host, ..room },
        None => Room::new(unused_code(cx)?, host),
    };
    cx.subscribe(asker.client, Topic::Room(room.code.clone()));
    update(cx, &room)
}

fn unused_code(cx: &Context) -> Outcome<String> {
    loop {
        let code = random_letters(CODE_LENGTH);
        if sql::load(cx, &code)?.is_none() {
            return Ok(code);
        }
    }
}

fn enter(cx: &mut Context, asker: Asker, room: &Room) -> Outcome {
    cx.subscribe(asker.client, Topic::Room(room.code.clone()));
    match room.game {
        Some(game) => cx.outbox.send(asker.client, &games::messages::Message::Started { game }),
        None => showing::show(cx, room)?,
    }
    Ok(())
}

/// To start a room again leads to the game that it has.
fn start(games: &mut Games, cx: &mut Context, asker: Asker) -> Outcome {
    let room = hosted_room(cx, asker)?;
    if room.game.is_some() {
        return enter(cx, asker, &room);
    }
    let guest = room.guest.clone().ok_or_else(|| Code::NotAllowed.because("Nobody has joined yet."))?;
    cx.count_creation(asker)?;
    let seats = Seat::Person(room.host.clone()).against(Seat::Person(guest), room.color.draw());
    let mode = if room.rated { Mode::Rated } else { Mode::Casual };
    let record = GameRecord::new(seats, mode, Position::start(), room.clock, cx.date());
    let game = games::start(games, cx, asker, record)?;
    update(cx, &Room { game: Some(game), ..room })
}

/// A guest frees the seat; the host closes the room.
fn leave(cx: &mut Context, asker: Asker) -> Outcome {
    let room = waiting(open_room(cx, asker)?)?;
    cx.close_screen(asker.client);
    give_up_seat(cx, room, asker.player)
}

fn give_up_seat(cx: &mut Context, room: Room, player: Option<PlayerId>) -> Outcome {
    match room.standing_of(player) {
        Standing::Host => {
            sql::delete(cx, &room.code)?;
            showing::show_closed(cx, &room.code)?;
            Ok(showing::notify(cx, &room.players())?)
        }
        Standing::Guest => free_seat(cx, room),
        Standing::Visitor => Ok(()),
    }
}

fn turn_out(cx: &mut Context, player: PlayerId) -> Outcome {
    for room in sql::waiting_for(cx, Some(player))? {
        give_up_seat(cx, room, Some(player))?;
    }
    Ok(sql::delete_all_of(cx, player)?)
}

fn free_seat(cx: &mut Context, mut room: Room) -> Outcome {
    let guest = room.guest.take().map(|guest| guest.id);
    update(cx, &room)?;
    Ok(showing::notify(cx, guest.as_slice())?)
}

/// Saves a room, and tells all whom it concerns.
fn update(cx: &mut Context, room: &Room) -> Outcome {
    sql::save(cx, room)?;
    for player in room.players().into_iter().filter(|_| room.rated) {
        players::go_public(cx, player)?;
    }
    // The store knows which names they go by now.
    let room = sql::load(cx, &room.code)?.ok_or_else(no_such_room)?;
    showing::show(cx, &room)?;
    Ok(showing::notify(cx, &room.players())?)
}

fn open_room(cx: &Context, asker: Asker) -> Outcome<Room> {
    let Some(Topic::Room(code)) = cx.connections.screen_of(asker.client) else {
        return Err(Code::NotAllowed.because("No room is open.").into());
    };
    Ok(sql::load(cx, code)?.ok_or_else(no_such_room)?)
}

fn hosted_room(cx: &Context, asker: Asker) -> Outcome<Room> {
    let room = open_room(cx, asker)?;
    require(room.standing_of(asker.player) == Standing::Host, "Only the host can do that.")?;
    Ok(room)
}

fn waiting(room: Room) -> Result<Room, Refusal> {
    require(room.game.is_none(), "The game has started.").map(|()| room)
}

fn no_such_room() -> Refusal {
    Code::NotFound.because("There is no room with that code.")
}
