//! The engine.

pub mod book;
pub mod strength;
