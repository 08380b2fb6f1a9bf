//! What a game pays in League Points. There is no I/O here.
//!
//! So many points claim a certain rating, their par. A game pays by Elo's rule as if the player had that rating.
//! So points rise fast towards a player's strength, and more games take them no further.

use serde::{Deserialize, Serialize};

use super::season::Season;
use crate::play::ratings::{Score, expected_score};

const TIER_POINTS: i32 = 200;
const PAR_OF_NOTHING: i32 = 800;
/// What a win and a loss against one opponent differ by.
const STAKE: f64 = 50.0;
/// An opponent this far below par pays nothing.
const OUTCLASSED_BY: i32 = 400;
/// So many games against one person pay in full, and as many more pay half.
const FULL_MEETINGS: u32 = 4;
/// For how long a game against someone counts as a meeting.
pub const MEETING_SECONDS: i64 = 7 * 24 * 3600;
/// The games in a season that earn its badge.
pub const BADGE_GAMES: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Tier {
    Bronze,
    Silver,
    Gold,
    Platinum,
    Diamond,
    Master,
    Grandmaster,
}

impl Tier {
    pub const ALL: [Self; 7] = [
        Self::Bronze,
        Self::Silver,
        Self::Gold,
        Self::Platinum,
        Self::Diamond,
        Self::Master,
        Self::Grandmaster,
    ];

    pub fn of(points: i32) -> Self {
        Self::ALL.into_iter().rfind(|tier| tier.least_points() <= points).unwrap_or(Self::Bronze)
    }

    pub fn least_points(self) -> i32 {
        self as i32 * TIER_POINTS
    }
}

/// The rating at which a player holds so many points.
pub fn par(points: i32) -> i32 {
    PAR_OF_NOTHING + points
}

/// Why a game moved fewer points than its result would.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Cut {
    /// Half.
    MetOften,
    /// Nothing.
    MetTooOften,
    WeakOpponent,
    /// Nobody loses points in Bronze.
    Bronze,
}

/// A player in one season.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub season: Season,
    pub points: i32,
    pub games: u32,
}

impl Standing {
    /// How a player stands in a season, given the latest one that they played in.
    pub fn in_season(season: Season, latest: Option<Self>) -> Self {
        match latest {
            Some(latest) if latest.season == season => latest,
            earlier => Self { season, points: earlier.map_or(0, |it| it.points / 2), games: 0 },
        }
    }

    /// `meetings` counts the recent games against the same person, before this one.
    pub fn after(self, opponent_elo: i32, score: Score, meetings: u32) -> (Self, Option<Cut>) {
        let par = par(self.points);
        let full = STAKE * (score.value() - expected_score(par, opponent_elo));
        let (share, cut) = if meetings >= 2 * FULL_MEETINGS {
            (0.0, Some(Cut::MetTooOften))
        } else if full < 0.0 && Tier::of(self.points) == Tier::Bronze {
            (0.0, Some(Cut::Bronze))
        } else if full > 0.0 && opponent_elo <= par - OUTCLASSED_BY {
            (0.0, Some(Cut::WeakOpponent))
        } else if meetings >= FULL_MEETINGS {
            (0.5, Some(Cut::MetOften))
        } else {
            (1.0, None)
        };
        (Self { points: self.points + (share * full).round() as i32, games: self.games + 1, ..self }, cut)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(points: i32) -> Standing {
        Standing { season: Season::of(0), points, games: 0 }
    }

    fn change(points: i32, opponent: i32, score: Score, meetings: u32) -> i32 {
        at(points).after(opponent, score, meetings).0.points - points
    }

    #[test]
    fn points_come_fast_below_par_and_slowly_above_it() {
        let scores = [Score::Win, Score::Draw, Score::Loss];
        assert_eq!(scores.map(|score| change(0, 1200, score, 0)), [45, 20, 0]);
        assert_eq!(scores.map(|score| change(400, 1200, score, 0)), [25, 0, -25]);
        assert_eq!(scores.map(|score| change(600, 1200, score, 0)), [12, -13, -38]);
    }

    #[test]
    fn one_friend_or_one_weak_opponent_stops_paying() {
        assert_eq!([3, 4, 7, 8].map(|meetings| change(400, 1200, Score::Win, meetings)), [25, 13, 13, 0]);
        let after_endless_wins =
            |opponent| Tier::of((0..10_000).fold(at(0), |it, _| it.after(opponent, Score::Win, 0).0).points);
        assert_eq!([600, 1200].map(after_endless_wins), [Tier::Silver, Tier::Diamond]);
    }
}
