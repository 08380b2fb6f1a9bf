//! Who plays a game, and what kind of game it is.

use serde::{Deserialize, Serialize};

use super::player::{Person, PlayerId};
use crate::chess::Color;
use crate::engine::strength::{ELO_RANGE, Strength};

pub type GameId = i64;

/// The name of the computer in a rated game.
pub const RATED_BOT_NAME: &str = "Tabiya (computer)";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seat {
    Person(Person),
    Bot {
        /// With a rating, the level that is nearest to it.
        level: u8,
        /// On the arena's scale. Only the computer of a rated game has one.
        rating: Option<i32>,
    },
    /// The computer in a practice game, at a rating that the player chose.
    Sparring {
        rating: i32,
    },
    /// The computer as a beginner's first opponent.
    Pip,
    /// Someone in an imported game, of whom only the name is known.
    Stranger {
        name: String,
    },
}

impl Seat {
    /// The computer that plays at a rating of the arena.
    pub fn rated_bot(rating: i32) -> Self {
        Self::Bot { level: nearest_level(rating), rating: Some(rating) }
    }

    /// White's seat and Black's, when this one has the given colour.
    pub fn against(self, opponent: Self, color: Color) -> [Self; 2] {
        if color == Color::White { [self, opponent] } else { [opponent, self] }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Person(Person { name, .. }) | Self::Stranger { name } => name.clone(),
            Self::Bot { level, rating: None } => format!("Tabiya, level {level}"),
            Self::Bot { rating: Some(_), .. } => RATED_BOT_NAME.into(),
            Self::Sparring { rating } => format!("Tabiya, rated {rating}"),
            Self::Pip => "Pip the Pawn".into(),
        }
    }

    pub fn player(&self) -> Option<PlayerId> {
        match self {
            Self::Person(person) => Some(person.id),
            Self::Bot { .. } | Self::Sparring { .. } | Self::Pip | Self::Stranger { .. } => None,
        }
    }

    pub fn level(&self) -> Option<u8> {
        match *self {
            Self::Person(_) | Self::Stranger { .. } => None,
            Self::Bot { level, .. } => Some(level),
            Self::Sparring { rating } => Some(nearest_level(rating)),
            // The nearest, for those who know the computer only by its levels.
            Self::Pip => Some(1),
        }
    }

    pub fn bot_rating(&self) -> Option<i32> {
        match *self {
            Self::Bot { rating, .. } => rating,
            Self::Sparring { rating } => Some(rating),
            Self::Person(_) | Self::Pip | Self::Stranger { .. } => None,
        }
    }

    /// How strongly the computer plays in this seat.
    pub fn strength(&self) -> Option<Strength> {
        self.bot_rating().map(strength_at).or(self.level().map(Strength::Level))
    }
}

fn nearest_level(rating: i32) -> u8 {
    1 + [700, 1700, 2700].into_iter().filter(|&least| rating >= least).count() as u8
}

/// The one step from a rating to a way of playing. It takes the arena's scale for people's.
fn strength_at(rating: i32) -> Strength {
    Strength::PeopleElo(u32::try_from(rating).unwrap_or(0).clamp(*ELO_RANGE.start(), *ELO_RANGE.end()))
}

/// What is at stake. Rules ask the questions below and never name a mode, so a new one is answered here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Against the computer, for nothing.
    Practice,
    /// Between friends.
    Casual,
    /// For ratings and League Points, against a person or the computer.
    Rated,
    /// Played elsewhere, and over.
    Imported,
}

impl Mode {
    /// Whether its result moves ratings and League Points.
    pub fn is_rated(self) -> bool {
        self == Self::Rated
    }

    /// Whether it was played here. If not, it has no rematch, and its one player may delete it.
    pub fn is_played_here(self) -> bool {
        self != Self::Imported
    }

    /// Whether there are hints, undo, assist and reactions.
    pub fn allows_help(self) -> bool {
        self == Self::Practice
    }

    /// Whether a player may walk away: the clocks then wait, and the game can be dropped without a loss.
    pub fn waits_for_player(self) -> bool {
        self == Self::Practice
    }
}
