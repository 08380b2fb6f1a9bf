//! The UCI protocol, both ways.

pub mod client;
pub mod server;
pub mod wire;
