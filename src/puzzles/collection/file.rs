//! The file of imported puzzles, and its versions.
//!
//! It is apart from the games' database, whose one writer an import would hold up for minutes.

use std::io;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, ErrorCode};

use crate::puzzles::puzzle::PuzzleError;

const FILE_NAME: &str = "puzzles.sqlite3";
/// "Tabp", which marks the file as ours.
const APPLICATION_ID: u32 = 0x5461_6270;
/// A new version brings a migration, and a fixture in tests/puzzles/fixtures.
const VERSION: u32 = 1;

/// Why imported puzzles cannot be read or stored.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct CollectionError {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("another import is running")]
    InUse,
    #[error("it has format {0}, from a newer Tabiya than this one")]
    TooNew(u32),
    #[error("it belongs to another program")]
    Foreign,
    #[error("a puzzle is damaged: {0}")]
    Damaged(#[from] PuzzleError),
    #[error("{0}")]
    Sql(rusqlite::Error),
}

impl Fault {
    pub fn at(self, path: &Path) -> CollectionError {
        CollectionError { path: path.to_owned(), fault: self }
    }
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) {
            Self::InUse
        } else {
            Self::Sql(error)
        }
    }
}

pub fn path_in(data_dir: &Path) -> PathBuf {
    data_dir.join(FILE_NAME)
}

/// Whether no import has finished yet. Fails for a file that we cannot use.
pub fn is_blank(connection: &Connection) -> Result<bool, Fault> {
    let number = |sql| connection.query_row(sql, [], |row| row.get::<_, i64>(0));
    if number("SELECT count(*) FROM sqlite_schema")? == 0 {
        return Ok(true);
    }
    match (number("PRAGMA application_id")? as u32, number("PRAGMA user_version")? as u32) {
        (APPLICATION_ID, ..=VERSION) => Ok(false),
        (APPLICATION_ID, version) => Err(Fault::TooNew(version)),
        _ => Err(Fault::Foreign),
    }
}

pub fn create_tables(connection: &Connection) -> rusqlite::Result<()> {
    connection.execute_batch(include_str!("v1.sql"))?;
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    connection.pragma_update(None, "user_version", VERSION)
}
