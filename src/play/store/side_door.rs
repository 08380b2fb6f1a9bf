//! The connection of the command line, which works whether or not a server holds the folder.

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, Params};

use super::database::Database;
use super::error::{DATABASE_FILE, Result, StoreError};
use super::schema::{VERSION, version_of};

const BUSY_TIMEOUT: Duration = Duration::from_secs(20);

pub struct SideDoor(Database);

impl SideDoor {
    /// It neither makes a database nor migrates one.
    pub fn open(folder: &Path) -> Result<Self> {
        let file = folder.join(DATABASE_FILE);
        if !file.try_exists().map_err(StoreError::Io)? {
            return Err(StoreError::Missing);
        }
        let connection = Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        connection.busy_timeout(BUSY_TIMEOUT)?;
        version_of(&connection)?;
        Ok(Self(Database::new(connection)))
    }

    /// Runs queries that all see the database as one commit left it.
    pub fn read<T>(&self, queries: impl FnOnce(&Database) -> Result<T>) -> Result<T> {
        let _snapshot = self.0.connection.unchecked_transaction()?;
        match version_of(&self.0.connection)? {
            VERSION => queries(&self.0),
            older @ ..VERSION => Err(StoreError::TooOld(older)),
            newer => Err(StoreError::TooNew(newer)),
        }
    }

    /// One small write, since a running server waits for it. Gives the id of the row that it may have added.
    pub fn write(&self, sql: &str, params: impl Params) -> Result<i64> {
        self.0.connection.execute(sql, params)?;
        Ok(self.0.connection.last_insert_rowid())
    }
}
