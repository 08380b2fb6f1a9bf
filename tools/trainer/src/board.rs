//! The pieces as one side sees them, which is how networks and records look at a position.

use tabiya::unstable::chess::{Color, Position, Role};

/// Kinds of piece run from own pawn to own king, then from enemy pawn to enemy king.
pub const KINDS: usize = 12;
pub const OWN_KING: usize = 5;
pub const ENEMY_KING: usize = 11;

/// A set of squares for each kind, with the ranks flipped for Black.
pub struct Board {
    pub pieces: [u64; KINDS],
}

impl Board {
    #[inline]
    pub fn seen_by(side: Color, position: &Position) -> Self {
        let pieces = std::array::from_fn(|kind| {
            let set = position.pieces(if kind <= OWN_KING { side } else { !side }, Role::ALL[kind % 6]).0;
            if side == Color::White { set } else { set.swap_bytes() }
        });
        Self { pieces }
    }

    #[inline]
    pub fn own_king(&self) -> usize {
        self.pieces[OWN_KING].trailing_zeros() as usize
    }
}

/// The squares of a set, from a1 = 0 upward.
#[inline]
pub fn squares(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let square = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(square)
    })
}
