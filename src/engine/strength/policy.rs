//! A probability for each move.

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::chess::Move;

/// The probabilities add up to 1, unless there is no move.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Policy(Vec<(Move, f64)>);

impl Policy {
    /// In proportion to weights, of which one must be above zero.
    pub(super) fn from_weights(weights: impl IntoIterator<Item = (Move, f64)>) -> Self {
        let weights: Vec<_> = weights.into_iter().collect();
        let total: f64 = weights.iter().map(|&(_, weight)| weight).sum();
        Self(weights.into_iter().map(|(mv, weight)| (mv, weight / total)).collect())
    }

    /// A mixture of policies, each with its share, over all of `moves`.
    pub(super) fn mix(moves: &[Move], parts: &[(f64, Self)]) -> Self {
        let weight = |mv| parts.iter().map(|(share, policy)| share * policy.of(mv)).sum();
        Self::from_weights(moves.iter().map(|&mv| (mv, weight(mv))))
    }

    /// The probability of a move.
    pub fn of(&self, mv: Move) -> f64 {
        self.0.iter().find(|&&(known, _)| known == mv).map_or(0.0, |&(_, probability)| probability)
    }

    /// The moves and their probabilities, likeliest first.
    pub fn ranked(mut self) -> Vec<(Move, f64)> {
        self.0.sort_by(|a, b| b.1.total_cmp(&a.1));
        self.0
    }

    pub(super) fn draw(&self, rng: &mut impl Rng) -> Option<Move> {
        self.0.choose_weighted(rng, |&(_, probability)| probability).ok().map(|&(mv, _)| mv)
    }
}
