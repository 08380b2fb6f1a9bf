//! What is asked and said about rooms.

use serde::{Deserialize, Serialize};

use super::room::Standing;
use crate::play::model::{ClockSetting, ColorChoice, PersonView};

/// Those that name no code concern the room that the connection has open.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    CreateRoom { name: Option<String> },
    OpenRoom { code: String },
    JoinRoom { code: String, name: Option<String> },
    SetRoom { clock: Option<ClockSetting>, color: ColorChoice, rated: Option<bool> },
    FreeSeat,
    StartRoom,
    LeaveRoom,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    Room(RoomView),
    RoomClosed,
    WaitingRooms { rooms: Vec<WaitingRoom> },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "Room")]
pub struct RoomView {
    pub code: String,
    pub you: Standing,
    pub host: PersonView,
    pub guest: Option<PersonView>,
    pub clock: Option<ClockSetting>,
    /// The host's.
    pub color: ColorChoice,
    pub rated: bool,
}

/// A room in which you have a seat, and whose game has not begun.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WaitingRoom {
    pub code: String,
    pub you: Standing,
    pub host: String,
    pub guest: Option<String>,
    pub clock: Option<ClockSetting>,
}
