//! What the fields of a row mean.

use crate::chess::Game;
use crate::notation::excerpt;
use crate::puzzles::puzzle::{MAX_RATING, Puzzle, PuzzleError, id_of, parse_line};
use crate::puzzles::rating;
use crate::puzzles::theme::Themes;

/// Lichess's columns. Its older downloads have them with no header.
pub(super) const LICHESS: [&str; 10] = [
    "PuzzleId",
    "FEN",
    "Moves",
    "Rating",
    "RatingDeviation",
    "Popularity",
    "NbPlays",
    "Themes",
    "GameUrl",
    "OpeningTags",
];
const MAX_ID_BYTES: usize = 64;
pub(super) const MAX_ROW_BYTES: usize = 1 << 16;

/// A row of a file.
#[derive(Debug)]
pub struct Row {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// Its fields, without quotes or spaces around them. There may be more or fewer than columns.
    pub fields: Vec<String>,
    pub(super) is_too_long: bool,
}

/// Why a row holds no puzzle.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum RowError {
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error("Rating: '{0}' is not a whole number from 0 to {MAX_RATING}")]
    Rating(String),
    #[error("PuzzleId: it is longer than {MAX_ID_BYTES} bytes")]
    LongId,
    #[error("the row ends before the column {0}")]
    Short(String),
    #[error("the row is longer than {MAX_ROW_BYTES} bytes")]
    Long,
}

/// A file's header.
#[derive(Clone, Debug)]
pub struct Columns {
    names: Vec<String>,
    fen: usize,
    moves: usize,
    id: Option<usize>,
    rating: Option<usize>,
    themes: Option<usize>,
}

impl Columns {
    /// `None` unless `FEN` and `Moves` are among the names.
    pub(super) fn new(names: Vec<String>) -> Option<Self> {
        let [fen, moves, id, rating, themes] =
            ["FEN", "Moves", "PuzzleId", "Rating", "Themes"].map(|name| find(&names, name));
        Some(Self { fen: fen?, moves: moves?, id, rating, themes, names })
    }

    /// As the header has them.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The index of a column, whatever its case and spacing.
    pub fn find(&self, name: &str) -> Option<usize> {
        find(&self.names, name)
    }

    /// What `FEN` and `Moves` hold.
    pub fn line(&self, row: &Row) -> Result<Game, RowError> {
        if row.is_too_long {
            return Err(RowError::Long);
        }
        Ok(parse_line(self.field(row, self.fen)?, self.field(row, self.moves)?)?)
    }

    /// The puzzle with the row's id, rating and themes, or with ours where it gives none.
    pub fn puzzle(&self, row: &Row) -> Result<Puzzle, RowError> {
        let line = self.line(row)?;
        let given = |column: Option<usize>| row.fields.get(column?).filter(|field| !field.is_empty());
        // A file that was cut short in its last row's moves would pass for a shorter puzzle.
        self.rating.map(|column| self.field(row, column)).transpose()?;
        let rating =
            given(self.rating).map_or_else(|| Ok(rating::estimate(&line)), |text| read_rating(text))?;
        let themes = given(self.themes).map_or_else(|| Themes::of(&line), |names| Themes::read(names));
        let id = given(self.id).cloned().unwrap_or_else(|| id_of(&line));
        if id.len() > MAX_ID_BYTES { Err(RowError::LongId) } else { Ok(Puzzle { id, line, rating, themes }) }
    }

    fn field<'a>(&self, row: &'a Row, column: usize) -> Result<&'a str, RowError> {
        row.fields
            .get(column)
            .map(String::as_str)
            .ok_or_else(|| RowError::Short(excerpt(&self.names[column])))
    }
}

fn find(names: &[String], wanted: &str) -> Option<usize> {
    names.iter().position(|name| name.replace([' ', '_'], "").eq_ignore_ascii_case(wanted))
}

/// Spreadsheets may add decimals. Three zeros could be thousands, and are refused.
fn read_rating(text: &str) -> Result<u16, RowError> {
    let whole = match text.split_once(['.', ',']) {
        Some((whole, "0" | "00")) => whole,
        _ => text,
    };
    whole.parse().ok().filter(|&rating| rating <= MAX_RATING).ok_or_else(|| RowError::Rating(excerpt(text)))
}
