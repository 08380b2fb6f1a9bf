//! All that is kept of a game. It changes only as it is told to, and never reads the time.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::chess::{Clock, Color, Game, IllegalMove, Move, Position};
use crate::play::model::{ClockSetting, Ending, Finish, GameId, Mode, PlayerId, Seat};
use crate::review::{GameReview, Judgement};

/// The help that a player of the computer has switched on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Aids {
    pub assist: bool,
    pub reactions: bool,
}

/// What is known of a move, besides the move.
#[derive(Clone, PartialEq)]
pub struct Note {
    /// What the mover's clock showed after it.
    pub clock: Option<Duration>,
    pub judgement: Option<Judgement>,
}

#[derive(Clone, PartialEq)]
pub struct GameRecord {
    /// White's and Black's.
    pub seats: [Seat; 2],
    pub mode: Mode,
    pub clock_setting: Option<ClockSetting>,
    pub aids: Aids,
    pub game: Game,
    /// One for each move.
    pub notes: Vec<Note>,
    /// What the side to move had used of this turn when its clock last stopped.
    pub turn_spent: Duration,
    pub draw_offer: Option<Color>,
    pub finish: Option<Finish>,
    /// The rematch, while that is unfinished.
    pub rematch: Option<GameId>,
    /// In a rematch, the half points that White and Black bring from the games before.
    pub earlier_halves: Option<[u32; 2]>,
    /// Seconds since 1970.
    pub started: i64,
}

impl GameRecord {
    pub fn new(
        seats: [Seat; 2],
        mode: Mode,
        start: Position,
        clock_setting: Option<ClockSetting>,
        started: i64,
    ) -> Self {
        Self {
            seats,
            mode,
            clock_setting,
            aids: Aids::default(),
            game: Game::new(start),
            notes: Vec::new(),
            turn_spent: Duration::ZERO,
            draw_offer: None,
            finish: None,
            rematch: None,
            earlier_halves: None,
            started,
        }
    }

    /// A new game on the same terms. The colours swap, unless this game was never played.
    pub fn next_game(&self, started: i64) -> Self {
        let same = Self::new(self.seats.clone(), self.mode, *self.game.start(), self.clock_setting, started);
        let mut next = Self { aids: self.aids, earlier_halves: self.earlier_halves, ..same };
        if self.finish != Some(Finish::ABORTED) {
            let [white, black] = self.halves();
            next.seats.reverse();
            next.earlier_halves = Some([black, white]);
        }
        next
    }

    /// The half points of White and of Black in this game and those that it is a rematch of.
    pub fn halves(&self) -> [u32; 2] {
        let earlier = self.earlier_halves.unwrap_or_default();
        let here = |color| match self.finish {
            None | Some(Finish::ABORTED) => 0,
            Some(Finish { winner, .. }) => winner.map_or(1, |winner| if winner == color { 2 } else { 0 }),
        };
        Color::ALL.map(|color| earlier[color.index()] + here(color))
    }

    pub fn seat(&self, color: Color) -> &Seat {
        &self.seats[color.index()]
    }

    pub fn color_of(&self, player: Option<PlayerId>) -> Option<Color> {
        let player = player?;
        Color::ALL.into_iter().find(|&color| self.seat(color).player() == Some(player))
    }

    pub fn is_bot(&self, color: Color) -> bool {
        matches!(self.seat(color), Seat::Bot { .. } | Seat::Sparring { .. } | Seat::Pip)
    }

    pub fn has_pip(&self) -> bool {
        self.seats.contains(&Seat::Pip)
    }

    /// The level of the computer, if it has a seat.
    pub fn bot_level(&self) -> Option<u8> {
        self.seats.iter().find_map(Seat::level)
    }

    pub fn plies(&self) -> usize {
        self.notes.len()
    }

    /// The game as it stood after so many plies.
    pub fn game_after(&self, plies: usize) -> Game {
        let mut game = self.game.clone();
        while game.moves().len() > plies {
            game.undo();
        }
        game
    }

    pub fn turn(&self) -> Color {
        self.game.position().side_to_move()
    }

    pub fn is_running(&self) -> bool {
        self.finish.is_none()
    }

    /// Whether each side has made a move. Until then no clock runs, and the game can be aborted.
    pub fn is_under_way(&self) -> bool {
        self.plies() >= 2
    }

    /// The indices of one side's moves.
    pub fn moves_of(&self, color: Color) -> impl DoubleEndedIterator<Item = usize> + use<> {
        (usize::from(self.game.start().side_to_move() != color)..self.plies()).step_by(2)
    }

    /// A side's clock as its last move left it.
    pub fn clock(&self, color: Color) -> Option<Clock> {
        let control = self.clock_setting?.control();
        let left = self.moves_of(color).next_back().and_then(|index| self.notes[index].clock);
        Some(Clock::resume(control, left.unwrap_or(control.base), 0))
    }

    /// The review of a finished game, once every move is judged.
    pub fn review(&self) -> Option<GameReview> {
        self.finish?;
        let moves = self.notes.iter().map(|note| note.judgement.clone()).collect::<Option<_>>()?;
        Some(GameReview { moves })
    }

    /// Plays a move, and charges the time in `turn_spent`. A move that comes too late loses instead.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let mover = self.turn();
        let mut clock = self.clock(mover);
        // Whole milliseconds, so that a game reads back from the store just as it was.
        let spent = Duration::from_millis(self.turn_spent.as_millis() as u64);
        if self.is_under_way() && clock.as_mut().is_some_and(|it| it.spend(spent, Duration::ZERO).is_err()) {
            self.end(Finish::forfeit(self.game.position(), Ending::Timeout));
            return Ok(());
        }
        self.game.play(mv)?;
        self.notes.push(Note { clock: clock.map(|clock| clock.remaining()), judgement: None });
        self.turn_spent = Duration::ZERO;
        // To move is to decline the other side's offer.
        self.draw_offer = self.draw_offer.filter(|&offerer| offerer == mover);
        if let Some(finish) = Finish::by_rule(&self.game) {
            self.end(finish);
        }
        Ok(())
    }

    /// Takes back all but the first moves, with the time that they took and the ending that they led to.
    pub fn take_back_to(&mut self, plies: usize) {
        for _ in self.notes.drain(plies..) {
            self.game.undo();
        }
        (self.turn_spent, self.finish) = (Duration::ZERO, None);
    }

    pub fn end(&mut self, finish: Finish) {
        (self.finish, self.draw_offer) = (Some(finish), None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::san;

    /// Its first two moves are played already.
    fn timed_game(moves: &[(&str, u64)]) -> GameRecord {
        let (seats, clock) =
            ([1, 2].map(|level| Seat::Bot { level, rating: None }), ClockSetting { base: 60, increment: 2 });
        let mut record = GameRecord::new(seats, Mode::Practice, Position::start(), Some(clock), 0);
        for &(word, ms) in [("a3", 0), ("a6", 0)].iter().chain(moves) {
            record.turn_spent = Duration::from_millis(ms);
            record.play(san::parse(record.game.position(), word).unwrap()).unwrap();
        }
        record
    }

    fn clocks(record: &GameRecord) -> [u128; 2] {
        Color::ALL.map(|color| record.clock(color).unwrap().remaining().as_millis())
    }

    #[test]
    fn clocks_count_milliseconds_and_go_back_with_the_moves() {
        let mut record = timed_game(&[("e4", 1), ("e5", 10_000), ("Nf3", 2_345), ("Nc6", 7)]);
        assert_eq!(clocks(&record), [61_654, 53_993]);
        record.take_back_to(4);
        assert_eq!((record.plies(), clocks(&record)), (4, [61_999, 52_000]));
    }

    #[test]
    fn the_increment_does_not_save_a_late_move() {
        assert_eq!(timed_game(&[("e4", 60_000)]).finish, None);
        let late = timed_game(&[("e4", 60_001)]);
        assert_eq!((late.plies(), late.finish.unwrap().text()), (2, "Black wins on time".into()));
    }
}
