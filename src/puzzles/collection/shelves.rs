//! Counts of short runs of puzzles, by which a pick among millions is uniform and reads only a few pages.

use std::ops::RangeInclusive;

use rusqlite::{Connection, Result};

use crate::puzzles::theme::{Theme, Themes};

const PUZZLES_PER_SHELF: usize = 4096;

/// The puzzles of one rating from `first` on, of which `count` have the wanted theme.
pub struct Shelf {
    rating: u16,
    first: i64,
    theme: Themes,
    pub count: u32,
}

/// Those that hold a puzzle of these ratings with this theme.
pub fn matching(
    file: &Connection,
    ratings: &RangeInclusive<u16>,
    theme: Option<Theme>,
) -> Result<Vec<Shelf>> {
    let theme = Themes::from_iter(theme);
    file.prepare("SELECT rating, first, count FROM shelves WHERE theme = ? AND rating BETWEEN ? AND ?")?
        .query_map((theme.0, ratings.start(), ratings.end()), |row| {
            Ok(Shelf { rating: row.get(0)?, first: row.get(1)?, theme, count: row.get(2)? })
        })?
        .collect()
}

impl Shelf {
    /// The number of a puzzle with the wanted theme, counted from 0.
    pub fn nth(&self, file: &Connection, index: u32) -> Result<i64> {
        let sql = "SELECT number FROM puzzles INDEXED BY puzzles_by_rating
                   WHERE rating = ?1 AND number >= ?2 AND themes & ?3 = ?3 ORDER BY number LIMIT 1 OFFSET ?4";
        file.query_row(sql, (self.rating, self.first, self.theme.0, index), |row| row.get(0))
    }
}

/// Counts all puzzles afresh.
pub fn rebuild(file: &Connection) -> Result<()> {
    file.execute("DELETE FROM shelves", [])?;
    let mut insert = file.prepare("INSERT INTO shelves (theme, rating, first, count) VALUES (?, ?, ?, ?)")?;
    let mut select = file.prepare("SELECT rating, number, themes FROM puzzles ORDER BY rating, number")?;
    let mut puzzles = select.query_map([], |row| <(u16, i64, i64)>::try_from(row))?;
    let mut next = puzzles.next().transpose()?;
    while let Some((rating, first, _)) = next {
        let mut shelf = Vec::new();
        while shelf.len() < PUZZLES_PER_SHELF
            && let Some((_, _, themes)) = next.filter(|puzzle| puzzle.0 == rating)
        {
            shelf.push(themes);
            next = puzzles.next().transpose()?;
        }
        for Themes(theme) in Theme::all().map(Some).chain([None]).map(Themes::from_iter) {
            let count = shelf.iter().filter(|&themes| themes & theme == theme).count() as u32;
            if count > 0 {
                insert.execute((theme, rating, first, count))?;
            }
        }
    }
    Ok(())
}
