//! The tables `seasons` and `standings`.

use rusqlite::Row;

use super::points::{BADGE_GAMES, Standing, Tier};
use super::season::Season;
use crate::play::model::PlayerId;
use crate::play::store::columns::Word;
use crate::play::store::{Database, Result, Store};

/// The season that runs at a date, once the one before is closed. Whatever reads or moves points asks this
/// first, so no timer can be missed. A calendar that is turned back does not open a season again.
pub fn turn_to(store: &mut Store, date: i64) -> Result<Season> {
    let (by_date, sql) = (Season::of(date), "SELECT season, is_closed FROM seasons ORDER BY season DESC");
    match store.find(sql, [], |row| Ok((row.get::<_, Season>(0)?, row.get(1)?)))? {
        None => Ok(by_date),
        Some((latest, true)) => Ok(by_date.max(latest.next())),
        Some((latest, false)) if by_date <= latest => Ok(latest),
        Some((latest, false)) => close(store, latest).map(|()| by_date),
    }
}

/// Fixes the places, and gives the badges.
fn close(store: &mut Store, season: Season) -> Result<()> {
    let sql = "SELECT points, count(*) FROM standings WHERE season = ?1 GROUP BY points ORDER BY points DESC";
    let mut place = 1;
    for (points, players) in store.find_all(sql, [season], |row| Ok((row.get(0)?, row.get::<_, u32>(1)?)))? {
        let sql = "UPDATE standings SET place = ?3, badge = iif(games >= ?4, ?5, NULL)
                   WHERE season = ?1 AND points = ?2";
        store.write(sql, (season, points, place, BADGE_GAMES, Word(Tier::of(points))))?;
        place += players;
    }
    store.write("UPDATE seasons SET is_closed = TRUE WHERE season = ?1", [season])
}

/// The closed seasons, the latest first.
pub fn past_seasons(database: &Database) -> Result<Vec<Season>> {
    database.find_all("SELECT season FROM seasons WHERE is_closed ORDER BY season DESC", [], |row| row.get(0))
}

/// How a player stands in the running season.
pub fn load(database: &Database, player: Option<PlayerId>, season: Season) -> Result<Standing> {
    let sql = "SELECT * FROM standings WHERE player = ?1 ORDER BY season DESC";
    Ok(Standing::in_season(season, database.find(sql, [player], read)?))
}

pub fn save(store: &mut Store, player: PlayerId, Standing { season, points, games }: Standing) -> Result<()> {
    store.write("INSERT OR IGNORE INTO seasons (season) VALUES (?1)", [season])?;
    let sql = "REPLACE INTO standings (player, season, points, games) VALUES (?1, ?2, ?3, ?4)";
    store.write(sql, (player, season, points, games))
}

/// Equal points share a place.
pub fn place_of(database: &Database, season: Season, points: i32) -> Result<u32> {
    database.count("SELECT count(*) + 1 FROM standings WHERE season = ?1 AND points > ?2", (season, points))
}

pub fn read(row: &Row) -> rusqlite::Result<Standing> {
    Ok(Standing { season: row.get("season")?, points: row.get("points")?, games: row.get("games")? })
}
