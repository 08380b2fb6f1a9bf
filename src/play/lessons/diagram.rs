//! Pieces on a board, with no turns and no need of kings. How they move is the rule book's to say.

use std::fmt;
use std::str::FromStr;

use crate::chess::{Bitboard, Color, Piece, Position, Role, Square, attacks};
use crate::notation::fen::{self, FenError};
use crate::play::model::role_name;

#[derive(Clone, Copy)]
pub struct Diagram([Option<Piece>; 64]);

impl Diagram {
    pub fn at(&self, square: Square) -> Option<Piece> {
        self.0[square.index()]
    }

    pub fn put(&mut self, square: Square, piece: Option<Piece>) {
        self.0[square.index()] = piece;
    }

    pub fn squares(&self, which: impl Fn(Piece) -> bool) -> Bitboard {
        Square::ALL.into_iter().filter(|&square| self.at(square).is_some_and(&which)).collect()
    }

    pub fn occupied(&self) -> Bitboard {
        self.squares(|_| true)
    }

    /// Where the piece on a square can go, castling, en passant and its king's safety aside.
    pub fn reach(&self, from: Square) -> Bitboard {
        let Some(piece) = self.at(from) else { return Bitboard::EMPTY };
        let (occupied, own) = (self.occupied(), self.squares(|other| other.color() == piece.color()));
        let attacked = attacks::piece(piece, from, occupied) & !own;
        if piece.role() == Role::Pawn {
            attacked & occupied | attacks::pawn_pushes(piece.color(), from, occupied)
        } else {
            attacked
        }
    }

    /// One of a side's pieces that attacks a square.
    pub fn attacker(&self, color: Color, target: Square) -> Option<Square> {
        let occupied = self.occupied();
        let attacks = |piece, from| attacks::piece(piece, from, occupied).contains(target);
        occupied
            .into_iter()
            .find(|&from| self.at(from).is_some_and(|it| it.color() == color && attacks(it, from)))
    }

    pub fn after(mut self, from: Square, to: Square) -> Self {
        self.0[to.index()] = self.0[from.index()].take();
        self
    }

    /// Such as "rook".
    pub fn name_at(&self, square: Square) -> &'static str {
        self.at(square).map_or("piece", |piece| role_name(piece.role()))
    }

    /// Such as "rook on a1".
    pub fn describe(&self, square: Square) -> String {
        format!("{} on {square}", self.name_at(square))
    }
}

impl From<&Position> for Diagram {
    fn from(position: &Position) -> Self {
        Self(Square::ALL.map(|square| position.piece_at(square)))
    }
}

/// As the first field of a FEN.
impl FromStr for Diagram {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        fen::read_board(text).map(Self)
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&fen::write_board(|square| self.at(square)))
    }
}
