//! What a side could do at once: win material, give check or mate.

use crate::chess::{Bitboard, Move, Position, attacks};

/// The material that a move wins or loses on its square, in whole pawns.
pub fn exchange(position: &Position, mv: Move) -> i32 {
    const PAWNS: [i32; 18] = [-8, -7, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    PAWNS.partition_point(|pawns| position.see_at_least(mv, 100 * pawns - 50)) as i32 - 9
}

/// The threats of the side to move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Threats {
    /// The capture or promotion that wins most, if any wins material.
    pub best: Option<Move>,
    /// What that wins, in pawns.
    pub gain: i32,
    /// The squares on which material can be won.
    pub targets: Bitboard,
    /// The squares on which pieces can be traded evenly.
    pub trades: Bitboard,
    /// Checks that do not lose the piece.
    pub safe_checks: i32,
    pub mates: bool,
    pub moves: i32,
}

impl Threats {
    pub fn of(position: &Position) -> Self {
        let (king, occupied) = (position.king(!position.side_to_move()), position.occupied());
        let in_sight_of_king = attacks::bishop(king, occupied) | attacks::rook(king, occupied);
        // Playing every move to find the checks would take most of the glance's time.
        let may_check = |mv: Move| {
            let aims = |piece| attacks::piece(piece, mv.to(), occupied).contains(king);
            let is_special = mv.is_castling() || mv.is_en_passant() || mv.promotion().is_some();
            is_special
                || in_sight_of_king.contains(mv.from())
                || position.piece_at(mv.from()).is_some_and(aims)
        };
        let mut threats = Self::default();
        for &mv in &position.legal_moves() {
            threats.moves += 1;
            if mv.is_noisy() && position.see_at_least(mv, -50) {
                let gain = exchange(position, mv);
                *(if gain > 0 { &mut threats.targets } else { &mut threats.trades }) |= mv.to().bitboard();
                if gain > threats.gain {
                    (threats.best, threats.gain) = (Some(mv), gain);
                }
            }
            if may_check(mv)
                && let after = position.after(mv)
                && after.in_check()
            {
                threats.safe_checks += i32::from(position.see_at_least(mv, 0));
                threats.mates |= !after.has_legal_move();
            }
        }
        threats
    }

    /// Those of the other side, if the side to move were to pass. In check there are none.
    pub fn after_pass(position: &Position) -> Self {
        position.after_pass().map_or_else(Self::default, |passed| Self::of(&passed))
    }
}
