//! The SQLite database: its one writer, its reader and its versions. Each feature has its own queries.

mod backup;
mod browsers;
pub mod columns;
mod database;
mod error;
mod reader;
mod schema;
mod side_door;
mod writer;

pub use backup::back_up;
pub use database::Database;
pub use error::{DATABASE_FILE, Result, StoreError};
pub use reader::Reader;
pub use side_door::SideDoor;
pub use writer::Store;
