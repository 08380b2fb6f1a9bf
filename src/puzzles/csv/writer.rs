//! Writes rows with commas, quoting what needs it.

use std::io::{self, Write};

use super::columns::LICHESS;
use crate::puzzles::puzzle::Puzzle;
use crate::puzzles::rating;

/// Writes a header, and then rows.
pub struct Writer<W: Write> {
    rows: csv::Writer<W>,
}

impl<W: Write> Writer<W> {
    /// Starts a file with Lichess's columns.
    pub fn new(sink: W) -> io::Result<Self> {
        Self::with_columns(sink, &LICHESS)
    }

    /// Starts a file with other columns.
    pub fn with_columns(sink: W, columns: &[impl AsRef<str>]) -> io::Result<Self> {
        let mut writer = Self { rows: csv::WriterBuilder::new().flexible(true).from_writer(sink) };
        writer.write_fields(columns).map(|()| writer)
    }

    /// Writes a puzzle that nobody has tried, in Lichess's columns.
    pub fn write(&mut self, puzzle: &Puzzle, game_url: &str) -> io::Result<()> {
        self.write_fields(&[
            puzzle.id(),
            &puzzle.fen(),
            &puzzle.moves_text(),
            &puzzle.rating().to_string(),
            &rating::DEVIATION.to_string(),
            "0",
            "0",
            &puzzle.themes().to_string(),
            game_url,
            "",
        ])
    }

    /// Writes any row.
    pub fn write_fields(&mut self, fields: &[impl AsRef<str>]) -> io::Result<()> {
        // The crate's own conversion would hide a closed pipe.
        self.rows.write_record(fields.iter().map(AsRef::as_ref)).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    /// Hands over all that was written.
    pub fn flush(&mut self) -> io::Result<()> {
        self.rows.flush()
    }
}
