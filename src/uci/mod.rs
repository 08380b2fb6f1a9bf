//! The UCI protocol, both ways.

pub mod client;
