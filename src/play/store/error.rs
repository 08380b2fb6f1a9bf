//! What can go wrong with the database.

use std::io;

use crate::play::model::{Code, GameId, Refusal};

pub const DATABASE_FILE: &str = "play.sqlite3";

pub type Result<T> = std::result::Result<T, StoreError>;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{0}")]
    Io(io::Error),
    #[error("another `tabiya play` is using it")]
    InUse,
    #[error("{DATABASE_FILE} has format {0}, from a newer Tabiya than this one")]
    TooNew(u32),
    #[error("{DATABASE_FILE} has the older format {0}; start this Tabiya's `tabiya play` on it first")]
    TooOld(u32),
    #[error("it holds no {DATABASE_FILE}")]
    Missing,
    #[error("{DATABASE_FILE} belongs to another program")]
    Foreign,
    #[error("the record of game {0} is damaged")]
    Damaged(GameId),
    #[error("{DATABASE_FILE}: {0}")]
    Sql(#[from] rusqlite::Error),
}

impl StoreError {
    pub fn refusal(&self) -> Refusal {
        Code::Storage.because(format!("The server's storage failed: {self}."))
    }
}
