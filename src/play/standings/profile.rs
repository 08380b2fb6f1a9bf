//! A player's profile. It reads a bounded number of their games, however many they have.

use rusqlite::Row;

use super::messages::{Profile, RatedSummary, RatingSheet, SeasonSheet, TierSheet};
use crate::play::leagues::{self, BADGE_GAMES, Season, Standing, Tier, par};
use crate::play::model::{PlayerId, ResultView, Side};
use crate::play::players::public_name;
use crate::play::ratings::{self, Category};
use crate::play::store::columns::{Word, read_clock, read_finish};
use crate::play::store::{Database, Result};

const GRAPH_GAMES: u32 = 200;
const RECENT_GAMES: u32 = 10;

pub fn read(
    database: &Database,
    player: Option<PlayerId>,
    you: Option<PlayerId>,
    running: Season,
) -> Result<Profile> {
    let standing = leagues::sql::load(database, player, running)?;
    let place = (standing.games > 0).then(|| leagues::sql::place_of(database, running, standing.points));
    let past = "SELECT * FROM standings WHERE player = ?1 AND place NOT NULL ORDER BY season DESC";
    let games = "SELECT *, white IS player AS is_white FROM results CROSS JOIN games ON games.id = game
                 WHERE player = ?1 ORDER BY date DESC, results.id DESC LIMIT ?2";
    let tier_sheet =
        |tier: Tier| TierSheet { tier, points: tier.least_points(), par: par(tier.least_points()) };
    Ok(Profile {
        name: public_name(database, player)?,
        is_you: player == you,
        ratings: Category::ALL
            .into_iter()
            .map(|it| rating_sheet(database, player, it))
            .collect::<Result<_>>()?,
        season: season_sheet(standing, place.transpose()?, None),
        season_ends: running.end(),
        past_seasons: database.find_all(past, [player], read_past_season)?,
        games: database.find_all(games, (player, RECENT_GAMES), read_game)?,
        tiers: Tier::ALL.map(tier_sheet).into(),
        badge_games: BADGE_GAMES,
    })
}

fn rating_sheet(database: &Database, player: Option<PlayerId>, category: Category) -> Result<RatingSheet> {
    let rating = ratings::sql::load(database, player, category)?;
    let sql = "SELECT rating - rating_change FROM results WHERE player = ?1 AND category = ?2
               ORDER BY id DESC LIMIT ?3";
    let earlier = database.find_all(sql, (player, Word(category), GRAPH_GAMES), |row| row.get(0))?;
    Ok(RatingSheet {
        category,
        rating: rating.elo,
        provisional: rating.is_provisional(),
        wins: rating.wins,
        draws: rating.draws,
        losses: rating.losses,
        place: (rating.games() > 0)
            .then(|| ratings::sql::place_of(database, category, rating.elo))
            .transpose()?,
        history: earlier.into_iter().rev().chain([rating.elo]).collect(),
    })
}

fn season_sheet(standing: Standing, place: Option<u32>, badge: Option<Tier>) -> SeasonSheet {
    let Standing { season, points, games } = standing;
    SeasonSheet { season, points, tier: Tier::of(points), games, place, badge }
}

fn read_past_season(row: &Row) -> rusqlite::Result<SeasonSheet> {
    let badge: Option<Word<Tier>> = row.get("badge")?;
    Ok(season_sheet(leagues::sql::read(row)?, row.get("place")?, badge.map(|word| word.0)))
}

fn read_game(row: &Row) -> rusqlite::Result<RatedSummary> {
    let (color, opponent) =
        if row.get("is_white")? { (Side::White, "black_name") } else { (Side::Black, "white_name") };
    Ok(RatedSummary {
        game: row.get("game")?,
        color,
        opponent: row.get(opponent)?,
        clock: read_clock(row)?,
        result: read_finish(row)?.map(ResultView::from),
        date: row.get("date")?,
        rating_change: row.get("rating_change")?,
        points_change: row.get("points_change")?,
    })
}
