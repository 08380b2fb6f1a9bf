//! What a page may ask.

use serde::Deserialize;

use super::{Code, Refusal};
use crate::play::record::GameId;
use crate::play::terms::{Aids, ColorChoice, Pace};

/// A number of the client's choosing, which comes back with the answer.
pub type RequestId = u64;

/// Those from `SetRoom` on concern the room or the game that the connection has open.
#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    Ping,
    List {
        before: Option<GameId>,
    },
    Play(ComputerGame),
    Open {
        game: GameId,
    },
    CreateRoom {
        name: String,
    },
    OpenRoom {
        code: String,
    },
    JoinRoom {
        code: String,
        name: String,
    },
    SetRoom {
        clock: Option<Pace>,
        color: ColorChoice,
    },
    StartRoom,
    LeaveRoom,
    /// `ply` counts the moves that the player has seen, so that a late or repeated move is never misapplied.
    Move {
        ply: usize,
        r#move: String,
    },
    Hint,
    Undo,
    Aids(Aids),
    Draw {
        agree: bool,
    },
    Resign,
    Rematch {
        agree: bool,
    },
    Review {
        ply: usize,
    },
}

#[derive(Debug, Deserialize)]
pub struct ComputerGame {
    pub level: u8,
    pub color: ColorChoice,
    pub clock: Option<Pace>,
    pub fen: Option<String>,
    #[serde(flatten)]
    pub aids: Aids,
}

impl Request {
    /// Reads a message. Its id is found even when the rest is wrong, so that the refusal can name it.
    pub fn parse(text: &str) -> (Option<RequestId>, Result<Self, Refusal>) {
        let value = serde_json::from_str::<serde_json::Value>(text);
        let id = value.as_ref().ok().and_then(|value| value.get("id")?.as_u64());
        let unreadable = |error| Code::BadRequest.because(format!("The message cannot be read: {error}."));
        (id, value.and_then(Self::deserialize).map_err(unreadable))
    }
}
