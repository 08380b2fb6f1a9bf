//! The UCI protocol and the command line.

mod wire;
