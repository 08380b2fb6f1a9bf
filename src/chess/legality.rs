//! Checks one move without generating the rest, as the search must for a move from its table.

use super::{Move, MoveKind, Piece, Position, Rank, Role, attacks, movegen};

impl Position {
    /// Whether a move, perhaps one of another position, is legal here.
    #[inline]
    pub fn is_legal(&self, mv: Move) -> bool {
        let us = self.side_to_move();
        let (from, to) = (mv.from(), mv.to());
        let Some(piece) = self.piece_at(from).filter(|piece| piece.color() == us) else {
            return false;
        };
        match mv.kind() {
            MoveKind::CASTLING => return piece.role() == Role::King && self.is_legal_castling(mv),
            MoveKind::EN_PASSANT => {
                return self.en_passant() == Some(to) && self.board.en_passant_capturers(to).contains(from);
            }
            _ => {}
        }
        let landing = if mv.is_capture() { self.by_color(!us) } else { !self.occupied() };
        landing.contains(to) && self.fits_piece(piece, mv) && self.leaves_king_safe(piece, mv)
    }

    fn is_legal_castling(&self, mv: Move) -> bool {
        let us = self.side_to_move();
        (self.castling_rooks() & self.by_color(us)).contains(mv.to())
            && !self.in_check()
            && movegen::may_castle(
                &self.board,
                us,
                mv,
                movegen::squares_barred_to_king(&self.board, us, true),
            )
    }

    #[inline(always)]
    fn fits_piece(&self, piece: Piece, mv: Move) -> bool {
        let (us, from, to) = (piece.color(), mv.from(), mv.to());
        let is_plain = mv.kind() == MoveKind::plain(mv.is_capture());
        if piece.role() != Role::Pawn {
            return is_plain && attacks::piece(piece, from, self.occupied()).contains(to);
        }
        let ahead = from.offset(us.forward());
        if mv.kind() == MoveKind::DOUBLE_PUSH {
            return from.rank() == Rank::Second.relative_to(us)
                && !self.occupied().contains(ahead)
                && to == ahead.offset(us.forward());
        }
        let kind_fits =
            if to.rank() == Rank::Eighth.relative_to(us) { mv.promotion().is_some() } else { is_plain };
        kind_fits && if mv.is_capture() { attacks::pawn(us, from).contains(to) } else { to == ahead }
    }

    #[inline(always)]
    fn leaves_king_safe(&self, piece: Piece, mv: Move) -> bool {
        let (us, from, to) = (piece.color(), mv.from(), mv.to());
        if piece.role() == Role::King {
            return (self.attackers_to(to, self.occupied() ^ from.bitboard()) & self.by_color(!us))
                .is_empty();
        }
        let king = self.king(us);
        !self.checkers().has_several()
            && movegen::check_answers(king, self.checkers()).contains(to)
            && (!self.danger.pinned.contains(from) || attacks::ray(king, from).contains(to))
    }
}
