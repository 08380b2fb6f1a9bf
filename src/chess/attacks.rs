//! The squares that each piece attacks. Sliders use magic bitboards, which `build.rs` finds.

use super::{Bitboard, Color, File, Piece, Rank, Role, Square};

/// Hashes the pieces that can block a slider on one square to that square's part of the table.
struct Magic {
    mask: u64,
    factor: u64,
    shift: u32,
    offset: u32,
}

include!(concat!(env!("OUT_DIR"), "/magics.rs"));

static SLIDER_ATTACKS: [u64; 1 << 17] =
    bytemuck::must_cast(*include_bytes!(concat!(env!("OUT_DIR"), "/slider_attacks.bin")));

impl Magic {
    #[inline(always)]
    fn attacks(&self, occupied: Bitboard) -> Bitboard {
        let slot = (occupied.0 & self.mask).wrapping_mul(self.factor) >> self.shift;
        Bitboard(SLIDER_ATTACKS[(slot as u32 + self.offset) as usize % SLIDER_ATTACKS.len()])
    }
}

/// Files to the right and ranks up.
type Step = (i32, i32);

const STRAIGHT: [Step; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const DIAGONAL: [Step; 4] = [(1, 1), (-1, -1), (1, -1), (-1, 1)];
const AROUND: [Step; 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];
const JUMPS: [Step; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

static PAWN: [[Bitboard; 64]; 2] = [reach(&[(-1, 1), (1, 1)], 1), reach(&[(-1, -1), (1, -1)], 1)];
static KNIGHT: [Bitboard; 64] = reach(&JUMPS, 1);
static KING: [Bitboard; 64] = reach(&AROUND, 1);
static BISHOP_RAYS: [Bitboard; 64] = reach(&DIAGONAL, 7);
static ROOK_RAYS: [Bitboard; 64] = reach(&STRAIGHT, 7);
static RISING: [Bitboard; 64] = reach(&[(1, 1), (-1, -1)], 7);
static FALLING: [Bitboard; 64] = reach(&[(1, -1), (-1, 1)], 7);
static BETWEEN: [[Bitboard; 64]; 64] = for_aligned_pairs(false);
static RAY: [[Bitboard; 64]; 64] = for_aligned_pairs(true);

static POSTS_AGAINST: [[Bitboard; 3]; 64] = {
    let mut table = [[Bitboard::EMPTY; 3]; 64];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (king, neighbour) = (pair / 64, pair % 64);
        if KING[king].0 >> neighbour & 1 != 0 {
            table[king][0].0 |= KNIGHT[neighbour].0;
            table[king][1].0 |= BISHOP_RAYS[neighbour].0;
            table[king][2].0 |= ROOK_RAYS[neighbour].0;
        }
        pair += 1;
    }
    table
};

/// The squares met in up to `count` equal steps from `from`.
const fn walk(from: usize, (file_step, rank_step): Step, mut count: i32) -> u64 {
    let (mut file, mut rank) = (from as i32 % 8 + file_step, from as i32 / 8 + rank_step);
    let mut squares = 0;
    while count > 0 && 0 <= file && file < 8 && 0 <= rank && rank < 8 {
        squares |= 1 << (rank * 8 + file);
        (file, rank, count) = (file + file_step, rank + rank_step, count - 1);
    }
    squares
}

const fn reach(steps: &[Step], count: i32) -> [Bitboard; 64] {
    let mut table = [Bitboard::EMPTY; 64];
    let mut entry = 0;
    while entry < 64 * steps.len() {
        table[entry % 64].0 |= walk(entry % 64, steps[entry / 64], count);
        entry += 1;
    }
    table
}

/// For two squares on one line, the whole ray from the first through the second, or only the gap.
const fn for_aligned_pairs(whole_ray: bool) -> [[Bitboard; 64]; 64] {
    let mut table = [[Bitboard::EMPTY; 64]; 64];
    let mut entry = 0;
    while entry < 64 * AROUND.len() {
        let (from, step) = (entry % 64, AROUND[entry / 64]);
        let ray = walk(from, step, 7);
        let (mut gap, mut count) = (0, 1);
        while gap != ray {
            let reached = walk(from, step, count);
            table[from][(reached ^ gap).trailing_zeros() as usize].0 = if whole_ray { ray } else { gap };
            (gap, count) = (reached, count + 1);
        }
        entry += 1;
    }
    table
}

/// The squares that a pawn attacks.
#[inline(always)]
pub fn pawn(color: Color, square: Square) -> Bitboard {
    PAWN[color.index()][square.index()]
}

/// The squares that a set of pawns attacks.
#[inline(always)]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    (pawns & !File::A.bitboard()).shift(color.forward() - 1)
        | (pawns & !File::H.bitboard()).shift(color.forward() + 1)
}

/// The squares to which a pawn can advance.
pub fn pawn_pushes(color: Color, square: Square, occupied: Bitboard) -> Bitboard {
    let single =
        (square.bitboard() & !Rank::Eighth.relative_to(color).bitboard()).shift(color.forward()) & !occupied;
    let double = (single & Rank::Third.relative_to(color).bitboard()).shift(color.forward()) & !occupied;
    single | double
}

/// The squares that a knight attacks.
#[inline(always)]
pub fn knight(square: Square) -> Bitboard {
    KNIGHT[square.index()]
}

/// The squares that a bishop attacks.
#[inline(always)]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    BISHOP_MAGICS[square.index()].attacks(occupied)
}

/// The squares that a rook attacks.
#[inline(always)]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    ROOK_MAGICS[square.index()].attacks(occupied)
}

/// The squares that a king attacks.
#[inline(always)]
pub fn king(square: Square) -> Bitboard {
    KING[square.index()]
}

/// The squares that any piece attacks.
#[inline(always)]
pub fn piece(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.role() {
        Role::Pawn => pawn(piece.color(), square),
        Role::Knight => knight(square),
        Role::Bishop => bishop(square, occupied),
        Role::Rook => rook(square, occupied),
        Role::Queen => bishop(square, occupied) | rook(square, occupied),
        Role::King => king(square),
    }
}

/// A bishop's attacks on an empty board.
#[inline(always)]
pub fn bishop_rays(square: Square) -> Bitboard {
    BISHOP_RAYS[square.index()]
}

/// A rook's attacks on an empty board.
#[inline(always)]
pub fn rook_rays(square: Square) -> Bitboard {
    ROOK_RAYS[square.index()]
}

/// The squares from which a knight, a bishop and a rook could attack a square next to `king`.
#[inline(always)]
pub fn posts_against(king: Square) -> [Bitboard; 3] {
    POSTS_AGAINST[king.index()]
}

/// The other squares of a diagonal through `square`: the one that runs like a1-h8 if `rising`, else like a8-h1.
#[inline(always)]
pub fn diagonal(square: Square, rising: bool) -> Bitboard {
    if rising { RISING[square.index()] } else { FALLING[square.index()] }
}

/// The squares strictly between two on one line; none if they are not on one.
#[inline(always)]
pub fn between(a: Square, b: Square) -> Bitboard {
    BETWEEN[a.index()][b.index()]
}

/// The squares from next to `from`, over `through`, to the edge; none if the two are not on one line.
#[inline(always)]
pub fn ray(from: Square, through: Square) -> Bitboard {
    RAY[from.index()][through.index()]
}
