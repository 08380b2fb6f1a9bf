//! Adds puzzles in one transaction, so that readers and an interruption see all of them or none.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::file::{self, CollectionError, Fault};
use super::shelves;
use crate::puzzles::puzzle::Puzzle;

/// An import under way. Dropping it changes nothing.
pub struct Import {
    file: Connection,
    path: PathBuf,
    held_before: u32,
}

/// What an import came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Imported {
    /// The puzzles whose ids were not there before.
    pub new: u32,
    /// Those of all imports.
    pub total: u32,
}

impl Import {
    /// Makes the folder and the file if need be. A server may be using them.
    pub fn begin(data_dir: &Path) -> Result<Self, CollectionError> {
        fs::create_dir_all(data_dir).map_err(|error| Fault::Io(error).at(data_dir))?;
        let path = file::path_in(data_dir);
        let open = || {
            let file = Connection::open(&path)?;
            // Another program's file must be refused before its journal is changed.
            file::is_blank(&file)?;
            // With a write-ahead log, picks go on meanwhile. The cache is 64 MiB.
            file.execute_batch(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA cache_size = -65536; BEGIN IMMEDIATE",
            )?;
            if file::is_blank(&file)? {
                file::create_tables(&file)?;
            }
            Ok(Self { held_before: held(&file)?, file, path: path.clone() })
        };
        open().map_err(|fault: Fault| fault.at(&path))
    }

    /// It takes the place of an earlier puzzle with its id.
    pub fn add(&mut self, puzzle: &Puzzle) -> Result<(), CollectionError> {
        let sql = "INSERT INTO puzzles (id, fen, moves, rating, themes) VALUES (?1, ?2, ?3, ?4, ?5)
                   ON CONFLICT (id) DO UPDATE SET (fen, moves, rating, themes) = (?2, ?3, ?4, ?5)
                   WHERE (fen, moves, rating, themes) != (?2, ?3, ?4, ?5)";
        let values = (puzzle.id(), puzzle.fen(), puzzle.moves_text(), puzzle.rating(), puzzle.themes().0);
        let added = self.file.prepare_cached(sql).and_then(|mut statement| statement.execute(values));
        added.map(drop).map_err(|error| Fault::from(error).at(&self.path))
    }

    /// Puts all that was added on the disk.
    pub fn commit(self) -> Result<Imported, CollectionError> {
        let finish = || {
            shelves::rebuild(&self.file)?;
            let total = held(&self.file)?;
            self.file.execute_batch("COMMIT")?;
            Ok(Imported { new: total.saturating_sub(self.held_before), total })
        };
        let imported = finish().map_err(|error: rusqlite::Error| Fault::from(error).at(&self.path))?;
        // The log is as large as the import. If it cannot be emptied now, the last connection to close will do it.
        self.file.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").ok();
        Ok(imported)
    }
}

fn held(file: &Connection) -> rusqlite::Result<u32> {
    file.query_row("SELECT coalesce(sum(count), 0) FROM shelves WHERE theme = 0", [], |row| row.get(0))
}
