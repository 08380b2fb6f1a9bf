//! What is chosen before a game.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::protocol::{Code, Refusal};
use crate::chess::{Color, TimeControl};

/// A time control, in seconds.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Pace {
    pub base: u32,
    pub increment: u32,
}

impl Pace {
    pub fn checked(self) -> Result<Self, Refusal> {
        if (1..=3 * 3600).contains(&self.base) && self.increment <= 180 {
            Ok(self)
        } else {
            Err(Code::BadRequest.because("A clock has 1 second to 3 hours, and at most 180 seconds a move."))
        }
    }

    pub fn control(self) -> TimeControl {
        TimeControl::new(Duration::from_secs(self.base.into()), Duration::from_secs(self.increment.into()))
    }
}

/// The colour that someone asks for.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ColorChoice {
    White,
    Black,
    Random,
}

impl ColorChoice {
    pub fn draw(self) -> Color {
        match self {
            Self::White => Color::White,
            Self::Random if rand::random() => Color::White,
            Self::Black | Self::Random => Color::Black,
        }
    }
}

/// The help that a player of the computer has switched on.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Aids {
    pub assist: bool,
    pub reactions: bool,
}
