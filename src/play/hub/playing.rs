//! What the players may do at a table, and when. A refused action changes nothing.

use std::time::Instant;

use super::table::Table;
use crate::chess::{Color, Move};
use crate::notation::{lan, san};
use crate::play::ending::{Ending, Finish};
use crate::play::protocol::{Code, Refusal};
use crate::play::terms::Aids;

type Allowed = Result<(), Refusal>;

pub fn require(condition: bool, otherwise: &str) -> Allowed {
    if condition { Ok(()) } else { Err(Code::NotAllowed.because(otherwise)) }
}

impl Table {
    pub fn require_running(&self) -> Allowed {
        require(self.record.is_running(), "The game is over.")
    }

    pub fn require_turn(&self, color: Color) -> Allowed {
        self.require_running()?;
        require(self.record.turn() == color, "It is not your turn.")
    }

    pub fn require_help_allowed(&self) -> Allowed {
        self.require_running()?;
        require(self.record.level.is_some(), "There is no help in a game between people.")
    }

    /// Plays a move written in UCI or in any spelling of SAN.
    pub fn play_text(&mut self, color: Color, ply: usize, text: &str, now: Instant) -> Allowed {
        self.require_turn(color)?;
        require(ply == self.record.plies(), "The position has changed since that move was made.")?;
        let position = self.record.game.position();
        let mv = lan::parse(position, text).or_else(|_| san::parse(position, text));
        self.play(mv.map_err(|error| Code::BadMove.because(format!("{error}.")))?, now)
    }

    pub fn play(&mut self, mv: Move, now: Instant) -> Allowed {
        self.change(now);
        self.record.play(mv).map_err(|error| Code::BadMove.because(error.to_string()))?;
        self.show_verdicts_if_over();
        Ok(())
    }

    pub fn undo(&mut self, color: Color, now: Instant) -> Allowed {
        self.require_help_allowed()?;
        require(self.record.moves_of(color).next().is_some(), "There is no move to take back.")?;
        self.change(now);
        self.record.take_back(color);
        self.thinking.stop_judging();
        self.stored = self.stored.min(self.record.plies());
        self.resend_from(self.record.plies() + 1);
        Ok(())
    }

    pub fn set_aids(&mut self, aids: Aids) -> Allowed {
        self.require_help_allowed()?;
        self.record.aids = aids;
        self.unsaved = true;
        self.resend_from(1);
        Ok(())
    }

    /// Offers a draw or accepts one; without `agree`, declines or withdraws.
    pub fn draw(&mut self, color: Color, agree: bool, now: Instant) -> Allowed {
        self.require_running()?;
        require(self.record.level.is_none(), "The computer plays every game out.")?;
        if !agree {
            self.record.offer = None;
        } else if self.record.offer == Some(!color) {
            self.end(Finish { ending: Ending::Agreement, winner: None }, now);
        } else {
            let ply = Some(self.record.plies());
            require(
                self.offered_at[color.index()] != ply,
                "You can offer a draw again after the next move.",
            )?;
            self.offered_at[color.index()] = ply;
            self.record.offer = Some(color);
        }
        self.unsaved = true;
        Ok(())
    }

    pub fn resign(&mut self, color: Color, now: Instant) -> Allowed {
        self.require_running()?;
        self.end(Finish { ending: Ending::Resignation, winner: Some(!color) }, now);
        Ok(())
    }

    pub fn check_flag(&mut self, now: Instant) {
        if self.flag_falls_at().is_some_and(|time| time <= now) {
            self.end(Finish::on_time(self.record.game.position()), now);
        }
    }

    fn end(&mut self, finish: Finish, now: Instant) {
        self.change(now);
        self.record.end(finish);
        self.show_verdicts_if_over();
    }

    /// Ends the present turn, and any search of it.
    fn change(&mut self, now: Instant) {
        self.stop_clock(now);
        self.thinking.stop_searching();
        self.unsaved = true;
    }

    /// Reactions went out as bare marks; now all of each verdict may be seen.
    fn show_verdicts_if_over(&mut self) {
        if !self.record.is_running() && self.record.level.is_some() {
            self.resend_from(1);
        }
    }
}
