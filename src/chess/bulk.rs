//! The bottom of perft's tree, where nearly all its time goes: no hashes, no counters, and the leaves
//! counted in bulk. Every position above a leaf is made, and has its moves generated.

use arrayvec::ArrayVec;

use super::board::Board;
use super::movegen::{self, ALL, Sink};
use super::{Bitboard, Color, Move, MoveKind, MoveList, Piece, Role, Square};
use crate::cpu::Cpu;

pub(super) fn bare_count(cpu: impl Cpu, board: &Board, depth: u32) -> u64 {
    cpu.run(
        #[inline(always)]
        move || match (depth, board.side_to_move) {
            (0, _) => 1,
            (1, us) => count_moves(board, us),
            // Spelling out the colours turns each pawn shift and home rank into a constant.
            (2, Color::White) => count_two_plies(board, Color::White),
            (2, Color::Black) => count_two_plies(board, Color::Black),
            (_, us) => {
                let mut moves = MoveList::new();
                movegen::each::<ALL>(board, us, board.king_danger(us), |mv| moves.push(mv));
                let mut total = 0;
                for &mv in &moves {
                    let mut child = *board;
                    child.play(us, mv);
                    total += bare_count(cpu, &child, depth - 1);
                }
                total
            }
        },
    )
}

#[inline(always)]
fn count_moves(board: &Board, us: Color) -> u64 {
    movegen::count(board, us, board.king_danger(us)).into()
}

#[inline(always)]
fn count_two_plies(board: &Board, us: Color) -> u64 {
    let mut moves = Tours { empty: !board.occupied(), tours: ArrayVec::new(), others: MoveList::new() };
    movegen::pour::<ALL>(board, us, board.king_danger(us), &mut moves);
    let mut total = 0;
    // A piece's quiet moves differ only in where it lands, so one board serves for them all.
    for &(from, targets) in &moves.tours {
        let role = board.piece_at(from).map_or(Role::Pawn, Piece::role);
        let mut at = targets.lowest();
        let mut child = *board;
        child.play(us, Move::new(from, at, MoveKind::QUIET));
        for to in targets {
            child.slide(us, role, at, to);
            at = to;
            total += count_moves(&child, !us);
        }
    }
    for &mv in &moves.others {
        let mut child = *board;
        child.play(us, mv);
        total += count_moves(&child, !us);
    }
    total
}

/// Keeps each piece's quiet moves together, as a tour of squares.
struct Tours {
    empty: Bitboard,
    /// A queen comes twice, once as a bishop and once as a rook.
    tours: ArrayVec<(Square, Bitboard), 32>,
    others: MoveList,
}

impl Sink for Tours {
    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        if (targets & self.empty).any() {
            self.tours.push((from, targets & self.empty));
        }
        for to in targets & !self.empty {
            self.others.push(Move::new(from, to, MoveKind::CAPTURE));
        }
    }

    #[inline(always)]
    fn one_move(&mut self, mv: Move) {
        self.others.push(mv);
    }
}
