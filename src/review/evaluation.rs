//! Scores as people read them: from White's side, and as winning chances.

use std::fmt;

use crate::chess::Color;
use crate::search::{Report, Score};

/// The slope of the curve that Lichess fitted to people's games. An engine's own is far steeper.
const SLOPE_PER_CENTIPAWN: f64 = 0.00368;

/// The network's units in a centipawn of a small advantage.
const UNITS_PER_CENTIPAWN: f64 = 2.3;
/// The advantage, in those units, at which a centipawn takes twice as many.
const DOUBLES_AT: f64 = 6000.0;

/// A line's score on a scale fitted to Stockfish 17.1's, which the curve of winning chances was made for. The
/// engine's own pawn grows as pieces leave the board, and would hide errors in endings.
pub(crate) fn on_review_scale(line: &Report) -> Score {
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

/// Winning chances and accuracies are given to one decimal.
pub(super) fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

/// How a position stands for White. It displays as `+0.35`, `#-2` or `mate`.
///
/// ```
/// use tabiya::{Color, Evaluation, Score};
///
/// let evaluation = Evaluation::before_move(Score::Centipawns(300), Color::Black);
/// assert_eq!(evaluation.to_string(), "-3.00");
/// assert_eq!(evaluation.win_percent().round(), 25.0);
/// ```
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

    /// The two fields that JSON has for it, of which one is set. The mate is in 0 once it is given.
    pub(crate) fn as_centipawns_or_mate(self) -> (Option<i32>, Option<i32>) {
        match self {
            Self::Centipawns(cp) => (Some(cp), None),
            Self::MateIn(moves) => (None, Some(moves)),
            Self::Won(_) => (None, Some(0)),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Game, Position};
    use crate::search::{Control, Limits, Searcher, Settings};

    #[test]
    fn a_value_has_one_score_in_the_opening_and_in_an_ending() {
        let limits = Limits { depth: Some(1), ..Limits::default() };
        let found = Searcher::new().search(
            &Game::default(),
            &limits,
            &Settings::default(),
            &Control::new(),
            &mut |_| {},
        );
        let chances = |value, position: &Position| {
            let line = Report { value, score: Score::from_value(value, position), ..found.lines[0].clone() };
            win_percent(on_review_scale(&line))
        };
        let (opening, ending) = (Position::start(), "4k3/ppp5/8/8/8/8/PPP5/4K3 w".parse().unwrap());
        let mut smaller = 0.0;
        for value in (0..=3000).step_by(100) {
            assert_eq!(chances(value, &opening), chances(value, &ending), "{value}");
            assert!((chances(value, &ending) + chances(-value, &ending) - 100.0).abs() < 1e-9, "{value}");
            assert!(
                chances(value, &ending) > std::mem::replace(&mut smaller, chances(value, &ending)),
                "{value}"
            );
        }
    }
}
