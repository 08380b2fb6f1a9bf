//! The table `ratings`.

use rusqlite::Row;

use super::elo::{Category, Rating};
use crate::play::model::PlayerId;
use crate::play::store::columns::Word;
use crate::play::store::{Database, Result, Store};

/// Someone who has not played has a newcomer's.
pub fn load(database: &Database, player: Option<PlayerId>, category: Category) -> Result<Rating> {
    let sql = "SELECT * FROM ratings WHERE player = ?1 AND category = ?2";
    Ok(database.find(sql, (player, Word(category)), read)?.unwrap_or_default())
}

pub fn save(store: &mut Store, player: PlayerId, category: Category, rating: Rating) -> Result<()> {
    let sql = "REPLACE INTO ratings (player, category, rating, wins, draws, losses, whites)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)";
    let Rating { elo, wins, draws, losses, whites } = rating;
    store.write(sql, (player, Word(category), elo, wins, draws, losses, whites))
}

/// Equal ratings share a place.
pub fn place_of(database: &Database, category: Category, elo: i32) -> Result<u32> {
    database
        .count("SELECT count(*) + 1 FROM ratings WHERE category = ?1 AND rating > ?2", (Word(category), elo))
}

pub fn read(row: &Row) -> rusqlite::Result<Rating> {
    Ok(Rating {
        elo: row.get("rating")?,
        wins: row.get("wins")?,
        draws: row.get("draws")?,
        losses: row.get("losses")?,
        whites: row.get("whites")?,
    })
}
