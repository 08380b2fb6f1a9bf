//! What the material alone says about the chance of a mate.

use super::{Bitboard, Color, Position, Role};

/// When a fallen flag draws instead of losing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FlagRule {
    /// The opponent has a bare king, or a king and one knight or bishop.
    #[default]
    Simple,
    /// The opponent's material allows no mate at all, even with help.
    Fide,
}

impl FlagRule {
    /// Whether the game is drawn when the flag of `flagged` falls.
    pub fn is_draw(self, position: &Position, flagged: Color) -> bool {
        match self {
            Self::Simple => {
                let army = position.by_color(!flagged) & !position.by_role(Role::King);
                !army.has_several() && (army & position.pawns_and_majors()).is_empty()
            }
            Self::Fide => !position.has_mating_material(!flagged),
        }
    }
}

impl Position {
    /// Whether neither side has the material to mate, even with help.
    #[inline]
    pub fn is_insufficient_material(&self) -> bool {
        self.pawns_and_majors().is_empty() && Color::ALL.iter().all(|&color| !self.has_mating_material(color))
    }

    /// Whether some placing of the material on the board has `color` giving mate.
    pub fn has_mating_material(&self, color: Color) -> bool {
        let army = self.by_color(color) & !self.by_role(Role::King);
        if army.is_empty() || (army & self.pawns_and_majors()).any() {
            return army.any();
        }
        if (army & self.by_role(Role::Knight)).any() {
            // A lone knight needs an enemy piece to hem the king in, and a queen there would take it.
            let hemming = self.by_color(!color) & !self.by_role(Role::King) & !self.by_role(Role::Queen);
            return army.has_several() || hemming.any();
        }
        // Bishops of one colour need a piece on the other colour that cannot parry the check.
        let bishops = self.by_role(Role::Bishop);
        (bishops & Bitboard::DARK).any() && (bishops & !Bitboard::DARK).any()
            || (self.by_role(Role::Pawn) | self.by_role(Role::Knight)).any()
    }

    #[inline(always)]
    fn pawns_and_majors(&self) -> Bitboard {
        self.by_role(Role::Pawn) | self.board.straight_sliders()
    }
}
