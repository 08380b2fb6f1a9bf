//! The UCI protocol and the command line.

mod tablebase;
mod wire;
