//! A room, and how someone stands to it.

use serde::Serialize;

use crate::play::model::{ClockSetting, ColorChoice, GameId, Person, PlayerId};

pub struct Room {
    pub code: String,
    pub host: Person,
    pub guest: Option<Person>,
    pub clock: Option<ClockSetting>,
    /// The host's colour.
    pub color: ColorChoice,
    /// Its people then go by their public names.
    pub rated: bool,
    /// The latest game that began here.
    pub game: Option<GameId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Host,
    Guest,
    Visitor,
}

impl Room {
    pub fn new(code: String, host: Person) -> Self {
        let clock = Some(ClockSetting { base: 600, increment: 0 });
        Self { code, host, guest: None, clock, color: ColorChoice::Random, rated: false, game: None }
    }

    pub fn standing_of(&self, player: Option<PlayerId>) -> Standing {
        if player == Some(self.host.id) {
            Standing::Host
        } else if self.guest.as_ref().is_some_and(|guest| player == Some(guest.id)) {
            Standing::Guest
        } else {
            Standing::Visitor
        }
    }

    /// Those who have a seat.
    pub fn players(&self) -> Vec<PlayerId> {
        std::iter::once(&self.host).chain(&self.guest).map(|person| person.id).collect()
    }
}
