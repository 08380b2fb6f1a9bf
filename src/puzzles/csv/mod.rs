//! Lichess's CSV of puzzles, as it is downloaded or as a spreadsheet saves it.

mod columns;
mod reader;
mod writer;

pub use columns::{Columns, Row, RowError};
pub use reader::{CsvError, Reader};
pub use writer::Writer;
