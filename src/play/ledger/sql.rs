//! The table `results`, and the games that it is made from.

use rusqlite::Row;

use super::settlement::{Entry, RatedGame, Side};
use crate::play::leagues::MEETING_SECONDS;
use crate::play::model::{ClockSetting, GameId, PlayerId};
use crate::play::ratings::Category;
use crate::play::store::columns::{Word, read_color};
use crate::play::store::{Database, Result, Store};

/// Which rows of `games` count.
pub const COUNTS: &str = "mode = 'rated' AND ending != 'aborted'";

pub fn rated_game(database: &Database, id: GameId) -> Result<Option<RatedGame>> {
    database.find(&format!("SELECT * FROM games WHERE id = ?1 AND {COUNTS}"), [id], read_game)
}

pub fn read_game(row: &Row) -> rusqlite::Result<RatedGame> {
    let side = |column| match row.get(column)? {
        Some(player) => Ok(Side::Person(player)),
        None => row.get("bot_rating").map(|rating| Side::Computer { rating }),
    };
    Ok(RatedGame {
        sides: [side("white")?, side("black")?],
        category: Category::of(ClockSetting { base: row.get("base")?, increment: row.get("increment")? }),
        winner: read_color(row, "winner")?,
    })
}

/// The recent games between two people.
pub fn meetings(database: &Database, [player, opponent]: [PlayerId; 2], date: i64) -> Result<u32> {
    let sql = "SELECT count(*) FROM results WHERE player = ?1 AND opponent = ?2 AND date > ?3";
    database.count(sql, (player, opponent, date - MEETING_SECONDS))
}

/// The table's key refuses to count a game twice.
pub fn add(store: &mut Store, game: GameId, category: Category, date: i64, entry: &Entry) -> Result<()> {
    let sql = "INSERT INTO results (game, player, opponent, date, season, category, rating, rating_change,
                                    provisional, points, points_change, cut)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)";
    let Entry { player, opponent, before, after, cut } = entry;
    let values = (
        game,
        player,
        opponent,
        date,
        after.standing.season,
        Word(category),
        after.rating.elo,
        after.rating.elo - before.rating.elo,
        after.rating.is_provisional(),
        after.standing.points,
        after.standing.points - before.standing.points,
        cut.map(Word),
    );
    store.write(sql, values)
}
