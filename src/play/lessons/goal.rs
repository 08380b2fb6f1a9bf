//! What a move can be asked to do, and what to say when it does not. Any move that does it is right.

use serde::Deserialize;

use super::attempt::Feedback;
use super::diagram::Diagram;
use crate::chess::{Bitboard, Color, Game, Move, Position, Role, Ruling};
use crate::motifs::material::{best_grab, exchange, points, points_at};
use crate::play::model::{ArrowView, role_name};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// No other capture gains more.
    BestCapture,
    /// Black can win nothing.
    Safe,
    Check,
    /// Any legal move, since the exercise begins in check.
    Escape,
    Mate,
    Castle,
    Promote,
    EnPassant,
    Stalemate,
    InsufficientMaterial,
    FiftyMoves,
    /// A repetition, by checks alone.
    PerpetualCheck,
}

/// White's move, and the game that it has led to.
pub struct Played<'a> {
    pub before: &'a Position,
    pub mv: Move,
    pub game: &'a Game,
}

impl Goal {
    pub fn is_met(self, played: &Played) -> bool {
        let Played { before, mv, game } = *played;
        match self {
            Self::BestCapture => {
                let gains = before.legal_moves().into_iter().filter(|mv| mv.is_capture());
                mv.is_capture() && gains.map(|mv| exchange(before, mv)).max() == Some(exchange(before, mv))
            }
            Self::Safe => played.loss().is_none(),
            Self::Check => game.position().in_check(),
            Self::Escape => true,
            Self::Mate => game.position().is_checkmate(),
            Self::Castle => mv.is_castling(),
            Self::Promote => mv.promotion().is_some(),
            Self::EnPassant => mv.is_en_passant(),
            Self::Stalemate => game.ruling() == Some(Ruling::Stalemate),
            Self::InsufficientMaterial => game.ruling() == Some(Ruling::InsufficientMaterial),
            Self::FiftyMoves => game.ruling() == Some(Ruling::FiftyMoves),
            Self::PerpetualCheck => game.ruling() == Some(Ruling::Repetition),
        }
    }

    /// Whether a move that leaves this position can be on the way to the goal.
    pub fn allows(self, after: &Position) -> bool {
        self != Self::PerpetualCheck || after.in_check()
    }

    /// Why a move fails. If more moves were to come, `defence` is the reply that spoils them.
    pub fn miss(self, played: &Played, defence: Option<Move>) -> Feedback {
        let after = played.game.position();
        match self {
            Self::BestCapture => poor_capture(played),
            Self::Safe | Self::Escape => played.loss().map_or_else(
                || Feedback::failed("That is not it."),
                |reply| answered(format!("Now {}.", played.taking(reply)), reply),
            ),
            Self::Check => Feedback::failed("That is not check: nothing attacks the black king."),
            Self::Mate => no_mate(played, defence),
            Self::Castle => Feedback::failed(no_castling(played)),
            Self::Promote => Feedback::failed("After that, no pawn of yours gets to the last rank in time."),
            Self::EnPassant => Feedback::failed(
                "The chance has gone. Move your pawn diagonally, to the square that the black pawn skipped.",
            ),
            Self::Stalemate if after.in_check() => Feedback::failed(
                "That is check. In a stalemate the king is not attacked, yet nothing can move.",
            ),
            Self::Stalemate => match after.legal_moves().into_iter().next() {
                Some(reply) => answered(
                    format!("That is not stalemate yet: Black can still move to {}.", reply.to()),
                    reply,
                ),
                None => Feedback::failed("That is not stalemate."),
            },
            Self::InsufficientMaterial => {
                Feedback::failed("Black still has a pawn. It could become a queen, so the game goes on.")
            }
            Self::FiftyMoves => Feedback::failed("A capture or a pawn's move sets the count back to zero."),
            Self::PerpetualCheck => match defence.filter(|_| after.in_check()) {
                Some(reply) => answered(
                    format!("{}, and the checks do not repeat in time.", played.answer(reply)),
                    reply,
                ),
                None => Feedback::failed("That is not check, so Black is free to attack you."),
            },
        }
    }
}

impl Played<'_> {
    fn board(&self) -> Diagram {
        self.game.position().into()
    }

    /// The reply with which Black wins more than the move took.
    fn loss(&self) -> Option<Move> {
        let taken = self.before.captured_role(self.mv).map_or(0, points);
        best_grab(self.game.position()).filter(|&(_, gain)| gain > taken).map(|(reply, _)| reply)
    }

    fn taking(&self, reply: Move) -> String {
        let board = self.board();
        format!("the {} takes your {}", board.describe(reply.from()), board.name_at(reply.to()))
    }

    /// How Black gets out of check, as the start of a sentence.
    fn answer(&self, reply: Move) -> String {
        let (board, to) = (self.board(), reply.to());
        if reply.is_capture() {
            format!("The {} can take your {}", board.describe(reply.from()), board.name_at(to))
        } else if reply.from() == self.game.position().king(Color::Black) {
            format!("The king can step to {to}")
        } else {
            format!("The {} can block on {to}", board.name_at(reply.from()))
        }
    }
}

fn answered(text: String, reply: Move) -> Feedback {
    Feedback::failed(text).showing(ArrowView::reply(reply))
}

fn poor_capture(played: &Played) -> Feedback {
    let Some(victim) = played.before.captured_role(played.mv) else {
        return Feedback::failed("That takes nothing. To capture, move onto the square of a black piece.");
    };
    let (after, square) = (played.game.position(), played.mv.to());
    let won = format!("You took a {}, worth {}", role_name(victim), points(victim));
    let recapture = after.legal_moves().into_iter().find(|reply| reply.to() == square);
    match recapture.filter(|_| exchange(played.before, played.mv) < 0) {
        Some(reply) => answered(
            format!("{won}, but {}, worth {}.", played.taking(reply), points_at(after, square)),
            reply,
        ),
        None => Feedback::failed(format!("{won}. Another capture gains more.")),
    }
}

fn no_mate(played: &Played, defence: Option<Move>) -> Feedback {
    let after = played.game.position();
    let escape = after.legal_moves().into_iter().max_by_key(|reply| reply.is_capture());
    match (defence, escape) {
        (_, None) => {
            Feedback::failed("Stalemate! Black is not in check and has no move, so it is only a draw.")
        }
        (Some(reply), _) => {
            let name = played.board().name_at(reply.from());
            answered(format!("The {name} goes to {}, and then you have no mate.", reply.to()), reply)
        }
        (None, Some(reply)) if after.in_check() => {
            answered(format!("Check, but not checkmate. {}.", played.answer(reply)), reply)
        }
        (None, Some(_)) => Feedback::failed("That is not check. A checkmate has to attack the king."),
    }
}

fn no_castling(&Played { before, mv, game }: &Played) -> &'static str {
    let rights = |position: &Position| position.castling_rooks() & position.by_color(Color::White);
    let lost: Bitboard = rights(before) & !rights(game.position());
    if before.pieces(Color::White, Role::King).contains(mv.from()) {
        "To castle, the king goes two squares towards a rook. After any other move it can never castle."
    } else if lost.any() {
        "Start with the king: the rook follows by itself. A rook that has moved can no longer castle."
    } else if before.legal_moves().into_iter().any(|mv| mv.is_castling()) {
        "That is not castling. Move your king two squares towards a rook."
    } else {
        "After that you cannot castle in time. Every move has to help clear the way."
    }
}
