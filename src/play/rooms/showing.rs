//! Telling people how a room stands: those who have it open, and those with a seat who are elsewhere.

use super::messages::{Message, RoomView, WaitingRoom};
use super::room::{Room, Standing};
use super::sql;
use crate::play::games;
use crate::play::hub::{ClientId, Context, Topic};
use crate::play::model::{Person, PersonView, PlayerId};
use crate::play::store::Result;

/// A connection that has a room open.
struct Occupant {
    client: ClientId,
    player: Option<PlayerId>,
    is_silent: bool,
}

fn occupants(cx: &Context, code: &str) -> Result<Vec<Occupant>> {
    let topic = Topic::Room(code.into());
    let inside = cx.connections.iter().filter(|(_, connection)| connection.follows(&topic));
    inside
        .map(|(client, it)| {
            Ok(Occupant { client, player: cx.store.player_of(it.browser)?, is_silent: it.is_silent })
        })
        .collect()
}

pub fn show(cx: &mut Context, room: &Room) -> Result<()> {
    let occupants = occupants(cx, &room.code)?;
    let view = |person: &Person| PersonView {
        name: person.name.clone(),
        online: occupants.iter().any(|it| it.player == Some(person.id) && !it.is_silent),
    };
    for &Occupant { client, player, .. } in &occupants {
        let you = room.standing_of(player);
        if you == Standing::Visitor && room.guest.is_some() {
            turn_out(cx, client);
        } else if let Some(game) = room.game {
            cx.outbox.send(client, &games::messages::Message::Started { game });
        } else {
            let (code, host, guest) = (room.code.clone(), view(&room.host), room.guest.as_ref().map(view));
            let view =
                RoomView { code, you, host, guest, clock: room.clock, color: room.color, rated: room.rated };
            cx.outbox.send(client, &Message::Room(view));
        }
    }
    Ok(())
}

/// Shows who is in a room now, if anyone there still waits.
pub fn show_presence(cx: &mut Context, code: &str) -> Result<()> {
    sql::load(cx, code)?.filter(|room| room.game.is_none()).map_or(Ok(()), |room| show(cx, &room))
}

pub fn show_closed(cx: &mut Context, code: &str) -> Result<()> {
    occupants(cx, code)?.into_iter().for_each(|occupant| turn_out(cx, occupant.client));
    Ok(())
}

fn turn_out(cx: &mut Context, client: ClientId) {
    cx.outbox.send(client, &Message::RoomClosed);
    cx.close_screen(client);
}

/// Tells each of some players which rooms wait for them.
pub fn notify(cx: &mut Context, players: &[PlayerId]) -> Result<()> {
    for &player in players {
        let message = waiting_rooms(cx, Some(player))?;
        cx.tell(player, &message)?;
    }
    Ok(())
}

pub fn waiting_rooms(cx: &Context, player: Option<PlayerId>) -> Result<Message> {
    let view = |room: Room| WaitingRoom {
        you: room.standing_of(player),
        code: room.code,
        host: room.host.name,
        guest: room.guest.map(|guest| guest.name),
        clock: room.clock,
    };
    Ok(Message::WaitingRooms { rooms: sql::waiting_for(cx, player)?.into_iter().map(view).collect() })
}
