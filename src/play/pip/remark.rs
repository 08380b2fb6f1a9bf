//! What Pip says of the game as it stands. It is worked out afresh each time, so it survives undo and restarts.

use serde::Serialize;

use super::moves::mate_in_one;
use super::table::Table;
use crate::chess::{Move, Position, Role};
use crate::motifs::material::{best_grab, role_at};
use crate::play::model::{ArrowView, Ending, Finish, role_name};
use crate::review::{ArrowKind, Reason};

const OPENING_TIPS: [&str; 6] = [
    "A pawn to the centre is a fine way to begin.",
    "Bring a knight or a bishop out towards the centre.",
    "Move each piece once before you move any twice.",
    "Clear the squares between your king and a rook, and you can castle.",
    "Your queen can wait. Let the smaller pieces go first.",
    "A king that has castled is much harder to attack.",
];
const TIPS: [&str; 5] = [
    "Before you move, ask: could Pip take my piece there?",
    "Which of your pieces is doing least? Find it a better square.",
    "Rooks like files that have no pawns on them.",
    "Look at every check and every capture, mine as well as yours.",
    "A pawn that reaches my end of the board can become a queen.",
];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "PipRemark")]
pub struct Remark {
    mood: Mood,
    headline: &'static str,
    text: String,
    /// For the position that the game has reached.
    arrows: Vec<ArrowView>,
    /// Pip waits for `undo` or `play_on`.
    offers_undo: bool,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "PipMood", rename_all = "snake_case")]
enum Mood {
    Calm,
    Happy,
    Thinking,
    Worried,
}

impl Remark {
    fn new(mood: Mood, headline: &'static str, text: impl Into<String>) -> Self {
        Self { mood, headline, text: text.into(), arrows: Vec::new(), offers_undo: false }
    }

    pub fn on(table: &Table) -> Self {
        let position = table.game.position();
        if let Some(finish) = table.finish {
            farewell(table, finish)
        } else if let Some(reason) = table.blunder() {
            offer_back(reason, position)
        } else if table.is_pips_turn() {
            Self::new(Mood::Thinking, "Let me think…", "")
        } else {
            chance_to_mate(position)
                .or_else(|| check(position))
                .or_else(|| threat(position))
                .or_else(|| own_loose_piece(position))
                .unwrap_or_else(|| Self::new(Mood::Calm, "Your move", tip(table)))
        }
    }
}

fn farewell(table: &Table, finish: Finish) -> Remark {
    let (mood, headline, text) = match (finish.ending, finish.winner) {
        (Ending::Aborted, _) => (Mood::Calm, "Game aborted", "Come back whenever you like."),
        (_, Some(winner)) if winner != table.color => (
            Mood::Happy,
            "Checkmate! You won",
            "Well played! Have another go at me, or try level 1 under Play.",
        ),
        (Ending::Checkmate, _) => {
            (Mood::Calm, "Checkmate. I won this one", "Press Undo to look for a way out, or have a rematch.")
        }
        (_, Some(_)) => (Mood::Calm, "You resigned", "Thank you for the game. Shall we have another?"),
        (Ending::Stalemate, _) if table.is_pips_turn() => (
            Mood::Worried,
            "Stalemate, a draw",
            "I have no legal move, but I am not in check. Press Undo, and leave my king a square.",
        ),
        _ => {
            return Remark::new(
                Mood::Calm,
                "Nobody wins",
                format!("{}. Shall we play again?", finish.text()),
            );
        }
    };
    Remark::new(mood, headline, text)
}

fn offer_back(reason: Reason, position: &Position) -> Remark {
    let threats =
        reason.arrows.iter().filter(|arrow| reason.position == *position && arrow.kind != ArrowKind::Best);
    let arrows = threats.map(|arrow| ArrowView::threat(arrow.from, arrow.to)).collect();
    let offer = Remark::new(Mood::Worried, "Oops! Do you want that back?", reason.text);
    Remark { arrows, offers_undo: true, ..offer }
}

fn chance_to_mate(position: &Position) -> Option<Remark> {
    mate_in_one(position)?;
    Some(Remark::new(Mood::Worried, "Uh-oh!", "You can checkmate me with your next move. Can you see how?"))
}

fn check(position: &Position) -> Option<Remark> {
    let king = position.king(position.side_to_move());
    let arrows = position.checkers().into_iter().map(|from| ArrowView::threat(from, king)).collect();
    let name = role_name(role_at(position, position.checkers().first()?)?);
    let text = if position.checkers().has_several() {
        "Two of my pieces attack your king at once, so it has to move.".into()
    } else {
        format!("My {name} attacks your king. Can you take it, block it, or move your king away?")
    };
    Some(Remark { arrows, ..Remark::new(Mood::Calm, "Check!", text) })
}

/// What Pip would do if it could move again.
fn threat(position: &Position) -> Option<Remark> {
    let again = position.after_pass()?;
    let mover = |mv: Move| role_at(&again, mv.from()).map(role_name);
    let (mv, text) = match mate_in_one(&again) {
        Some(mv) => (mv, format!("I threaten checkmate with my {} on {}.", mover(mv)?, mv.destination())),
        None => {
            let (mv, _) = best_grab(&again)?;
            let text = match again.captured_role(mv).map(role_name) {
                Some(victim) => format!("My {} threatens to take your {victim} on {}.", mover(mv)?, mv.to()),
                None => format!("My pawn threatens to become a queen on {}.", mv.to()),
            };
            (mv, text)
        }
    };
    Some(Remark { arrows: vec![ArrowView::reply(mv)], ..Remark::new(Mood::Calm, "Watch out!", text) })
}

/// Says that there is something to win, and leaves it to the player to find.
fn own_loose_piece(position: &Position) -> Option<Remark> {
    let victim = position.captured_role(best_grab(position)?.0)?;
    let what = if victim == Role::Pawn { "pawns" } else { "pieces" };
    Some(Remark::new(
        Mood::Worried,
        "Your move",
        format!("I am worried about one of my {what}. Can you win it?"),
    ))
}

fn tip(table: &Table) -> &'static str {
    let position = table.game.position();
    let turn = position.fullmove_number() as usize;
    if !position.by_color(table.color).has_several() {
        "Only my king is left. Drive it to an edge and bring your king close. Until the mate, leave me a move!"
    } else {
        OPENING_TIPS
            .get(turn - 1)
            .filter(|_| position.occupied().count() > 24)
            .unwrap_or(&TIPS[turn % TIPS.len()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Color, Game};

    #[test]
    fn pip_says_what_matters_most() {
        for (fen, words, arrows) in [
            ("4k3/8/8/4p3/3N4/8/P7/4K3 w", "My pawn threatens to take your knight on d4.", 1),
            ("r5k1/5ppp/8/4p3/3N4/8/6PP/7K w", "I threaten checkmate with my rook on a1.", 1),
            ("6k1/8/8/8/8/8/p6P/6K1 w", "My pawn threatens to become a queen on a1.", 1),
            ("4r1k1/8/8/8/8/8/P7/4K3 w", "My rook attacks your king.", 1),
            ("4r1k1/8/8/8/8/3n4/P7/4K3 w", "Two of my pieces", 2),
            ("6k1/5ppp/8/4p3/3N4/8/8/R3K3 w", "You can checkmate me", 0),
            ("4k3/8/8/n7/8/8/8/R3K3 w", "one of my pieces", 0),
            ("8/8/8/3k4/8/8/8/R3K3 w", "Only my king is left", 0),
            // A defended pawn is not threatened by a knight.
            ("rnbqkb1r/pppppppp/5n2/8/4P3/3P4/PPP2PPP/RNBQKBNR w KQkq - 0 2", "Bring a knight", 0),
        ] {
            let game = Game::new(fen.parse().unwrap());
            let table = Table {
                game: &game,
                color: Color::Black,
                finish: None,
                last_judgement: None,
                minds_blunders: true,
            };
            let remark = Remark::on(&table);
            assert!(remark.text.contains(words), "{fen}: {}", remark.text);
            assert_eq!(remark.arrows.len(), arrows, "{fen}");
        }
    }
}
