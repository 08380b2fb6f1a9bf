//! Who plays a game, and what kind of game it is.

use serde::{Deserialize, Serialize};

use super::player::{Person, PlayerId};
use crate::chess::Color;

pub type GameId = i64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seat {
    Person(Person),
    Bot {
        level: u8,
    },
    /// The computer as a beginner's first opponent.
    Pip,
    /// Someone in an imported game, of whom only the name is known.
    Stranger {
        name: String,
    },
}

impl Seat {
    /// White's seat and Black's, when this one has the given colour.
    pub fn against(self, opponent: Self, color: Color) -> [Self; 2] {
        if color == Color::White { [self, opponent] } else { [opponent, self] }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Person(Person { name, .. }) | Self::Stranger { name } => name.clone(),
            Self::Bot { level } => format!("Tabiya, level {level}"),
            Self::Pip => "Pip the Pawn".into(),
        }
    }

    pub fn player(&self) -> Option<PlayerId> {
        match self {
            Self::Person(person) => Some(person.id),
            Self::Bot { .. } | Self::Pip | Self::Stranger { .. } => None,
        }
    }

    pub fn level(&self) -> Option<u8> {
        match *self {
            Self::Person(_) | Self::Stranger { .. } => None,
            Self::Bot { level } => Some(level),
            // The nearest, for those who know the computer only by its levels.
            Self::Pip => Some(1),
        }
    }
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
    /// Played elsewhere, and over.
    Imported,
}

impl Mode {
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
