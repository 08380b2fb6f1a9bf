//! Rooms and lists of games, as a page sees them.

use serde::Serialize;

use super::game::ResultView;
use super::{PersonView, Side};
use crate::play::player::{Identity, Person};
use crate::play::record::GameId;
use crate::play::room::{Room, Standing};
use crate::play::store::Summary;
use crate::play::terms::{ColorChoice, Pace};

#[derive(Serialize)]
pub struct RoomView<'a> {
    code: &'a str,
    you: Standing,
    host: PersonView<'a>,
    guest: Option<PersonView<'a>>,
    clock: Option<Pace>,
    color: ColorChoice,
}

impl<'a> RoomView<'a> {
    pub fn new(room: &'a Room, viewer: Identity, present: &[Identity]) -> Self {
        let view = |person: &'a Person| PersonView {
            name: &person.name,
            online: present.contains(&person.identity),
        };
        Self {
            code: &room.code,
            you: room.standing_of(viewer),
            host: view(&room.host),
            guest: room.guest.as_ref().map(view),
            clock: room.pace,
            color: room.color,
        }
    }
}

#[derive(Serialize)]
pub struct SummaryView {
    game: GameId,
    you: Side,
    opponent: String,
    clock: Option<Pace>,
    turn: Side,
    fen: String,
    plies: u32,
    started: i64,
    result: Option<ResultView>,
}

impl From<Summary> for SummaryView {
    fn from(summary: Summary) -> Self {
        Self {
            game: summary.id,
            you: summary.color.into(),
            opponent: summary.opponent,
            clock: summary.pace,
            turn: if summary.fen.contains(" w ") { Side::White } else { Side::Black },
            fen: summary.fen,
            plies: summary.plies,
            started: summary.started,
            result: summary.finish.map(ResultView::from),
        }
    }
}
