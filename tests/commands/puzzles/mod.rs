//! `tabiya puzzles` through the real binary, and the puzzles as the browser's server gets them.

#[cfg(feature = "play")]
mod import;
mod mine;
mod rate;
mod shipped;

use tabiya::unstable::puzzles::{Puzzle, Reader};

/// `FEN` and `Moves` of a mate on the back rank, and of a knight's fork.
const MATE: &str = "2r3k1/5ppp/8/8/8/8/5PPP/R5K1 b - - 0 30,c8c2 a1a8 c2c8 a8c8";
const FORK: &str = "4k3/q4ppp/8/3N4/8/8/5PPP/6K1 b - - 0 30,a7a8 d5c7 e8d7 c7a8";

/// The puzzles of a file that has no bad rows.
fn puzzles(csv: &str) -> Vec<Puzzle> {
    let rows = Reader::new(csv.as_bytes()).unwrap();
    let columns = rows.columns().clone();
    rows.map(|row| columns.puzzle(&row.unwrap()).unwrap()).collect()
}
