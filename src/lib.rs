//! Tabiya is a chess engine.

mod chess;
mod cli;
mod cpu;
mod engine;
mod eval;
mod memory;
mod notation;
#[cfg(feature = "play")]
mod play;
mod referee;
mod review;
mod search;
mod uci;

/// What the binary, tests, benches and tools need. Any release may change it.
#[doc(hidden)]
#[allow(unused_imports)]
pub mod unstable {
    macro_rules! expose {
        ($($layer:ident),*) => {$(pub mod $layer { pub use crate::$layer::*; })*};
    }
    expose!(cpu, memory, chess, notation, eval, search, engine, uci, referee, review, cli);
    #[cfg(feature = "play")]
    expose!(play);
}
