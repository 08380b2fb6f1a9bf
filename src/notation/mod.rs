//! Chess as text.

pub mod pgn;
