//! The network's inputs: each piece on its square, as one side sees it from where its king stands.

use crate::chess::{Color, Piece, Square};

/// The rows of the first layer for one king bucket: two sides, six roles, 64 squares.
pub const ROWS_PER_BUCKET: usize = 768;

/// How a side sees the board: from its own end, mirrored so that its king is on files a to d, and through
/// the weights of its king's bucket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    side: Color,
    /// The bits to flip in a square's index.
    flip: u8,
    bucket: u8,
}

impl View {
    /// `king_buckets` has the bucket for each square of files a to d, rank by rank.
    #[inline(always)]
    pub fn new(side: Color, king: Square, king_buckets: &[u8; 32]) -> Self {
        let flip = 56 * side.index() + 7 * (king.file().index() / 4);
        let seen = king.index() ^ flip;
        Self { side, flip: flip as u8, bucket: king_buckets[seen / 8 % 8 * 4 + seen % 4] }
    }

    /// The row of the first layer for a piece on a square.
    #[inline(always)]
    pub fn row(self, piece: Piece, square: Square) -> usize {
        let owner = piece.color().index() ^ self.side.index();
        usize::from(self.bucket) * ROWS_PER_BUCKET
            + (owner * 6 + piece.role().index()) * 64
            + (square.index() ^ usize::from(self.flip))
    }

    /// Numbers the views, four for each bucket.
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.bucket) * 4 + self.side.index() * 2 + usize::from(self.flip % 2)
    }
}
