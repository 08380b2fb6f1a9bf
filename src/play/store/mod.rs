//! The SQLite database: players, games and rooms.

mod columns;
mod games;
mod lists;
mod rooms;
mod schema;
mod verdicts;

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use rusqlite::{Connection, OptionalExtension, Params, Row};

pub use lists::Summary;

use super::player::Identity;

const DATABASE_FILE: &str = "play.sqlite3";
const LOCK_FILE: &str = "play.lock";

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{0}")]
    Io(io::Error),
    #[error("another `tabiya play` is using it")]
    InUse,
    #[error("{DATABASE_FILE} has format {0}, from a newer Tabiya than this one")]
    TooNew(u32),
    #[error("{DATABASE_FILE} belongs to another program")]
    Foreign,
    #[error("the record of game {0} is damaged")]
    Damaged(i64),
    #[error("{DATABASE_FILE}: {0}")]
    Sql(rusqlite::Error),
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sql(error)
    }
}

type Result<T> = std::result::Result<T, StoreError>;

/// The first write opens a transaction, which lasts until [`Store::commit`].
pub struct Store {
    connection: Connection,
    /// Two servers would each keep their own clocks for the same games.
    _lock: File,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).map_err(StoreError::Io)?;
        let lock = File::create(folder.join(LOCK_FILE)).map_err(StoreError::Io)?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StoreError::InUse,
            TryLockError::Error(error) => StoreError::Io(error),
        })?;
        let mut connection = Connection::open(folder.join(DATABASE_FILE))?;
        schema::migrate(&mut connection)?;
        // FULL syncs each commit, so that not even a power cut loses an acknowledged move.
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON",
        )?;
        // Every game waits while the hub does, so another writer is not waited for long.
        connection.busy_timeout(std::time::Duration::from_millis(250))?;
        connection.set_prepared_statement_cache_capacity(32);
        Ok(Self { connection, _lock: lock })
    }

    /// Puts every write since the last commit on the disk.
    pub fn commit(&self) -> Result<()> {
        if !self.connection.is_autocommit() {
            self.connection.execute_batch("COMMIT")?;
        }
        Ok(())
    }

    pub fn roll_back(&self) {
        // This fails only when SQLite has rolled back by itself.
        let _ = self.connection.execute_batch("ROLLBACK");
    }

    pub fn name_of(&self, player: Identity) -> Result<Option<String>> {
        Ok(self
            .find("SELECT name FROM players WHERE token_hash = ?1", [player.0], |row| row.get(0))?
            .flatten())
    }

    /// Enrols a player, or renames one. Someone who only looks at the page leaves no row.
    pub fn save_player(&self, player: Identity, name: Option<&str>) -> Result<()> {
        let sql = "INSERT INTO players (token_hash, name) VALUES (?1, ?2)
                   ON CONFLICT (token_hash) DO UPDATE SET name = coalesce(?2, name)";
        self.write(sql, (player.0, name))
    }

    fn write(&self, sql: &str, params: impl Params) -> Result<()> {
        if self.connection.is_autocommit() {
            self.connection.execute_batch("BEGIN IMMEDIATE")?;
        }
        self.connection.prepare_cached(sql)?.execute(params)?;
        Ok(())
    }

    fn find<T>(&self, sql: &str, params: impl Params, read: ReadRow<T>) -> Result<Option<T>> {
        Ok(self.connection.prepare_cached(sql)?.query_row(params, read).optional()?)
    }

    fn find_all<T>(&self, sql: &str, params: impl Params, read: ReadRow<T>) -> Result<Vec<T>> {
        Ok(self.connection.prepare_cached(sql)?.query_map(params, read)?.collect::<rusqlite::Result<_>>()?)
    }
}

type ReadRow<T> = fn(&Row) -> rusqlite::Result<T>;
