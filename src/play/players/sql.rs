//! The tables `players` and `browsers`.

use super::recovery::RecoveryCode;
use crate::play::model::{BrowserId, PlayerId};
use crate::play::store::{Database, Result, Store};

#[derive(Default)]
pub struct Profile {
    pub name: Option<String>,
    pub has_recovery_code: bool,
}

pub fn profile(database: &Database, player: Option<PlayerId>) -> Result<Profile> {
    let sql = "SELECT name, recovery_hash NOT NULL FROM players WHERE id = ?1";
    let found = database
        .find(sql, [player], |row| Ok(Profile { name: row.get(0)?, has_recovery_code: row.get(1)? }))?;
    Ok(found.unwrap_or_default())
}

pub fn holder_of(database: &Database, code: &RecoveryCode) -> Result<Option<PlayerId>> {
    database.find("SELECT id FROM players WHERE recovery_hash = ?1", [code.hash()], |row| row.get(0))
}

pub fn has_games(database: &Database, player: PlayerId) -> Result<bool> {
    let sql = "SELECT count(*) FROM games WHERE (white = ?1 OR black = ?1) AND ending IS NOT 'aborted'";
    Ok(database.count(sql, [player])? > 0)
}

pub fn has_lessons(database: &Database, player: PlayerId) -> Result<bool> {
    Ok(database.count("SELECT count(*) FROM solved_exercises WHERE player = ?1", [player])? > 0)
}

pub fn has_puzzles(database: &Database, player: PlayerId) -> Result<bool> {
    let sql = "SELECT count(*) FROM puzzle_attempts WHERE player = ?1 AND grade NOT NULL";
    Ok(database.count(sql, [player])? > 0)
}

pub fn add_player(store: &mut Store, date: i64) -> Result<PlayerId> {
    store.insert("INSERT INTO players (created) VALUES (?1)", [date]).map(PlayerId)
}

pub fn give_browser(store: &mut Store, browser: BrowserId, player: PlayerId) -> Result<()> {
    store.write("INSERT OR REPLACE INTO browsers (token_hash, player) VALUES (?1, ?2)", (browser.0, player))
}

pub fn set_name(store: &mut Store, player: PlayerId, name: &str) -> Result<()> {
    store.write("UPDATE players SET name = ?2 WHERE id = ?1", (player, name))
}

pub fn set_recovery_code(store: &mut Store, player: PlayerId, code: &RecoveryCode) -> Result<()> {
    store.write("UPDATE players SET recovery_hash = ?2 WHERE id = ?1", (player, code.hash()))
}

/// Puts an empty row, known by a `created` of 0, in a player's place. That deletes whatever cascades from the
/// old one, and leaves their opponents' games someone to refer to.
pub fn erase(store: &mut Store, player: PlayerId) -> Result<()> {
    store.write("DELETE FROM browsers WHERE player = ?1", [player])?;
    store.write("REPLACE INTO players (id, created) VALUES (?1, 0)", [player])
}
