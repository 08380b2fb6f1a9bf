//! A game as Pip sees it.

use super::moves::danger;
use crate::chess::{Color, Game};
use crate::play::model::Finish;
use crate::review::{Judgement, Mark, Reason};

/// In pawns: a knight for a pawn.
const GIVEAWAY: i32 = 2;

pub struct Table<'a> {
    pub game: &'a Game,
    /// Pip's.
    pub color: Color,
    pub finish: Option<Finish>,
    pub last_judgement: Option<&'a Judgement>,
    /// False when the player wants no reactions, or has chosen to play on.
    pub minds_blunders: bool,
}

impl Table<'_> {
    pub(super) fn is_pips_turn(&self) -> bool {
        self.game.position().side_to_move() == self.color
    }

    fn weighs_last_move(&self) -> bool {
        self.minds_blunders && self.is_pips_turn() && !self.game.moves().is_empty()
    }

    /// What is wrong with the player's last move, if Pip offers it back.
    pub(super) fn blunder(&self) -> Option<Reason> {
        let judged = self.last_judgement.filter(|_| self.weighs_last_move())?;
        if judged.mark == Some(Mark::Blunder) {
            return judged.reason();
        }
        // Marks go by winning chances, which a piece hardly moves in a game as lopsided as Pip's soon are.
        if danger(&judged.position, judged.played) - danger(&judged.position, judged.best()) < GIVEAWAY {
            return None;
        }
        let reason = Judgement { mark: Some(Mark::Blunder), ..judged.clone() }.reason()?;
        (!reason.allows.is_empty()).then_some(reason)
    }

    /// Whether Pip keeps its reply back: until the player's move is judged, and then while it is offered back.
    pub fn is_held(&self) -> bool {
        self.weighs_last_move() && self.last_judgement.is_none() || self.blunder().is_some()
    }
}
