//! A game as Pip sees it.

use crate::chess::{Color, Game};
use crate::play::model::Finish;
use crate::review::{Judgement, Mark};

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

    /// The player's last move, if Pip offers it back.
    pub(super) fn blunder(&self) -> Option<&Judgement> {
        self.last_judgement.filter(|judged| self.weighs_last_move() && judged.mark == Some(Mark::Blunder))
    }

    /// Whether Pip keeps its reply back: until the player's move is judged, and then while it is offered back.
    pub fn is_held(&self) -> bool {
        self.weighs_last_move() && self.last_judgement.is_none() || self.blunder().is_some()
    }
}
