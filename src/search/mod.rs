//! The search.

pub mod tablebase;
