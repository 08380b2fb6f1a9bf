//! Leaderboards.

use rusqlite::Row;

use super::messages::{Leaderboard, Placing};
use crate::play::leagues::{self, Season, Tier};
use crate::play::model::PlayerId;
use crate::play::ratings::{self, Category};
use crate::play::store::columns::Word;
use crate::play::store::{Database, Result};

const LENGTH: u32 = 50;
/// A placing's place, until it is worked out.
const UNPLACED: u32 = 0;

pub fn of_rating(database: &Database, category: Category, you: Option<PlayerId>) -> Result<Leaderboard> {
    let (select, word) = ("SELECT * FROM ratings CROSS JOIN public_names USING (player)", &Word(category));
    let top = format!("{select} WHERE category = ?1 ORDER BY rating DESC, ratings.player LIMIT ?2");
    let own =
        database.find(&format!("{select} WHERE category = ?1 AND player = ?2"), (word, you), read_rating)?;
    Ok(Leaderboard {
        category: Some(category),
        season: None,
        past_seasons: leagues::sql::past_seasons(database)?,
        players: database.count("SELECT count(*) FROM ratings WHERE category = ?1", [word])?,
        top: in_order(database.find_all(&top, (word, LENGTH), read_rating)?),
        you: placed(own, |elo| ratings::sql::place_of(database, category, elo))?,
    })
}

pub fn of_season(database: &Database, season: Season, you: Option<PlayerId>) -> Result<Leaderboard> {
    let select = "SELECT * FROM standings CROSS JOIN public_names USING (player) WHERE season = ?1";
    let top = format!("{select} ORDER BY points DESC, standings.player LIMIT ?2");
    let own = database.find(&format!("{select} AND player = ?2"), (season, you), read_standing)?;
    Ok(Leaderboard {
        category: None,
        season: Some(season),
        past_seasons: leagues::sql::past_seasons(database)?,
        players: database.count("SELECT count(*) FROM standings WHERE season = ?1", [season])?,
        top: in_order(database.find_all(&top, (season, LENGTH), read_standing)?),
        you: placed(own, |points| leagues::sql::place_of(database, season, points))?,
    })
}

/// Numbers the top of a list. The places of a closed season stay as they were kept.
fn in_order(mut top: Vec<Placing>) -> Vec<Placing> {
    let mut place = 1;
    for equals in top.chunk_by_mut(|a, b| a.value == b.value) {
        equals.iter_mut().filter(|it| it.place == UNPLACED).for_each(|it| it.place = place);
        place += equals.len() as u32;
    }
    top
}

fn placed(own: Option<Placing>, place_of: impl FnOnce(i32) -> Result<u32>) -> Result<Option<Placing>> {
    match own {
        Some(own) if own.place == UNPLACED => Ok(Some(Placing { place: place_of(own.value)?, ..own })),
        kept => Ok(kept),
    }
}

fn read_rating(row: &Row) -> rusqlite::Result<Placing> {
    let rating = ratings::sql::read(row)?;
    Ok(Placing {
        place: UNPLACED,
        player: row.get("player")?,
        name: row.get("name")?,
        value: rating.elo,
        games: rating.games(),
        provisional: rating.is_provisional(),
        tier: None,
    })
}

fn read_standing(row: &Row) -> rusqlite::Result<Placing> {
    let standing = leagues::sql::read(row)?;
    Ok(Placing {
        place: row.get::<_, Option<u32>>("place")?.unwrap_or(UNPLACED),
        player: row.get("player")?,
        name: row.get("name")?,
        value: standing.points,
        games: standing.games,
        provisional: false,
        tier: Some(Tier::of(standing.points)),
    })
}
