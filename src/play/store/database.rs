//! Queries that only read. They run alike on the writer's connection and on the reader's.

use rusqlite::{Connection, OptionalExtension, Params, Row};

use super::error::Result;

type ReadRow<T> = fn(&Row) -> rusqlite::Result<T>;

pub struct Database {
    pub(super) connection: Connection,
}

impl Database {
    pub(super) fn new(connection: Connection) -> Self {
        connection.set_prepared_statement_cache_capacity(256);
        Self { connection }
    }

    /// The first row, if there is one.
    pub fn find<T>(&self, sql: &str, params: impl Params, read: ReadRow<T>) -> Result<Option<T>> {
        Ok(self.connection.prepare_cached(sql)?.query_row(params, read).optional()?)
    }

    pub fn find_all<T>(&self, sql: &str, params: impl Params, read: ReadRow<T>) -> Result<Vec<T>> {
        Ok(self.connection.prepare_cached(sql)?.query_map(params, read)?.collect::<rusqlite::Result<_>>()?)
    }

    /// Visits rows that may be too many to hold.
    pub fn for_each(&self, sql: &str, mut visit: impl FnMut(&Row) -> rusqlite::Result<()>) -> Result<()> {
        let mut statement = self.connection.prepare(sql)?;
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            visit(row)?;
        }
        Ok(())
    }

    /// The answer to a `SELECT count(*)`.
    pub fn count(&self, sql: &str, params: impl Params) -> Result<u32> {
        Ok(self.connection.prepare_cached(sql)?.query_row(params, |row| row.get(0))?)
    }
}
