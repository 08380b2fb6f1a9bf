//! What is asked and said about games.

use serde::{Deserialize, Serialize};

use super::frames::JudgementView;
use super::record::Aids;
use super::view::GameView;
use crate::play::model::{ClockSetting, ColorChoice, GameId, MoveView};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    Play(ComputerGame),
    PlayPip { color: ColorChoice, fen: Option<String>, key: Option<String> },
    Open { game: GameId },
    Drop { game: GameId },
    Rematch { agree: bool, game: Option<GameId> },
}

/// The requests that concern the game which the connection has open. A `ply` counts the moves played, so that
/// a late or repeated request is never misapplied.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Action {
    Move { ply: usize, r#move: String },
    Hint,
    Undo { ply: Option<usize> },
    PlayOn { ply: usize },
    Aids(Aids),
    Draw { agree: bool },
    Resign,
    Abort,
    Claim { win: bool },
    Review { ply: Option<usize> },
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct ComputerGame {
    pub level: Option<u8>,
    /// On people's scale, in place of a level.
    pub rating: Option<i32>,
    pub color: ColorChoice,
    pub clock: Option<ClockSetting>,
    pub fen: Option<String>,
    #[serde(flatten)]
    pub aids: Aids,
    /// Any text. The same key again leads to the same game.
    pub key: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    Started {
        game: GameId,
    },
    Game(Box<GameView>),
    Hint {
        ply: usize,
        r#move: MoveView,
    },
    #[serde(rename = "verdict")]
    Judgement {
        ply: usize,
        #[serde(rename = "verdict")]
        judgement: JudgementView,
    },
    GameStarted {
        game: GameId,
        opponent: String,
    },
    GameEnded {
        game: GameId,
    },
    RematchOffers {
        offers: Vec<RematchOffer>,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RematchOffer {
    pub game: GameId,
    pub opponent: String,
}
