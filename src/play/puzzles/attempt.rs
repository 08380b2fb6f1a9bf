//! One player's go at one puzzle. It changes only as it is told to, and never reads the time.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::task::Task;
use crate::chess::{Move, Position, Square};
use crate::notation::san;
use crate::play::model::{GameId, PlayerId};
use crate::puzzles::Theme;

pub type AttemptId = i64;
pub type RunId = i64;

/// Where a puzzle was set.
#[derive(Clone, Copy)]
pub enum Source {
    /// `day_end` is the player's own midnight, in seconds since 1970.
    Daily {
        date: Date,
        day_end: i64,
    },
    Training {
        theme: Option<Theme>,
    },
    Rush {
        run: RunId,
    },
    /// `ply` is that of the error, from 1.
    Mistake {
        game: GameId,
        ply: u32,
    },
}

/// How the first go went. It is all that counts, and it never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "PuzzleGrade", rename_all = "snake_case")]
pub enum Grade {
    Right,
    /// Right, with a hint.
    Helped,
    /// A wrong move, or a look at the solution.
    Wrong,
    /// Its rush ended first.
    Unfinished,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "PuzzleEnding", rename_all = "snake_case")]
pub enum AttemptEnding {
    Solved,
    Shown,
}

pub struct Attempt {
    pub id: AttemptId,
    pub player: PlayerId,
    pub source: Source,
    pub task: Task,
    /// How many moves of the line are on the board. The rest are secret until it ends.
    pub ply: usize,
    /// Where a hint was last given.
    pub hint_ply: Option<usize>,
    /// In SAN.
    pub first_miss: Option<String>,
    pub grade: Option<Grade>,
    pub ending: Option<AttemptEnding>,
}

impl Attempt {
    pub fn position(&self) -> &Position {
        &self.task.line.positions()[self.ply]
    }

    fn expected(&self) -> Option<Move> {
        self.task.line.moves().get(self.ply).copied().filter(|_| self.ending.is_none())
    }

    /// Whether a legal move is the solution's, or mates.
    pub fn accepts(&self, mv: Move) -> bool {
        self.expected() == Some(mv) || self.position().after(mv).is_checkmate()
    }

    /// Plays a right move, and the reply. One that leaves the line becomes its end.
    pub fn advance(&mut self, mv: Move) {
        if self.expected() != Some(mv) {
            while self.task.line.moves().len() > self.ply {
                self.task.line.undo();
            }
            self.task.line.play(mv).expect("a right move is legal");
        }
        // After the better move in a game, many moves would do. So only that one is asked for.
        let is_last =
            matches!(self.source, Source::Mistake { .. }) || self.ply + 1 == self.task.line.moves().len();
        self.ply += if is_last { 1 } else { 2 };
        if is_last {
            self.ending = Some(AttemptEnding::Solved);
            self.grade.get_or_insert(if self.hint_ply.is_some() { Grade::Helped } else { Grade::Right });
        }
    }

    /// Notes a wrong move. The board stays as it is.
    pub fn miss(&mut self, mv: Move) {
        if self.grade.is_none() {
            (self.grade, self.first_miss) = (Some(Grade::Wrong), Some(san::write(self.position(), mv)));
        }
    }

    pub fn give_hint(&mut self) {
        if self.ending.is_none() {
            self.hint_ply = Some(self.ply);
        }
    }

    /// The square of the piece to move, if a hint was asked for here.
    pub fn hint(&self) -> Option<Square> {
        self.expected().filter(|_| self.hint_ply == Some(self.ply)).map(|mv| mv.from())
    }

    pub fn give_up(&mut self) {
        self.grade.get_or_insert(Grade::Wrong);
        self.ending.get_or_insert(AttemptEnding::Shown);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::Puzzle;

    /// Either rook mates at once, and the line takes the long way.
    fn two_ways() -> Attempt {
        let puzzle = Puzzle::parse("6k1/p4ppp/8/8/8/8/8/1RR3K1 b - - 0 1", "a7a6 g1g2 a6a5 b1b8").unwrap();
        Attempt {
            id: 1,
            player: PlayerId(1),
            source: Source::Training { theme: None },
            task: puzzle.into(),
            ply: 1,
            hint_ply: None,
            first_miss: None,
            grade: None,
            ending: None,
        }
    }

    #[test]
    fn any_mate_is_right_and_becomes_the_end_of_the_line() {
        let mut attempt = two_ways();
        let [mate, other] = ["Rc8", "Rc7"].map(|text| san::parse(attempt.position(), text).unwrap());
        assert!(attempt.accepts(mate) && !attempt.accepts(other));
        attempt.advance(mate);
        assert_eq!((attempt.grade, attempt.ending), (Some(Grade::Right), Some(AttemptEnding::Solved)));
        assert_eq!(attempt.task.columns()[1], "a7a6 c1c8");
    }

    #[test]
    fn a_hint_is_for_one_move_and_marks_the_whole_puzzle() {
        let mut attempt = two_ways();
        attempt.give_hint();
        assert_eq!(attempt.hint().unwrap().to_string(), "g1");
        for text in ["Kg2", "Rb8"] {
            attempt.advance(san::parse(attempt.position(), text).unwrap());
            assert_eq!(attempt.hint(), None);
        }
        attempt.give_up();
        assert_eq!((attempt.grade, attempt.ending), (Some(Grade::Helped), Some(AttemptEnding::Solved)));
    }
}
