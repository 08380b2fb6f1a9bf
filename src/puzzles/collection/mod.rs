//! The shipped and the imported puzzles as one.

mod file;
mod import;
mod shelves;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use rand::{Rng, RngExt};
use rusqlite::{Connection, OpenFlags, OptionalExtension, ToSql};

pub use file::CollectionError;
use file::Fault;
pub use import::{Import, Imported};
use shelves::Shelf;

use super::puzzle::{Puzzle, parse_line};
use super::shipped::{self, Entry};
use super::theme::{Theme, Themes};

/// Which puzzles are wanted.
#[derive(Clone, Debug)]
pub struct Filter {
    /// Their lowest and highest rating.
    pub ratings: RangeInclusive<u16>,
    /// `None` for any.
    pub theme: Option<Theme>,
}

/// Each call opens the file of imported puzzles anew, so it sees the last import that has finished.
#[derive(Clone, Debug)]
pub struct Collection {
    path: PathBuf,
}

impl Collection {
    /// The folder need not exist, and nothing is made in it.
    pub fn new(data_dir: &Path) -> Self {
        Self { path: file::path_in(data_dir) }
    }

    /// The file of the imported ones, which the first import makes.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Any one of the puzzles that match, each as likely as another.
    pub fn pick(&self, filter: &Filter, rng: &mut impl Rng) -> Result<Option<Puzzle>, CollectionError> {
        let ours = Vec::from_iter(filter.shipped());
        let imported = self.read(|file| {
            let shelves = shelves::matching(file, &filter.ratings, filter.theme)?;
            let mut index = rng.random_range(0..(count_on(&shelves) + ours.len() as u64).max(1));
            for shelf in shelves {
                match index.checked_sub(shelf.count.into()) {
                    Some(rest) => index = rest,
                    None => return load(file, "number", &shelf.nth(file, index as u32)?),
                }
            }
            Ok(None)
        })?;
        Ok(imported.or_else(|| Some(ours.get(rng.random_range(0..ours.len().max(1)))?.puzzle())))
    }

    /// The puzzle with this id.
    pub fn find(&self, id: &str) -> Result<Option<Puzzle>, CollectionError> {
        match shipped::find(id) {
            Some(entry) => Ok(Some(entry.puzzle())),
            None => self.read(|file| load(file, "id", &id)),
        }
    }

    /// How many puzzles match.
    pub fn count(&self, filter: &Filter) -> Result<u64, CollectionError> {
        let shelves = self.read(|file| Ok(shelves::matching(file, &filter.ratings, filter.theme)?))?;
        Ok(count_on(&shelves) + filter.shipped().count() as u64)
    }

    /// Runs queries that all see the same import. Before the first import, the answer is the default.
    fn read<T: Default>(
        &self,
        queries: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, CollectionError> {
        let run = || {
            if !self.path.try_exists()? {
                return Ok(T::default());
            }
            // Only a connection that may write clears away the log of an import that was killed.
            let file = Connection::open_with_flags(&self.path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
            file.execute_batch("BEGIN")?;
            if file::is_blank(&file)? { Ok(T::default()) } else { queries(&file) }
        };
        run().map_err(|fault| fault.at(&self.path))
    }
}

impl Filter {
    fn shipped(&self) -> impl Iterator<Item = &'static Entry> {
        shipped::all().iter().filter(|entry| {
            self.ratings.contains(&entry.rating())
                && self.theme.is_none_or(|theme| entry.themes().contains(theme))
        })
    }
}

fn count_on(shelves: &[Shelf]) -> u64 {
    shelves.iter().map(|shelf| u64::from(shelf.count)).sum()
}

fn load(file: &Connection, column: &str, key: &dyn ToSql) -> Result<Option<Puzzle>, Fault> {
    let sql = format!("SELECT id, fen, moves, rating, themes FROM puzzles WHERE {column} = ?");
    let row = file.query_row(&sql, [key], |row| <(String, String, String, u16, i64)>::try_from(row));
    let Some((id, fen, moves, rating, themes)) = row.optional()? else { return Ok(None) };
    Ok(Some(Puzzle { id, line: parse_line(&fen, &moves)?, rating, themes: Themes(themes) }))
}
