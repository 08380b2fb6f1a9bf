//! The versions of the database, and the way from each to the next.

use rusqlite::Connection;

use super::error::{Result, StoreError};

/// Entry `n` turns version `n` into `n + 1`. A released entry never changes; a new one brings a fixture in
/// tests/play/fixtures.
const MIGRATIONS: &[&str] = &[
    include_str!("v1.sql"),
    include_str!("v2.sql"),
    concat!(include_str!("v3/lessons.sql"), include_str!("v3/puzzles.sql"), include_str!("v3/arena.sql")),
];

/// "Taby", which marks the file as ours.
const APPLICATION_ID: u32 = 0x5461_6279;

/// The format that this Tabiya reads and writes.
pub const VERSION: u32 = MIGRATIONS.len() as u32;

/// The format of a database of ours.
pub fn version_of(connection: &Connection) -> Result<u32> {
    let number = |sql| connection.query_row(sql, [], |row| row.get::<_, i64>(0));
    let is_blank = number("SELECT count(*) FROM sqlite_schema")? == 0;
    if !is_blank && number("PRAGMA application_id")? != i64::from(APPLICATION_ID) {
        return Err(StoreError::Foreign);
    }
    Ok(number("PRAGMA user_version")? as u32)
}

/// Brings the database up to date, wholly or not at all.
pub fn migrate(connection: &mut Connection) -> Result<()> {
    // SQLite changes a table by putting a copy in its place, which the keys that point to it would forbid.
    connection.pragma_update(None, "foreign_keys", false)?;
    let transaction = connection.transaction()?;
    let version = version_of(&transaction)?;
    let pending = MIGRATIONS.get(version as usize..).ok_or(StoreError::TooNew(version))?;
    for (reached, migration) in (version + 1..).zip(pending) {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", reached)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    }
    transaction.commit()?;
    Ok(connection.pragma_update(None, "foreign_keys", true)?)
}
