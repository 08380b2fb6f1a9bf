//! Pip the Pawn, a beginner's first opponent: what it plays, and what it says. Nothing here searches or does I/O.

mod moves;
mod remark;
mod table;

pub use moves::choose;
pub use remark::Remark;
pub use table::Table;
