//! Estimates the rating that people would give a puzzle, from its position and moves alone.
//!
//! A small network reads the `features`, which ask the engine nothing, so an estimate does not change
//! with the engine's strength. `tools/puzzles/fit_rating.py` makes `weights.txt`.

mod features;

use once_cell::sync::Lazy;

pub use features::features;

use crate::chess::Game;

/// About the root mean square error of estimates, in rating points.
pub const DEVIATION: u32 = 300;
const LOWEST: f32 = 400.0;
const HIGHEST: f32 = 3000.0;

/// For each hidden unit: its weight in the rating, its bias, and a weight for each feature.
static UNITS: Lazy<Vec<Vec<f32>>> = Lazy::new(|| {
    let numbers = |line: &str| line.split(' ').map(|word| word.parse().expect("a number")).collect();
    include_str!("weights.txt").lines().filter(|line| !line.starts_with('#')).map(numbers).collect()
});

/// On the scale of Lichess's puzzles, from 400 to 3000. `line` is a puzzle's: the error, and then the solution.
pub fn estimate(line: &Game) -> u16 {
    let inputs = features(line);
    let output = |unit: &Vec<f32>| {
        let sum: f32 = unit[2..].iter().zip(&inputs).map(|(weight, input)| weight * input).sum();
        unit[0] * (unit[1] + sum).max(0.0)
    };
    UNITS.iter().map(output).sum::<f32>().clamp(LOWEST, HIGHEST).round() as u16
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::Puzzle;

    #[test]
    fn there_is_a_weight_for_each_feature() {
        let puzzle = Puzzle::parse("6k1/5ppp/8/8/8/8/8/R3K3 b", "g8h8 a1a8").unwrap();
        assert!(
            !UNITS.is_empty() && UNITS.iter().all(|unit| unit.len() == 2 + features(puzzle.line()).len())
        );
    }
}
