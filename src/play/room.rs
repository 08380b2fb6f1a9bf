//! A room, where two people meet before their game.

use rand::seq::IndexedRandom;

use super::player::{Identity, Person};
use super::record::GameId;
use super::terms::{ColorChoice, Pace};

/// Without I and O, which are taken for digits, and without the other vowels, so that no code is a word.
const CODE_LETTERS: &[u8] = b"BCDFGHJKLMNPQRSTVWXYZ";
const CODE_LENGTH: usize = 6;

pub struct Room {
    pub code: String,
    pub host: Person,
    pub guest: Option<Person>,
    pub pace: Option<Pace>,
    /// The host's colour.
    pub color: ColorChoice,
    /// The latest game that began here.
    pub game: Option<GameId>,
}

/// How someone stands to a room.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Host,
    Guest,
    Visitor,
}

impl Room {
    pub fn new(code: String, host: Person) -> Self {
        let pace = Some(Pace { base: 600, increment: 0 });
        Self { code, host, guest: None, pace, color: ColorChoice::Random, game: None }
    }

    pub fn random_code() -> String {
        let letters = std::iter::from_fn(|| CODE_LETTERS.choose(&mut rand::rng()));
        letters.take(CODE_LENGTH).map(|&letter| char::from(letter)).collect()
    }

    pub fn standing_of(&self, identity: Identity) -> Standing {
        if self.host.identity == identity {
            Standing::Host
        } else if self.guest.as_ref().is_some_and(|guest| guest.identity == identity) {
            Standing::Guest
        } else {
            Standing::Visitor
        }
    }
}
