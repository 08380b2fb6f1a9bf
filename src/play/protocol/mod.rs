//! The JSON messages of the WebSocket. docs/play.md describes them, and page/protocol.js gives their types.

mod game;
mod lobby;
mod request;

use serde::Serialize;

pub use game::{GameView, MoveView, Onlooker, VerdictView};
pub use lobby::{RoomView, SummaryView};
pub use request::{ComputerGame, Request, RequestId};

use super::record::GameId;
use crate::chess::Color;

/// Rises only when a message changes in a way that an older client cannot read.
pub const VERSION: u32 = 1;

/// What the server says.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message<'a> {
    Welcome { protocol: u32, name: Option<String>, invite_url: Option<&'a str>, port: u16 },
    Done { id: RequestId },
    Refused { id: Option<RequestId>, code: Code, message: String },
    List { running: Vec<SummaryView>, past: Vec<SummaryView>, more: bool },
    Room(RoomView<'a>),
    RoomClosed,
    Started { game: GameId },
    Game(Box<GameView<'a>>),
    Hint { ply: usize, r#move: MoveView },
    Verdict { ply: usize, verdict: VerdictView },
}

impl Message<'_> {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key of a message is a string")
    }
}

/// The kind of a refusal, for programs.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    BadRequest,
    BadMove,
    NotAllowed,
    NotFound,
    TooLarge,
    TooFast,
    Full,
    Storage,
}

impl Code {
    pub fn because(self, message: impl Into<String>) -> Refusal {
        Refusal { code: self, message: message.into() }
    }
}

/// Why a request was not carried out, in words for the player.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub code: Code,
    pub message: String,
}

impl Refusal {
    pub fn answering(self, id: Option<RequestId>) -> Message<'static> {
        Message::Refused { id, code: self.code, message: self.message }
    }
}

/// A colour as JSON and the store spell it.
#[derive(Clone, Copy, Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    White,
    Black,
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        [Self::White, Self::Black][color.index()]
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        Self::ALL[side as usize]
    }
}

#[derive(Serialize)]
struct PersonView<'a> {
    name: &'a str,
    online: bool,
}
