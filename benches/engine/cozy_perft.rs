//! Perft with cozy-chess, the peer of ours.

use cozy_chess::Board;

/// Counts the leaves in bulk, from a `depth` of at least 1.
pub fn count(board: &Board, depth: u32) -> u64 {
    let mut leaves = 0;
    if depth == 1 {
        board.generate_moves(|moves| {
            leaves += moves.len() as u64;
            false
        });
    } else {
        board.generate_moves(|moves| {
            for mv in moves {
                let mut child = board.clone();
                child.play_unchecked(mv);
                leaves += count(&child, depth - 1);
            }
            false
        });
    }
    leaves
}
