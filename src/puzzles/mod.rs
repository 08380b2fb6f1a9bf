//! Puzzles: finding them in games, estimating how hard they are, Lichess's CSV format, and picking one to solve.

#[cfg(feature = "play")]
mod collection;
mod csv;
mod miner;
mod puzzle;
pub mod rating;
pub mod shipped;
mod theme;

pub use self::csv::{Columns, CsvError, Reader, Row, RowError, Writer};
#[cfg(feature = "play")]
pub use collection::{Collection, CollectionError, Filter, Import, Imported};
pub use miner::{Effort, Miner};
pub use puzzle::{MAX_PLIES, MAX_RATING, Puzzle, PuzzleError};
pub use theme::{Theme, Themes, UnknownTheme};
