//! The table `solved_exercises`, and a player's games with Pip.

use crate::play::model::{GameId, PlayerId};
use crate::play::store::{Database, Result, Store};

pub fn mark_solved(
    store: &mut Store,
    player: PlayerId,
    lesson: &str,
    exercise: &str,
    date: i64,
) -> Result<()> {
    store.write(
        "INSERT OR IGNORE INTO solved_exercises VALUES (?1, ?2, ?3, ?4)",
        (player, lesson, exercise, date),
    )
}

/// The ids of each one's lesson, and its own.
pub fn solved(database: &Database, player: Option<PlayerId>) -> Result<Vec<(String, String)>> {
    let sql = "SELECT lesson, exercise FROM solved_exercises WHERE player = ?1";
    database.find_all(sql, [player], |row| row.try_into())
}

pub fn unfinished_game_with_pip(database: &Database, player: Option<PlayerId>) -> Result<Option<GameId>> {
    let sql =
        "SELECT id FROM games WHERE (white = ?1 OR black = ?1) AND pip AND ending IS NULL ORDER BY +id DESC";
    database.find(sql, [player], |row| row.get(0))
}

pub fn wins_against_pip(database: &Database, player: Option<PlayerId>) -> Result<u32> {
    let sql = "SELECT count(*) FROM games
               WHERE (white = ?1 AND winner = 'white' OR black = ?1 AND winner = 'black') AND pip";
    database.count(sql, [player])
}
