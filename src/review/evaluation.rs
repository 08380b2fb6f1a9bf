//! Scores as people read them: from White's side, and as winning chances.

use std::fmt;

use crate::chess::Color;
use crate::search::{Report, Score};

/// The slope of the curve that Lichess fitted to people's games. An engine's own is far steeper.
const SLOPE_PER_CENTIPAWN: f64 = 0.00368;

/// The network's units in a centipawn of a small advantage.
const UNITS_PER_CENTIPAWN: f64 = 2.4;
/// The advantage, in those units, at which a centipawn takes twice as many.
const DOUBLES_AT: f64 = 4000.0;

/// A line's score on a scale fitted to Stockfish's, which the curve of winning chances was made for. The
/// engine's own pawn grows as pieces leave the board, and would hide errors in endings.
pub(super) fn on_review_scale(line: &Report) -> Score {
    let value = f64::from(line.value);
    let units_per_centipawn = UNITS_PER_CENTIPAWN * (1.0 + value.abs() / DOUBLES_AT);
    match line.score {
        Score::Centipawns(_) => Score::Centipawns((value / units_per_centipawn).round() as i32),
        mate @ Score::Mate(_) => mate,
    }
}

/// The winning chances, from 0 to 100, of the side whose score this is.
pub fn win_percent(score: Score) -> f64 {
    match score {
        Score::Centipawns(cp) => 100.0 / (1.0 + (-SLOPE_PER_CENTIPAWN * f64::from(cp)).exp()),
        Score::Mate(1..) => 100.0,
        Score::Mate(_) => 0.0,
    }
}

/// How a position stands for White. It displays as `+0.35`, `#-2` or `mate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// White's advantage.
    Centipawns(i32),
    /// White mates in this many moves, or Black if it is negative.
    MateIn(i32),
    /// This side has given mate.
    Won(Color),
}

impl Evaluation {
    /// The position in which `mover` is to move and has `score`.
    pub fn before_move(score: Score, mover: Color) -> Self {
        let sign = if mover == Color::White { 1 } else { -1 };
        match score {
            Score::Centipawns(cp) => Self::Centipawns(sign * cp),
            Score::Mate(0) => Self::Won(!mover),
            Score::Mate(moves) => Self::MateIn(sign * moves),
        }
    }

    /// The position after `mover` has made a move that has `score`.
    pub fn after_move(score: Score, mover: Color) -> Self {
        match score {
            Score::Mate(1) => Self::Won(mover),
            Score::Mate(moves @ 2..) => Self::before_move(Score::Mate(moves - 1), mover),
            _ => Self::before_move(score, mover),
        }
    }

    /// White's winning chances, from 0 to 100.
    pub fn win_percent(self) -> f64 {
        win_percent(match self {
            Self::Centipawns(cp) => Score::Centipawns(cp),
            Self::MateIn(moves) => Score::Mate(moves),
            Self::Won(winner) => Score::Mate(i32::from(winner == Color::White)),
        })
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Centipawns(0) => "0.00".to_owned(),
            Self::Centipawns(cp) => format!("{:+.2}", f64::from(cp) / 100.0),
            Self::MateIn(moves) => format!("#{moves}"),
            Self::Won(_) => "mate".to_owned(),
        })
    }
}
