//! Saving and finding rooms.

use rusqlite::Row;

use super::columns::{Word, read_pace};
use super::{Result, Store};
use crate::play::player::{Identity, Person};
use crate::play::record::GameId;
use crate::play::room::Room;

/// A room is forgotten a day after it last changed.
const LIFE_SECONDS: u32 = 24 * 3600;

impl Store {
    /// Saves a room whose people are enrolled already.
    pub fn save_room(&self, room: &Room) -> Result<()> {
        let sql =
            "INSERT OR REPLACE INTO rooms (code, host, guest, base, increment, host_color, game, touched)
                   VALUES (?1, (SELECT id FROM players WHERE token_hash = ?2),
                           (SELECT id FROM players WHERE token_hash = ?3), ?4, ?5, ?6, ?7, unixepoch())";
        let (base, increment) = room.pace.map(|pace| (pace.base, pace.increment)).unzip();
        let guest = room.guest.as_ref().map(|guest| guest.identity.0);
        self.write(
            sql,
            (&room.code, room.host.identity.0, guest, base, increment, Word(room.color), room.game),
        )
    }

    pub fn load_room(&self, code: &str) -> Result<Option<Room>> {
        let sql = "SELECT rooms.*, host.token_hash AS host_hash, host.name AS host_name,
                          guest.token_hash AS guest_hash, guest.name AS guest_name
                   FROM rooms JOIN players AS host ON host.id = rooms.host
                         LEFT JOIN players AS guest ON guest.id = rooms.guest
                   WHERE code = ?1 AND touched > unixepoch() - ?2";
        self.find(sql, (code, LIFE_SECONDS), read_room)
    }

    /// The code of a room in which a host is still waiting.
    pub fn waiting_room_of(&self, host: Identity) -> Result<Option<String>> {
        let sql = "SELECT code FROM players JOIN rooms ON host = id WHERE token_hash = ?1 AND +game IS NULL";
        self.find(sql, [host.0], |row| row.get(0))
    }

    pub fn count_waiting_rooms(&self) -> Result<u32> {
        Ok(self.find("SELECT count(*) FROM rooms WHERE game IS NULL", [], |row| row.get(0))?.unwrap_or(0))
    }

    /// Makes the invite link of a game lead to its rematch.
    pub fn move_room(&self, from: GameId, to: GameId) -> Result<()> {
        self.write("UPDATE rooms SET game = ?2, touched = unixepoch() WHERE game = ?1", (from, to))
    }

    pub fn delete_room(&self, code: &str) -> Result<()> {
        self.write("DELETE FROM rooms WHERE code = ?1", [code])
    }

    pub fn delete_old_rooms(&self) -> Result<()> {
        self.write("DELETE FROM rooms WHERE touched <= unixepoch() - ?1", [LIFE_SECONDS])
    }
}

fn read_room(row: &Row) -> rusqlite::Result<Room> {
    let host = Person { identity: Identity(row.get("host_hash")?), name: row.get("host_name")? };
    let (guest_hash, guest_name): (Option<[u8; 32]>, Option<String>) =
        (row.get("guest_hash")?, row.get("guest_name")?);
    Ok(Room {
        code: row.get("code")?,
        host,
        guest: guest_hash.zip(guest_name).map(|(hash, name)| Person { identity: Identity(hash), name }),
        pace: read_pace(row)?,
        color: row.get::<_, Word<_>>("host_color")?.0,
        game: row.get("game")?,
    })
}
