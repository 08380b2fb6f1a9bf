//! What the side that is not to move attacks, and where the mover can give check.

use super::history::moving_piece;
use crate::chess::{Bitboard, Move, Position, Role, attacks};

#[derive(Clone, Copy, Debug, Default)]
pub struct Threats {
    /// By pawns; then with knights and bishops; then with rooks as well.
    by_cheaper: [Bitboard; 3],
    pub all: Bitboard,
}

impl Threats {
    #[inline(always)]
    pub fn new(position: &Position) -> Self {
        let (them, occupied) = (!position.side_to_move(), position.occupied());
        let pawns = attacks::pawns(them, position.pieces(them, Role::Pawn));
        let mut minors = pawns;
        for square in position.pieces(them, Role::Knight) {
            minors |= attacks::knight(square);
        }
        for square in position.pieces(them, Role::Bishop) {
            minors |= attacks::bishop(square, occupied);
        }
        let mut rooks = minors;
        for square in position.pieces(them, Role::Rook) {
            rooks |= attacks::rook(square, occupied);
        }
        let mut all = rooks | attacks::king(position.king(them));
        for square in position.pieces(them, Role::Queen) {
            all |= attacks::bishop(square, occupied) | attacks::rook(square, occupied);
        }
        Self { by_cheaper: [pawns, minors, rooks], all }
    }

    /// Whether a piece of the side to move is attacked by a cheaper one.
    #[inline(always)]
    pub fn endanger_piece(&self, position: &Position) -> bool {
        let mut perils = Role::ALL.into_iter().zip(self.by_role());
        perils.any(|(role, squares)| (position.pieces(position.side_to_move(), role) & squares).any())
    }

    /// For each role, the squares where a cheaper piece would attack it.
    #[inline(always)]
    pub fn by_role(&self) -> [Bitboard; 6] {
        let [pawns, minors, rooks] = self.by_cheaper;
        [Bitboard::EMPTY, pawns, pawns, minors, rooks, Bitboard::EMPTY]
    }
}

/// For each role, the squares from which a piece of the side to move would give check.
#[inline(always)]
pub fn checking_squares(position: &Position) -> [Bitboard; 6] {
    let them = !position.side_to_move();
    let (king, occupied) = (position.king(them), position.occupied());
    let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
    [
        attacks::pawn(them, king),
        attacks::knight(king),
        diagonal,
        straight,
        diagonal | straight,
        Bitboard::EMPTY,
    ]
}

/// Whether a move gives check, itself or by discovery. Castling, promotion and en passant count as plain moves.
#[inline(always)]
pub fn gives_check(position: &Position, mv: Move) -> bool {
    let us = position.side_to_move();
    let king = position.king(!us);
    let occupied = position.occupied() ^ mv.from().bitboard() | mv.to().bitboard();
    let behind = attacks::ray(king, mv.from()) & position.by_color(us) & !mv.from().bitboard();
    attacks::piece(moving_piece(position, mv), mv.to(), occupied).contains(king)
        || behind.any() && (position.attackers_to(king, occupied) & behind).any()
}
