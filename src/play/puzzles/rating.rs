//! A player's puzzle rating: Glicko, with each puzzle as one game against its rating.

use std::f64::consts::{LN_10, PI};

const Q: f64 = LN_10 / 400.0;
/// How far a puzzle's rating is taken to be from the truth.
const PUZZLE_DEVIATION: f64 = 100.0;
/// A rating never grows surer than this, so that it follows a player who improves.
const LEAST_DEVIATION: f64 = 60.0;
const PROVISIONAL_DEVIATION: f64 = 110.0;
const RANGE: (f64, f64) = (100.0, 4000.0);

#[derive(Clone, Copy)]
pub struct PuzzleRating {
    pub value: f64,
    pub deviation: f64,
}

impl Default for PuzzleRating {
    fn default() -> Self {
        Self { value: 1000.0, deviation: 300.0 }
    }
}

impl PuzzleRating {
    pub fn rounded(self) -> i32 {
        self.value.round() as i32
    }

    pub fn is_provisional(self) -> bool {
        self.deviation > PROVISIONAL_DEVIATION
    }

    pub fn after(self, puzzle: u16, is_solved: bool) -> Self {
        let weight = (1.0 + 3.0 * (Q * PUZZLE_DEVIATION / PI).powi(2)).sqrt().recip();
        let expected = (1.0 + (weight * Q * (f64::from(puzzle) - self.value)).exp()).recip();
        let variance = (self.deviation.powi(-2) + (Q * weight).powi(2) * expected * (1.0 - expected)).recip();
        let value = self.value + Q * variance * weight * (f64::from(u8::from(is_solved)) - expected);
        Self { value: value.clamp(RANGE.0, RANGE.1), deviation: variance.sqrt().max(LEAST_DEVIATION) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thirty_puzzles_find_a_player_who_solves_all_below_their_level() {
        for level in [500, 1200, 1800] {
            let mut rating = PuzzleRating::default();
            for _ in 0..30 {
                let puzzle = rating.rounded() as u16;
                rating = rating.after(puzzle, puzzle < level);
            }
            assert!((rating.rounded() - i32::from(level)).abs() < 50, "{level}: {}", rating.value);
            assert!(!rating.is_provisional());
        }
    }

    #[test]
    fn a_settled_rating_moves_by_ten_on_an_even_puzzle_and_hardly_on_an_easy_one() {
        let settled = PuzzleRating { value: 1500.0, deviation: LEAST_DEVIATION };
        let results = [(1500, true), (1500, false), (700, true), (700, false)];
        assert_eq!(
            results.map(|(puzzle, won)| settled.after(puzzle, won).rounded()),
            [1510, 1490, 1500, 1481]
        );
    }
}
