//! Elo ratings: one for each player at each speed.

mod elo;
pub mod sql;

pub use elo::{Category, Rating, Score, expected_score};
