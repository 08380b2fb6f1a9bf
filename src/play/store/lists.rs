//! Lists of games.

use rusqlite::Row;

use super::columns::{read_finish, read_pace};
use super::{Result, Store};
use crate::chess::Color;
use crate::play::ending::Finish;
use crate::play::player::Identity;
use crate::play::record::GameId;
use crate::play::terms::Pace;

/// A game in a player's list.
pub struct Summary {
    pub id: GameId,
    pub color: Color,
    pub opponent: String,
    pub pace: Option<Pace>,
    pub fen: String,
    pub plies: u32,
    pub started: i64,
    pub finish: Option<Finish>,
}

impl Store {
    /// A player's unfinished games, the newest first.
    pub fn running_games(&self, player: Identity) -> Result<Vec<Summary>> {
        self.games_of(player, true, GameId::MAX, u32::MAX)
    }

    /// A player's finished games from before a given one, the newest first.
    pub fn past_games(&self, player: Identity, before: GameId, count: u32) -> Result<Vec<Summary>> {
        self.games_of(player, false, before, count)
    }

    /// The games between people whose clocks must run whether or not anyone looks.
    pub fn games_on_the_clock(&self) -> Result<Vec<GameId>> {
        let sql = "SELECT id FROM games WHERE ending IS NULL AND level IS NULL AND base IS NOT NULL";
        self.find_all(sql, [], |row| row.get(0))
    }

    fn games_of(&self, player: Identity, running: bool, before: GameId, count: u32) -> Result<Vec<Summary>> {
        let sql = "SELECT games.*, white IS players.id AS is_white
                   FROM players JOIN games ON white = players.id OR black = players.id
                   WHERE token_hash = ?1 AND (ending IS NULL) = ?2 AND games.id < ?3
                   ORDER BY games.id DESC LIMIT ?4";
        self.find_all(sql, (player.0, running, before, count), read_summary)
    }
}

fn read_summary(row: &Row) -> rusqlite::Result<Summary> {
    let (color, opponent) =
        if row.get("is_white")? { (Color::White, "black_name") } else { (Color::Black, "white_name") };
    Ok(Summary {
        id: row.get("id")?,
        color,
        opponent: row.get(opponent)?,
        pace: read_pace(row)?,
        fen: row.get("fen")?,
        plies: row.get("plies")?,
        started: row.get("started")?,
        finish: read_finish(row)?,
    })
}
