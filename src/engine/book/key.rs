//! How the Polyglot format names positions and moves.

use super::randoms::RANDOMS;
use crate::chess::{Color, Move, Position, Role};

const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const WHITE_TO_MOVE: usize = 780;

/// The key under which a Polyglot book files `position`.
pub fn position_key(position: &Position) -> u64 {
    let mut key = 0;
    for color in [Color::White, Color::Black] {
        let is_white = color == Color::White;
        for square in position.by_color(color) {
            let Some(piece) = position.piece_at(square) else { continue };
            let kind = 2 * piece.role() as usize + usize::from(is_white);
            key ^= RANDOMS[64 * kind + square as usize];
        }
        for rook in position.castling_rooks() & position.by_color(color) {
            let is_long = rook.file() < position.king(color).file();
            key ^= RANDOMS[CASTLING + 2 * usize::from(!is_white) + usize::from(is_long)];
        }
    }
    if let Some(square) = position.en_passant() {
        key ^= RANDOMS[EN_PASSANT + square.file() as usize];
    }
    if position.side_to_move() == Color::White {
        key ^= RANDOMS[WHITE_TO_MOVE];
    }
    key
}

/// A move as a book stores it. Castling is king-takes-rook there too.
pub fn move_code(mv: Move) -> u16 {
    let promotion = mv.promotion().map_or(0, |role| role as u16 - Role::Pawn as u16);
    promotion << 12 | (mv.from() as u16) << 6 | mv.to() as u16
}
