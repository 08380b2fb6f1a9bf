//! Why White may not make a move, in a beginner's words.

use super::attempt::{Feedback, Step};
use super::diagram::Diagram;
use crate::chess::{Bitboard, Color, Piece, Position, Rank, Role, Square, attacks};
use crate::play::model::ArrowView;

pub fn pattern(role: Role) -> &'static str {
    match role {
        Role::Pawn => {
            "A pawn walks straight ahead and captures one square diagonally ahead. It never goes back."
        }
        Role::Knight => "A knight jumps in an L: two squares straight, then one to the side.",
        Role::Bishop => "A bishop moves only along diagonals, the slanting lines.",
        Role::Rook => "A rook moves only in straight lines: up, down, left or right.",
        Role::Queen => "A queen moves along one line at a time, straight or diagonal.",
        Role::King => "A king moves just one square, in any direction.",
    }
}

/// For a step that the rule book has refused.
pub fn explain(position: &Position, step: Step) -> Feedback {
    let board = Diagram::from(position);
    bad_castling(position, step)
        .or_else(|| late_en_passant(&board, step))
        .or_else(|| breaks_pattern(&board, step))
        .or_else(|| exposes_king(&board, step))
        .unwrap_or_else(|| Feedback::slip("That move is not allowed here."))
}

/// Whether the piece does not move like that, or something is in its way.
pub fn breaks_pattern(board: &Diagram, Step { from, to, .. }: Step) -> Option<Feedback> {
    let Some(piece) = board.at(from).filter(|piece| piece.color() == Color::White && from != to) else {
        return Some(Feedback::slip("You play White. Tap one of your pieces, then tap where it should go."));
    };
    if board.reach(from).contains(to) {
        return None;
    }
    let is_pawn = piece.role() == Role::Pawn;
    let is_in_line = attacks::piece(piece, from, Bitboard::EMPTY).contains(to);
    let is_push = is_pawn && attacks::pawn_pushes(Color::White, from, Bitboard::EMPTY).contains(to);
    let blocker =
        (attacks::between(from, to) & board.occupied()).into_iter().min_by_key(|it| it.distance(from));
    Some(match blocker {
        _ if is_pawn && from.file() == to.file() && to > from && !is_push => {
            Feedback::slip("A pawn steps one square forward. Only from its starting square may it go two.")
        }
        _ if !is_in_line && !is_push => Feedback::slip(pattern(piece.role())),
        Some(blocker) => {
            let text = format!("The {} is in the way. Only a knight can jump.", board.describe(blocker));
            Feedback::slip(text).ringing(blocker)
        }
        None if board.at(to).is_some_and(|other| other.color() == Color::White) => {
            let text =
                format!("Your own {} stands there. Two pieces never share a square.", board.name_at(to));
            Feedback::slip(text).ringing(to)
        }
        None if is_push => {
            Feedback::slip("A pawn cannot capture straight ahead, so that piece blocks it.").ringing(to)
        }
        None => Feedback::slip("A pawn goes diagonally only to capture, and there is nothing to take there."),
    })
}

/// Whether White's king, if there is one, would be attacked after a move.
pub fn exposes_king(board: &Diagram, Step { from, to, .. }: Step) -> Option<Feedback> {
    let after = board.after(from, to);
    let king = after.squares(|piece| piece == Piece::new(Color::White, Role::King)).first()?;
    let attacker = after.attacker(Color::Black, king)?;
    let name = after.describe(attacker);
    let text = if king == to {
        format!("The {name} would attack your king there. A king may never move into danger.")
    } else if board.attacker(Color::Black, king).is_some() {
        format!("The {name} would still attack your king. You must get out of check.")
    } else {
        format!("Your {} is pinned: if it moved, the {name} would attack your king.", board.name_at(from))
    };
    Some(Feedback::slip(text).showing(ArrowView::threat(attacker, king)))
}

fn bad_castling(position: &Position, Step { from, to, .. }: Step) -> Option<Feedback> {
    let (rook, path) = match to {
        _ if from != Square::E1 || position.king(Color::White) != from => return None,
        Square::G1 | Square::H1 => (Square::H1, [Square::F1, Square::G1]),
        Square::C1 | Square::A1 => (Square::A1, [Square::D1, Square::C1]),
        _ => return None,
    };
    if !position.pieces(Color::White, Role::Rook).contains(rook) {
        return None;
    }
    let board = Diagram::from(position);
    if !position.castling_rooks().contains(rook) {
        let text =
            "That rook or your king has moved before, so they cannot castle. Coming back does not help.";
        return Some(Feedback::slip(text).ringing(rook));
    }
    if let Some(blocker) = (attacks::between(from, rook) & position.occupied()).first() {
        let text = format!(
            "The {} is in the way. All between king and rook must be empty.",
            board.describe(blocker)
        );
        return Some(Feedback::slip(text).ringing(blocker));
    }
    let faults = [(from, "out of"), (path[0], "through"), (path[1], "into")];
    faults.into_iter().find_map(|(square, how)| {
        let attacker = board.attacker(Color::Black, square)?;
        let text =
            format!("The {} attacks {square}, and you may not castle {how} check.", board.describe(attacker));
        Some(Feedback::slip(text).showing(ArrowView::threat(attacker, square)))
    })
}

fn late_en_passant(board: &Diagram, Step { from, to, .. }: Step) -> Option<Feedback> {
    let is_pawn = |square, color| board.at(square) == Some(Piece::new(color, Role::Pawn));
    let beside = Square::new(to.file(), from.rank());
    let is_diagonal = attacks::pawn(Color::White, from).contains(to) && board.at(to).is_none();
    (from.rank() == Rank::Fifth
        && is_diagonal
        && is_pawn(from, Color::White)
        && is_pawn(beside, Color::Black))
    .then(|| {
        let text = "That pawn did not make its double step on the last move, so it is too late to take it.";
        Feedback::slip(text).ringing(beside)
    })
}
