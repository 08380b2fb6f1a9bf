//! Fully legal move generation.
//!
//! The generator finds whole sets of target squares and hands them to a sink. One sink spells out each
//! move; another only counts bits, which is what makes perft fast.

use super::board::{Board, KingDanger};
use super::{Bitboard, Color, File, Move, MoveKind, Rank, Role, Square, attacks};

/// Captures, and promotions to a queen.
pub const NOISY: u8 = 1;
/// All other moves.
pub const QUIET: u8 = 2;
/// Every move.
pub const ALL: u8 = NOISY | QUIET;

pub(super) trait Sink {
    fn piece_moves(&mut self, from: Square, targets: Bitboard);
    /// Each pawn stands `step` indices before its target.
    #[inline(always)]
    fn pawn_moves(&mut self, targets: Bitboard, step: i32, kind: MoveKind) {
        for to in targets {
            self.one_move(Move::new(to.offset(-step), to, kind));
        }
    }
    fn one_move(&mut self, mv: Move);
}

struct Counter(u32);

impl Sink for Counter {
    #[inline(always)]
    fn piece_moves(&mut self, _: Square, targets: Bitboard) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn pawn_moves(&mut self, targets: Bitboard, _: i32, _: MoveKind) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn one_move(&mut self, _: Move) {
        self.0 += 1;
    }
}

struct Lister<F, const WANTED: u8> {
    enemies: Bitboard,
    visit: F,
}

impl<F: FnMut(Move), const WANTED: u8> Sink for Lister<F, WANTED> {
    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            let captures = if WANTED == ALL { self.enemies.contains(to) } else { WANTED == NOISY };
            (self.visit)(Move::new(from, to, MoveKind::plain(captures)));
        }
    }

    #[inline(always)]
    fn one_move(&mut self, mv: Move) {
        (self.visit)(mv);
    }
}

/// The number of legal moves. `us` is the side to move, passed apart so that it can be a constant.
#[inline(always)]
pub(super) fn count(board: &Board, us: Color, danger: KingDanger) -> u32 {
    let mut counter = Counter(0);
    // Most kings are in no danger, and a copy of the generator that knows so has far less to do.
    if danger == KingDanger::NONE {
        pour::<ALL>(board, us, KingDanger::NONE, &mut counter);
    } else {
        pour::<ALL>(board, us, danger, &mut counter);
    }
    counter.0
}

#[inline(always)]
pub(super) fn each<const WANTED: u8>(board: &Board, us: Color, danger: KingDanger, visit: impl FnMut(Move)) {
    pour::<WANTED>(board, us, danger, &mut Lister::<_, WANTED> { enemies: board.by_color(!us), visit });
}

/// Hands every legal move of the `WANTED` sort to `sink`.
#[inline(always)]
pub(super) fn pour<const WANTED: u8>(board: &Board, us: Color, danger: KingDanger, sink: &mut impl Sink) {
    Generator::<WANTED> { board, us, danger, king: board.king(us) }.run(sink);
}

struct Generator<'a, const WANTED: u8> {
    board: &'a Board,
    us: Color,
    danger: KingDanger,
    king: Square,
}

impl<const WANTED: u8> Generator<'_, WANTED> {
    #[inline(always)]
    fn run(&self, sink: &mut impl Sink) {
        let wanted = match WANTED {
            NOISY => self.board.by_color(!self.us),
            QUIET => !self.board.occupied(),
            _ => !self.board.by_color(self.us),
        };
        if !self.danger.checkers.has_several() {
            let answers = check_answers(self.king, self.danger.checkers);
            self.pawns(answers, sink);
            self.pieces(wanted & answers, sink);
        }
        self.king(wanted, sink);
    }

    #[inline(always)]
    fn pawns(&self, allowed: Bitboard, sink: &mut impl Sink) {
        let Self { board, us, king, .. } = *self;
        let (pawns, free) = (board.pieces(us, Role::Pawn), !self.danger.pinned);
        let (empty, victims) = (!board.occupied(), board.by_color(!us) & allowed);
        let up = us.forward();
        let (west, east) = (up - 1, up + 1);

        // A pinned pawn may still move along the line to its king.
        let stepped = (pawns & (free | king.file().bitboard())).shift(up) & empty;
        let west_takers = pawns & !File::A.bitboard() & (free | attacks::diagonal(king, us == Color::Black));
        let east_takers = pawns & !File::H.bitboard() & (free | attacks::diagonal(king, us == Color::White));
        let pushes = stepped & allowed;
        let (west_captures, east_captures) =
            (west_takers.shift(west) & victims, east_takers.shift(east) & victims);

        let last_rank = Rank::Eighth.relative_to(us).bitboard();
        if ((pushes | west_captures | east_captures) & last_rank).any() {
            for role in [Role::Queen, Role::Knight, Role::Rook, Role::Bishop] {
                if WANTED & NOISY != 0 {
                    sink.pawn_moves(west_captures & last_rank, west, MoveKind::promotion(role, true));
                    sink.pawn_moves(east_captures & last_rank, east, MoveKind::promotion(role, true));
                }
                if WANTED & if role == Role::Queen { NOISY } else { QUIET } != 0 {
                    sink.pawn_moves(pushes & last_rank, up, MoveKind::promotion(role, false));
                }
            }
        }
        if WANTED & NOISY != 0 {
            sink.pawn_moves(west_captures & !last_rank, west, MoveKind::CAPTURE);
            sink.pawn_moves(east_captures & !last_rank, east, MoveKind::CAPTURE);
            if let Some(target) = board.en_passant {
                for from in board.en_passant_capturers(target) {
                    sink.one_move(Move::new(from, target, MoveKind::EN_PASSANT));
                }
            }
        }
        if WANTED & QUIET != 0 {
            let double_pushes =
                (stepped & Rank::Third.relative_to(us).bitboard()).shift(up) & empty & allowed;
            sink.pawn_moves(pushes & !last_rank, up, MoveKind::QUIET);
            sink.pawn_moves(double_pushes, 2 * up, MoveKind::DOUBLE_PUSH);
        }
    }

    #[inline(always)]
    fn pieces(&self, allowed: Bitboard, sink: &mut impl Sink) {
        let (board, pinned) = (self.board, self.danger.pinned);
        let (occupied, free) = (board.occupied(), board.by_color(self.us) & !pinned);
        for from in board.by_role(Role::Knight) & free {
            sink.piece_moves(from, attacks::knight(from) & allowed);
        }
        for from in board.diagonal_sliders() & free {
            sink.piece_moves(from, attacks::bishop(from, occupied) & allowed);
        }
        for from in board.straight_sliders() & free {
            sink.piece_moves(from, attacks::rook(from, occupied) & allowed);
        }
        if pinned.any() {
            for from in board.diagonal_sliders() & pinned & attacks::bishop_rays(self.king) {
                sink.piece_moves(
                    from,
                    attacks::bishop(from, occupied) & allowed & attacks::ray(self.king, from),
                );
            }
            for from in board.straight_sliders() & pinned & attacks::rook_rays(self.king) {
                sink.piece_moves(
                    from,
                    attacks::rook(from, occupied) & allowed & attacks::ray(self.king, from),
                );
            }
        }
    }

    #[inline(always)]
    fn king(&self, wanted: Bitboard, sink: &mut impl Sink) {
        let Self { board, us, king, .. } = *self;
        let steps = attacks::king(king) & wanted;
        let mut rooks = Bitboard::EMPTY;
        if WANTED & QUIET != 0 && self.danger.checkers.is_empty() {
            for rook in board.castling_rooks & board.by_color(us) {
                // This rules out most; `may_castle` has the whole rule.
                if (attacks::between(king, rook) & board.occupied()).is_empty() {
                    rooks |= rook.bitboard();
                }
            }
        }
        if (steps | rooks).is_empty() {
            return;
        }
        let unsafe_squares = squares_barred_to_king(board, us, rooks.any());
        sink.piece_moves(king, steps & !unsafe_squares);
        for rook in rooks {
            let mv = Move::new(king, rook, MoveKind::CASTLING);
            if may_castle(board, us, mv, unsafe_squares) {
                sink.one_move(mv);
            }
        }
    }
}

/// Where a piece other than the king must land, given at most one checker.
#[inline(always)]
pub(super) fn check_answers(king: Square, checkers: Bitboard) -> Bitboard {
    checkers.first().map_or(Bitboard::FULL, |checker| attacks::between(king, checker) | checkers)
}

/// The squares that the enemy attacks, seen through our king: it cannot hide in its own shadow. Unless
/// `for_castling`, only the squares next to the king are sure to be right.
#[inline(always)]
pub(super) fn squares_barred_to_king(board: &Board, us: Color, for_castling: bool) -> Bitboard {
    let enemies = board.by_color(!us);
    let [knights, bishops, rooks] =
        if for_castling { [Bitboard::FULL; 3] } else { attacks::posts_against(board.king(us)) };
    let occupied = board.occupied() ^ board.pieces(us, Role::King);
    let mut barred = attacks::pawns(!us, board.pieces(!us, Role::Pawn)) | attacks::king(board.king(!us));
    for square in board.by_role(Role::Knight) & enemies & knights {
        barred |= attacks::knight(square);
    }
    for square in board.diagonal_sliders() & enemies & bishops {
        barred |= attacks::bishop(square, occupied);
    }
    for square in board.straight_sliders() & enemies & rooks {
        barred |= attacks::rook(square, occupied);
    }
    barred
}

/// Whether a king that has the right, and is not in check, may castle now.
#[inline(always)]
pub(super) fn may_castle(board: &Board, us: Color, mv: Move, unsafe_squares: Bitboard) -> bool {
    let (king, rook) = (mv.from(), mv.to());
    let (king_to, rook_to) = mv.castling_squares();
    let others = board.occupied() ^ king.bitboard() ^ rook.bitboard();
    let king_path = attacks::between(king, king_to) | king_to.bitboard();
    let rook_path = attacks::between(rook, rook_to) | rook_to.bitboard();
    ((king_path | rook_path) & others).is_empty()
        && (king_path & unsafe_squares).is_empty()
        // In Chess960 the rook itself may be what shields the king's new square.
        && (rook.file() != File::B
            || (attacks::rook(king_to, others) & board.straight_sliders() & board.by_color(!us)).is_empty())
}
