//! All that is kept of a game. It changes only as it is told to; the hub supplies the time.

use std::time::Duration;

use super::ending::Finish;
use super::player::Identity;
use super::terms::{Aids, Pace};
use crate::chess::{Clock, Color, Game, IllegalMove, Move, Position};
use crate::review::{GameReview, Judgement};

pub type GameId = i64;

#[derive(Clone, Debug)]
pub struct Seat {
    /// `None` is the computer.
    pub identity: Option<Identity>,
    pub name: String,
}

/// What is known of a move, besides the move.
pub struct Note {
    /// What the mover's clock showed after it.
    pub clock: Option<Duration>,
    pub verdict: Option<Judgement>,
}

pub struct GameRecord {
    /// White's and Black's.
    pub seats: [Seat; 2],
    /// The computer's level; `None` between people.
    pub level: Option<u8>,
    pub pace: Option<Pace>,
    pub aids: Aids,
    pub game: Game,
    /// One for each move.
    pub notes: Vec<Note>,
    /// What the side to move had used of this turn when its clock last stopped.
    pub turn_spent: Duration,
    /// Who offers a draw or, once the game is over, a rematch.
    pub offer: Option<Color>,
    pub finish: Option<Finish>,
    /// The rematch, while that is unfinished.
    pub rematch: Option<GameId>,
    /// Seconds since 1970.
    pub started: i64,
}

impl GameRecord {
    pub fn new(seats: [Seat; 2], start: Position, pace: Option<Pace>) -> Self {
        Self {
            seats,
            level: None,
            pace,
            aids: Aids::default(),
            game: Game::new(start),
            notes: Vec::new(),
            turn_spent: Duration::ZERO,
            offer: None,
            finish: None,
            rematch: None,
            started: jiff::Timestamp::now().as_second(),
        }
    }

    /// A new game on the same terms, with the colours swapped.
    pub fn swapped(&self) -> Self {
        let [white, black] = self.seats.clone();
        Self {
            level: self.level,
            aids: self.aids,
            ..Self::new([black, white], *self.game.start(), self.pace)
        }
    }

    pub fn color_of(&self, identity: Identity) -> Option<Color> {
        Color::ALL.into_iter().find(|color| self.seats[color.index()].identity == Some(identity))
    }

    pub fn plies(&self) -> usize {
        self.notes.len()
    }

    pub fn turn(&self) -> Color {
        self.game.position().side_to_move()
    }

    pub fn is_running(&self) -> bool {
        self.finish.is_none()
    }

    pub fn is_computer(&self, color: Color) -> bool {
        self.seats[color.index()].identity.is_none()
    }

    /// The indices of one side's moves.
    pub fn moves_of(&self, color: Color) -> impl DoubleEndedIterator<Item = usize> + use<> {
        (usize::from(self.game.start().side_to_move() != color)..self.plies()).step_by(2)
    }

    /// A side's clock as its last move left it.
    pub fn clock(&self, color: Color) -> Option<Clock> {
        let control = self.pace?.control();
        let left = self.moves_of(color).next_back().and_then(|index| self.notes[index].clock);
        Some(Clock::resume(control, left.unwrap_or(control.base), 0))
    }

    /// The review of a finished game, once every move is judged.
    pub fn review(&self) -> Option<GameReview> {
        self.finish?;
        Some(GameReview { moves: self.notes.iter().map(|note| note.verdict.clone()).collect::<Option<_>>()? })
    }

    /// Plays a move, and charges the time in `turn_spent`. A move that comes too late loses instead.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let mover = self.turn();
        let mut clock = self.clock(mover);
        // Whole milliseconds, so that a game reads back from the store just as it was.
        let spent = Duration::from_millis(self.turn_spent.as_millis() as u64);
        if clock.as_mut().is_some_and(|clock| clock.spend(spent, Duration::ZERO).is_err()) {
            self.end(Finish::on_time(self.game.position()));
            return Ok(());
        }
        self.game.play(mv)?;
        self.notes.push(Note { clock: clock.map(|clock| clock.remaining()), verdict: None });
        self.turn_spent = Duration::ZERO;
        // To move is to decline the other side's offer.
        self.offer = self.offer.filter(|&offerer| offerer == mover);
        if let Some(finish) = Finish::by_rule(&self.game) {
            self.end(finish);
        }
        Ok(())
    }

    /// Takes back a side's last move and whatever followed, with the time that they took.
    pub fn take_back(&mut self, color: Color) {
        let kept = self.moves_of(color).next_back().unwrap_or(self.plies());
        for _ in self.notes.drain(kept..) {
            self.game.undo();
        }
        self.turn_spent = Duration::ZERO;
    }

    pub fn end(&mut self, finish: Finish) {
        self.finish = Some(finish);
        self.offer = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::san;

    fn timed_game(moves: &[(&str, u64)]) -> GameRecord {
        let seats = ["W", "B"].map(|name| Seat { identity: None, name: name.into() });
        let mut record = GameRecord::new(seats, Position::start(), Some(Pace { base: 60, increment: 2 }));
        for &(word, ms) in moves {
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
        record.take_back(Color::White);
        assert_eq!((record.plies(), clocks(&record)), (2, [61_999, 52_000]));
    }

    #[test]
    fn the_increment_does_not_save_a_late_move() {
        assert_eq!(timed_game(&[("e4", 60_000)]).finish, None);
        let late = timed_game(&[("e4", 60_001)]);
        assert_eq!((late.plies(), late.finish.unwrap().text()), (0, "Black wins on time".into()));
    }
}
