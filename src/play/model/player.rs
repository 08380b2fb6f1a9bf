//! Who someone is. A player has any number of browsers, and each browser has a secret.

use serde::Serialize;
use sha2::{Digest, Sha256};

/// The secret in a browser's cookie: 256 random bits, in hexadecimal.
pub struct Token(String);

impl Token {
    pub fn random() -> Self {
        Self(format!("{:032x}{:032x}", rand::random::<u128>(), rand::random::<u128>()))
    }

    pub fn parse(text: &str) -> Option<Self> {
        (text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit())).then(|| Self(text.into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn browser(&self) -> BrowserId {
        BrowserId(Sha256::digest(&self.0).into())
    }
}

/// The hash of a token. Only this is stored, so a copy of the database opens no seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BrowserId(pub [u8; 32]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(pub i64);

/// A player, and the name that they go by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    pub id: PlayerId,
    pub name: String,
}

/// Someone in a room or a game, as the others see them.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "Person")]
pub struct PersonView {
    pub name: String,
    /// Whether they have it open, on a connection that is heard from.
    pub online: bool,
}
