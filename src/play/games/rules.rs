//! What the players may do in a game, and what time does to it. There is no I/O here.

use std::time::Duration;

use super::record::{Aids, GameRecord};
use crate::chess::{Color, Move};
use crate::play::model::{Code, Ending, Finish, Moment, Refusal, Seat, read_move, require};
use crate::play::pip;

/// The most network delay that a move is given back. A client can fake its delay, and gains no more than this.
pub const MAX_LAG: Duration = Duration::from_millis(500);
/// For each side's first move, in a game between people with a clock.
const FIRST_MOVE_TIME: Duration = Duration::from_secs(30);
/// How long someone may be away on their turn before the other can claim the game: with a clock, and without.
const ABSENCE_ON_THE_CLOCK: Duration = Duration::from_secs(30);
const ABSENCE_AT_LEISURE: Duration = Duration::from_secs(600);

pub type Allowed = Result<(), Refusal>;

/// A game's record, and what matters only while it is in memory.
#[derive(Clone)]
pub struct GameState {
    pub record: GameRecord,
    pub rematch_offer: Option<Color>,
    /// From when the side to move has been waited for.
    pub turn_began: Moment,
    /// When the clock of the side to move last started, if it runs.
    running_since: Option<Moment>,
    /// The ply at which each side last offered a draw.
    offered_draw_at: [Option<usize>; 2],
    /// Whether the player has declined to take their last move back.
    plays_on: bool,
}

/// Time.
impl GameState {
    pub fn new(record: GameRecord, now: Moment) -> Self {
        Self {
            record,
            rematch_offer: None,
            turn_began: now,
            running_since: None,
            offered_draw_at: [None; 2],
            plays_on: false,
        }
    }

    pub fn is_clock_running(&self) -> bool {
        self.running_since.is_some()
    }

    pub fn start_clock(&mut self, now: Moment) {
        self.running_since.get_or_insert(now);
    }

    /// Moves the time that has run into the record.
    pub fn stop_clock(&mut self, now: Moment) {
        if let Some(since) = self.running_since.take() {
            self.record.turn_spent += now - since;
        }
    }

    /// Gives back as much of a span as the running clock has counted.
    pub fn forgive(&mut self, from: Moment, to: Moment) {
        self.running_since = self.running_since.map(|since| since + (to - from.max(since)));
    }

    pub fn time_left(&self, color: Color, now: Moment) -> Option<Duration> {
        let running = self.running_since.map_or(Duration::ZERO, |since| now - since);
        let spent =
            if color == self.record.turn() { self.record.turn_spent + running } else { Duration::ZERO };
        Some(self.record.clock(color)?.remaining().saturating_sub(spent))
    }

    /// A person's flag hangs for as long as a move that was made in time could still be on its way.
    fn flag_falls_at(&self) -> Option<Moment> {
        let (since, turn) = (self.running_since?, self.record.turn());
        let grace = if self.record.is_bot(turn) { Duration::ZERO } else { MAX_LAG };
        Some(since + self.time_left(turn, since)? + grace)
    }

    /// When the game is aborted, unless the side to move moves.
    pub fn abort_at(&self) -> Option<Moment> {
        let is_pressing = self.record.clock_setting.is_some() && !self.record.mode.waits_for_player();
        (is_pressing && self.can_abort()).then_some(self.turn_began + FIRST_MOVE_TIME)
    }

    /// From when a side may claim the game, given since when the other has been away.
    pub fn claim_at(&self, color: Color, away_since: Option<Moment>) -> Option<Moment> {
        let record = &self.record;
        let is_kept_waiting = record.is_running() && record.is_under_way() && record.turn() != color;
        let since = away_since.filter(|_| is_kept_waiting && !record.is_bot(!color))?;
        let patience = if record.clock_setting.is_some() { ABSENCE_ON_THE_CLOCK } else { ABSENCE_AT_LEISURE };
        Some(since.max(self.turn_began) + patience)
    }

    /// When time alone ends the game.
    pub fn deadline(&self) -> Option<Moment> {
        self.abort_at().or(self.flag_falls_at())
    }

    /// Ends a game whose deadline has come.
    pub fn expire(&mut self, now: Moment) {
        let on_time = Finish::forfeit(self.record.game.position(), Ending::Timeout);
        self.end(if self.can_abort() { Finish::ABORTED } else { on_time }, now);
    }
}

/// What the players do. A refused action changes nothing.
impl GameState {
    fn require_running(&self) -> Allowed {
        require(self.record.is_running(), "The game is over.")
    }

    pub fn require_turn(&self, color: Color) -> Allowed {
        self.require_running()?;
        require(self.record.turn() == color, "It is not your turn.")
    }

    pub fn require_help(&self) -> Allowed {
        let refusal = if self.record.mode.is_rated() {
            "There is no help in a rated game."
        } else {
            "There is no help in a game between people."
        };
        require(self.record.mode.allows_help(), refusal)
    }

    /// Plays a person's move, made after so many plies. A move that is sent again is played once.
    pub fn play_text(&mut self, color: Color, ply: usize, text: &str, lag: Duration, now: Moment) -> Allowed {
        let game = &self.record.game;
        if let Some((before, &played)) = game.positions().get(ply).zip(game.moves().get(ply))
            && before.side_to_move() == color
            && read_move(before, text).is_ok_and(|mv| mv == played)
        {
            return Ok(());
        }
        self.require_turn(color)?;
        require(ply == self.record.plies(), "The position has changed since that move was made.")?;
        self.play(read_move(game.position(), text)?, lag, now)
    }

    pub fn play(&mut self, mv: Move, lag: Duration, now: Moment) -> Allowed {
        self.stop_clock(now);
        self.record.turn_spent = self.record.turn_spent.saturating_sub(lag.min(MAX_LAG));
        (self.turn_began, self.plays_on) = (now, false);
        self.record.play(mv).map_err(|error| Code::BadMove.because(error.to_string()))
    }

    /// A lost game can be taken back too, unless the player gave it up or has gone on to the next.
    pub fn can_undo(&self, color: Color) -> bool {
        let record = &self.record;
        let is_given_up =
            record.finish.is_some_and(|it| matches!(it.ending, Ending::Resignation | Ending::Aborted));
        let has_moved = record.moves_of(color).next().is_some();
        record.mode.allows_help() && has_moved && !is_given_up && record.rematch.is_none()
    }

    /// Goes back to an earlier turn of one side: the one after so many plies, or else the last.
    pub fn undo(&mut self, color: Color, ply: Option<usize>, now: Moment) -> Allowed {
        self.require_help()?;
        if ply.is_some_and(|ply| ply >= self.record.plies()) {
            return Ok(());
        }
        let target = self.record.moves_of(color).rfind(|&index| ply.is_none_or(|ply| ply == index));
        let target = target.filter(|_| self.can_undo(color));
        let target = target.ok_or_else(|| Code::NotAllowed.because("There is no move to take back."))?;
        self.stop_clock(now);
        self.record.take_back_to(target);
        Ok(())
    }

    /// The game as Pip sees it, if Pip plays.
    pub fn before_pip(&self) -> Option<pip::Table<'_>> {
        let record = &self.record;
        Some(pip::Table {
            game: &record.game,
            color: Color::ALL.into_iter().find(|&color| *record.seat(color) == Seat::Pip)?,
            finish: record.finish,
            last_judgement: record.notes.last().and_then(|note| note.judgement.as_ref()),
            minds_blunders: record.aids.reactions && !self.plays_on,
        })
    }

    /// Declines Pip's offer to take back the move that made so many plies.
    pub fn play_on(&mut self, ply: usize) -> Allowed {
        require(self.record.has_pip(), "Only Pip offers a move back.")?;
        self.plays_on |= ply == self.record.plies();
        Ok(())
    }

    pub fn set_aids(&mut self, aids: Aids) -> Allowed {
        self.require_running()?;
        self.require_help()?;
        self.record.aids = aids;
        Ok(())
    }

    /// Offers a draw or accepts one; without `agree`, declines or withdraws.
    pub fn draw(&mut self, color: Color, agree: bool, now: Moment) -> Allowed {
        self.require_running()?;
        require(!self.record.is_bot(!color), "The computer plays every game out.")?;
        if !agree {
            self.record.draw_offer = None;
        } else if self.record.draw_offer == Some(!color) {
            self.end(Finish { ending: Ending::Agreement, winner: None }, now);
        } else {
            let (last, ply) = (&mut self.offered_draw_at[color.index()], Some(self.record.plies()));
            require(*last != ply, "You can offer a draw again after the next move.")?;
            (*last, self.record.draw_offer) = (ply, Some(color));
        }
        Ok(())
    }

    pub fn resign(&mut self, color: Color, now: Moment) -> Allowed {
        self.require_running()?;
        self.end(Finish { ending: Ending::Resignation, winner: Some(!color) }, now);
        Ok(())
    }

    pub fn can_abort(&self) -> bool {
        self.record.is_running() && !self.record.is_under_way()
    }

    pub fn abort(&mut self, now: Moment) -> Allowed {
        self.require_running()?;
        require(self.can_abort(), "Both sides have moved, so the game can no longer be aborted.")?;
        self.end(Finish::ABORTED, now);
        Ok(())
    }

    /// Aborts an unfinished game, however far it has come.
    pub fn call_off(&mut self, now: Moment) {
        if self.record.is_running() {
            self.end(Finish::ABORTED, now);
        }
    }

    /// Gets a side out of an unfinished game, as cheaply as is fair to the other.
    pub fn drop_out(&mut self, color: Color, now: Moment) -> Allowed {
        if !self.record.is_running() {
            Ok(())
        } else if self.can_abort() || self.record.mode.waits_for_player() {
            self.end(Finish::ABORTED, now);
            Ok(())
        } else {
            self.resign(color, now)
        }
    }

    /// Takes the win, or a draw, from an opponent who has been away since a moment.
    pub fn claim(&mut self, color: Color, win: bool, away_since: Option<Moment>, now: Moment) -> Allowed {
        self.require_running()?;
        let is_due = self.claim_at(color, away_since).is_some_and(|time| time <= now);
        require(is_due, "Your opponent has not been away for long enough.")?;
        let forfeit = Finish::forfeit(self.record.game.position(), Ending::Abandonment);
        self.end(Finish { winner: forfeit.winner.filter(|_| win), ..forfeit }, now);
        Ok(())
    }

    fn end(&mut self, finish: Finish, now: Moment) {
        self.stop_clock(now);
        // Nothing is won or lost in a rated game until both have moved.
        let is_void = self.record.mode.is_rated() && !self.record.is_under_way();
        self.record.end(if is_void { Finish::ABORTED } else { finish });
    }
}
