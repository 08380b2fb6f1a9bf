//! The UCI protocol, both ways.

pub mod client;
pub mod wire;
