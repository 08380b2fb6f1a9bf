//! The ratings in one game, and what it did to them.

use rusqlite::Row;

use super::messages::{LeagueChange, SideRating, Stakes};
use crate::play::leagues::Tier;
use crate::play::ledger::{self, Side};
use crate::play::model::{GameId, PlayerId};
use crate::play::ratings::{self, Category};
use crate::play::store::columns::Word;
use crate::play::store::{Database, Result};

const RESULT: &str = "SELECT * FROM results WHERE game = ?1 AND player = ?2";

/// `None` unless it is a rated game of yours.
pub fn read(database: &Database, id: GameId, you: Option<PlayerId>) -> Result<Option<Stakes>> {
    let sql = "SELECT * FROM games WHERE id = ?1 AND mode = 'rated' AND ?2 IN (white, black)";
    let Some(game) = database.find(sql, (id, you), ledger::read_game)? else { return Ok(None) };
    let [white, black] = game.sides.map(|side| rating_of(database, id, game.category, side));
    let league = database.find(RESULT, (id, you), read_league)?;
    Ok(Some(Stakes { game: id, category: game.category, white: white?, black: black?, league }))
}

fn rating_of(database: &Database, game: GameId, category: Category, side: Side) -> Result<SideRating> {
    let player = match side {
        Side::Person(player) => player,
        Side::Computer { rating } => return Ok(SideRating { rating, provisional: false, change: None }),
    };
    if let Some(counted) = database.find(RESULT, (game, player), read_rating)? {
        return Ok(counted);
    }
    let present = ratings::sql::load(database, Some(player), category)?;
    Ok(SideRating { rating: present.elo, provisional: present.is_provisional(), change: None })
}

fn read_rating(row: &Row) -> rusqlite::Result<SideRating> {
    Ok(SideRating {
        rating: row.get("rating")?,
        provisional: row.get("provisional")?,
        change: row.get("rating_change")?,
    })
}

fn read_league(row: &Row) -> rusqlite::Result<LeagueChange> {
    let (points, change) = (row.get("points")?, row.get("points_change")?);
    let cut = row.get::<_, Option<Word<_>>>("cut")?.map(|word| word.0);
    Ok(LeagueChange { points, change, tier: Tier::of(points), tier_before: Tier::of(points - change), cut })
}
