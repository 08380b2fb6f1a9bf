//! What is asked and said about ratings and League Points.

use serde::{Deserialize, Serialize};

use crate::play::leagues::{Cut, Season, Tier};
use crate::play::model::{ClockSetting, GameId, ResultView, Side};
use crate::play::ratings::Category;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    Profile { player: Option<i64> },
    Leaderboard { category: Option<Category>, season: Option<Season> },
    Stakes { game: GameId },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    Profile(Profile),
    Leaderboard(Leaderboard),
    Stakes(Stakes),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Profile {
    /// The public name. It is null until they first join a queue or a rated room.
    pub name: Option<String>,
    pub is_you: bool,
    /// Bullet, blitz and rapid.
    pub ratings: Vec<RatingSheet>,
    pub season: SeasonSheet,
    /// When the running season ends, in seconds since 1970.
    pub season_ends: i64,
    /// The latest first, as are the games.
    pub past_seasons: Vec<SeasonSheet>,
    pub games: Vec<RatedSummary>,
    pub tiers: Vec<TierSheet>,
    /// The games in a season that earn its badge.
    pub badge_games: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RatingSheet {
    pub category: Category,
    pub rating: i32,
    pub provisional: bool,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// Null before the first game.
    pub place: Option<u32>,
    /// The rating before each of the latest games, and now.
    pub history: Vec<i32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SeasonSheet {
    pub season: Season,
    pub points: i32,
    pub tier: Tier,
    pub games: u32,
    /// Null before the first game.
    pub place: Option<u32>,
    pub badge: Option<Tier>,
}

/// Where a tier begins, and the rating that it takes to stay there.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TierSheet {
    pub tier: Tier,
    pub points: i32,
    pub par: i32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RatedSummary {
    pub game: GameId,
    /// The side of the profile's player.
    pub color: Side,
    pub opponent: String,
    pub clock: Option<ClockSetting>,
    pub result: Option<ResultView>,
    /// When it ended, in seconds since 1970.
    pub date: i64,
    pub rating_change: i32,
    pub points_change: i32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Leaderboard {
    /// One of these two is null.
    pub category: Option<Category>,
    pub season: Option<Season>,
    /// The closed seasons, the latest first.
    pub past_seasons: Vec<Season>,
    /// How many have a place on it.
    pub players: u32,
    pub top: Vec<Placing>,
    /// Null if you have none.
    pub you: Option<Placing>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Placing {
    /// Equals share one.
    pub place: u32,
    pub player: i64,
    pub name: String,
    /// The rating, or the League Points.
    pub value: i32,
    pub games: u32,
    pub provisional: bool,
    /// Null on the leaderboard of a rating.
    pub tier: Option<Tier>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Stakes {
    pub game: GameId,
    pub category: Category,
    pub white: SideRating,
    pub black: SideRating,
    /// Yours, once the game has counted.
    pub league: Option<LeagueChange>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SideRating {
    /// After the game, once it has counted.
    pub rating: i32,
    pub provisional: bool,
    /// Null until then, and for the computer.
    pub change: Option<i32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LeagueChange {
    pub points: i32,
    pub change: i32,
    pub tier: Tier,
    pub tier_before: Tier,
    pub cut: Option<Cut>,
}
