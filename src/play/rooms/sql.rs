//! The table `rooms`.

use rusqlite::Row;

use super::room::Room;
use crate::play::hub::Context;
use crate::play::model::{GameId, Person, PlayerId};
use crate::play::store::Result;
use crate::play::store::columns::{Word, read_clock};

/// A room is forgotten a day after it last changed.
const LIFE_SECONDS: i64 = 24 * 3600;

/// The rooms that changed after `?1`, with the names of their people.
const SELECT: &str = "
    SELECT *, coalesce((SELECT name FROM public_names WHERE player = host AND rated),
                       (SELECT name FROM players WHERE id = host)) AS host_name,
              coalesce((SELECT name FROM public_names WHERE player = guest AND rated),
                       (SELECT name FROM players WHERE id = guest)) AS guest_name
    FROM rooms WHERE +touched > ?1";

fn oldest(cx: &Context) -> i64 {
    cx.date() - LIFE_SECONDS
}

pub fn load(cx: &Context, code: &str) -> Result<Option<Room>> {
    cx.store.find(&format!("{SELECT} AND code = ?2"), (oldest(cx), code), read_room)
}

/// The rooms in which a player has a seat, and whose game has not begun.
pub fn waiting_for(cx: &Context, player: Option<PlayerId>) -> Result<Vec<Room>> {
    let sql = format!("{SELECT} AND (host = ?2 OR guest = ?2) AND game IS NULL ORDER BY touched DESC");
    cx.store.find_all(&sql, (oldest(cx), player), read_room)
}

pub fn count_waiting(cx: &Context) -> Result<u32> {
    cx.store.count("SELECT count(*) FROM rooms WHERE game IS NULL", [])
}

pub fn save(cx: &mut Context, room: &Room) -> Result<()> {
    let sql =
        "INSERT OR REPLACE INTO rooms (code, host, guest, base, increment, host_color, game, touched, rated)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)";
    let (base, increment) = room.clock.map(|clock| (clock.base, clock.increment)).unzip();
    let (guest, date) = (room.guest.as_ref().map(|guest| guest.id), cx.date());
    let color = Word(room.color);
    cx.store
        .write(sql, (&room.code, room.host.id, guest, base, increment, color, room.game, date, room.rated))
}

/// Makes the invite link of one game lead to another, or to the same, for a day from now.
pub fn lead_to(cx: &mut Context, from: GameId, to: GameId) -> Result<()> {
    let date = cx.date();
    cx.store.write("UPDATE rooms SET game = ?2, touched = ?3 WHERE game = ?1", (from, to, date))
}

pub fn delete(cx: &mut Context, code: &str) -> Result<()> {
    cx.store.write("DELETE FROM rooms WHERE code = ?1", [code])
}

/// Deletes every room in which a player has a seat.
pub fn delete_all_of(cx: &mut Context, player: PlayerId) -> Result<()> {
    cx.store.write("DELETE FROM rooms WHERE host = ?1 OR guest = ?1", [player])
}

pub fn delete_old(cx: &mut Context) -> Result<()> {
    let oldest = oldest(cx);
    cx.store.write("DELETE FROM rooms WHERE touched <= ?1", [oldest])
}

fn read_room(row: &Row) -> rusqlite::Result<Room> {
    let guest: Option<PlayerId> = row.get("guest")?;
    Ok(Room {
        code: row.get("code")?,
        host: Person { id: row.get("host")?, name: row.get("host_name")? },
        guest: guest.zip(row.get("guest_name")?).map(|(id, name)| Person { id, name }),
        clock: read_clock(row)?,
        color: row.get::<_, Word<_>>("host_color")?.0,
        rated: row.get("rated")?,
        game: row.get("game")?,
    })
}
