//! The engine.

pub mod book;
