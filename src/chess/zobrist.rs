//! Hash keys: a random number for each fact about a position, combined by exclusive or.

use super::board::Board;
use super::{Bitboard, Color, Piece, Placed, Role, Square};

/// The `index`th output of SplitMix64, which also serves to scramble any number.
pub const fn mix(index: u64) -> u64 {
    let mut bits = index.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

/// A row for each piece, then one for castling rooks and one for en passant squares.
static KEYS: [[u64; 64]; 14] = {
    let mut keys = [[0; 64]; 14];
    let mut index = 0;
    while index < 14 * 64 {
        keys[index / 64][index % 64] = mix(index as u64);
        index += 1;
    }
    keys
};

/// The key of Black's turn to move.
pub const BLACK_TO_MOVE: u64 = mix(14 * 64);

/// The key of a piece on a square.
#[inline(always)]
pub fn piece(piece: Piece, square: Square) -> u64 {
    KEYS[piece.index()][square.index()]
}

#[inline(always)]
pub(super) fn castling(rooks: Bitboard) -> u64 {
    rooks.into_iter().fold(0, |key, rook| key ^ KEYS[12][rook.index()])
}

#[inline(always)]
pub(super) fn en_passant(target: Option<Square>) -> u64 {
    target.map_or(0, |square| KEYS[13][square.index()])
}

/// The hash of a whole position, and of the parts that the search learns corrections for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Hashes {
    pub whole: u64,
    /// White's pieces, Black's pieces, then the pawns of both.
    parts: [u64; 3],
}

impl Hashes {
    const PAWNS: usize = 2;

    pub fn of(board: &Board) -> Self {
        let mut hashes = Self::default();
        for square in Square::ALL {
            if let Some(piece) = board.piece_at(square) {
                hashes.toggle((piece, square));
            }
        }
        hashes.whole ^= castling(board.castling_rooks) ^ en_passant(board.en_passant);
        if board.side_to_move == Color::Black {
            hashes.whole ^= BLACK_TO_MOVE;
        }
        hashes
    }

    #[inline(always)]
    pub fn toggle(&mut self, (moved, square): Placed) {
        let key = piece(moved, square);
        self.whole ^= key;
        self.parts[if moved.role() == Role::Pawn { Self::PAWNS } else { moved.color().index() }] ^= key;
    }

    #[inline(always)]
    pub fn pawns(&self) -> u64 {
        self.parts[Self::PAWNS]
    }

    #[inline(always)]
    pub fn pieces(&self, color: Color) -> u64 {
        self.parts[color.index()]
    }
}
