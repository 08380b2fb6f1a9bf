//! Counts every game again, and holds the outcome against what is stored.

use std::collections::HashSet;

use super::books::Books;
use super::sql::{COUNTS, read_game};
use crate::play::model::{GameId, PlayerId};
use crate::play::store::columns::Word;
use crate::play::store::{Database, Result};
use crate::play::{leagues, ratings};

/// What a replay of all rated games found.
#[derive(Debug)]
pub struct Audit {
    /// How many games were replayed.
    pub games: u64,
    /// A line for each thing that is not as the games say.
    pub faults: Vec<String>,
}

pub fn audit(database: &Database) -> Result<Audit> {
    let (mut books, mut games) = (Books::default(), 0);
    let sql = format!(
        "SELECT white, black, bot_rating, base, increment, winner, date, season
         FROM results CROSS JOIN games ON games.id = game
         WHERE player = coalesce(white, black) AND {COUNTS} ORDER BY results.id"
    );
    database.for_each(&sql, |row| {
        books.count(&read_game(row)?, row.get("date")?, row.get("season")?);
        games += 1;
        Ok(())
    })?;
    let mut faults = miscounted_games(database)?;
    faults.extend(differences(database, books)?);
    Ok(Audit { games, faults })
}

fn miscounted_games(database: &Database) -> Result<Vec<String>> {
    let sql = format!(
        "SELECT id FROM games WHERE (SELECT count(*) FROM results WHERE game = games.id)
                                    != iif({COUNTS}, (white NOT NULL) + (black NOT NULL), 0)"
    );
    database.find_all(&sql, [], |row| {
        Ok(format!("game {} has not counted as it should", row.get::<_, GameId>(0)?))
    })
}

fn differences(database: &Database, mut books: Books) -> Result<Vec<String>> {
    let mut faults = Vec::new();
    database.for_each("SELECT * FROM ratings", |row| {
        let (player, Word(category)): (PlayerId, _) = (row.get("player")?, row.get("category")?);
        let (stored, replayed) = (ratings::sql::read(row)?, books.ratings.remove(&(player, category)));
        if replayed != Some(stored) {
            let (id, replayed) = (player.0, replayed.unwrap_or_default());
            faults.push(format!(
                "player {id} has {} from {} games in {category:?}, and the games give {} from {}",
                stored.elo,
                stored.games(),
                replayed.elo,
                replayed.games()
            ));
        }
        Ok(())
    })?;
    database.for_each("SELECT * FROM standings", |row| {
        let (player, stored): (PlayerId, _) = (row.get("player")?, leagues::sql::read(row)?);
        let replayed = books.standings.remove(&(player, stored.season));
        if replayed != Some(stored) {
            let (id, points) = (player.0, replayed.map_or(0, |it| it.points));
            faults.push(format!(
                "player {id} has {} points in {}, and the games give {points}",
                stored.points, stored.season
            ));
        }
        Ok(())
    })?;
    // Only a removed player, who has no public name, may have nothing to show for their games.
    let unmatched: HashSet<_> =
        books.ratings.keys().map(|key| key.0).chain(books.standings.keys().map(|key| key.0)).collect();
    let present =
        database.find_all("SELECT player FROM public_names", [], |row| row.get::<_, PlayerId>(0))?;
    let lacking = present.into_iter().filter(|player| unmatched.contains(player));
    faults.extend(
        lacking.map(|player| format!("player {} lacks a rating or points that the games give", player.0)),
    );
    Ok(faults)
}
