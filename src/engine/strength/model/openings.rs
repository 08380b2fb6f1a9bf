//! How often people of each rating played each move in the commonest positions.

use crate::chess::{Move, Position};
use crate::engine::book::{move_code, position_key};
use crate::engine::strength::policy::Policy;

pub const BANDS: usize = 7;
/// The middle of the lowest band, and the width of each.
const BAND_RATINGS: (f64, f64) = (850.0, 300.0);
/// The weight of games at which they count for as much as the rest of the model. A game weighs 3, or 1 in bullet.
const EVEN_WEIGHT: f64 = 30.0;

pub struct Entry {
    pub key: u64,
    pub code: u16,
    pub weights: [u16; BANDS],
}

/// In order of key.
pub struct Openings(pub Vec<Entry>);

impl Openings {
    /// How far the games can be trusted here, from 0 to 1, and which of `moves` were played in them.
    pub fn played(&self, position: &Position, moves: &[Move], rating: f64) -> (f64, Policy) {
        let key = position_key(position);
        let band = ((rating - BAND_RATINGS.0) / BAND_RATINGS.1).clamp(0.0, (BANDS - 1) as f64);
        let weigh = |entry: &Entry| {
            let mv = moves.iter().find(|&&mv| move_code(mv) == entry.code)?;
            let nearness = (0..BANDS).map(|index| (1.0 - (band - index as f64).abs()).max(0.0));
            let weight: f64 =
                nearness.zip(entry.weights).map(|(near, weight)| near * f64::from(weight)).sum();
            (weight > 0.0).then_some((*mv, weight))
        };
        let entries = &self.0[self.0.partition_point(|entry| entry.key < key)..];
        let played: Vec<_> = entries.iter().take_while(|entry| entry.key == key).filter_map(weigh).collect();
        let total: f64 = played.iter().map(|&(_, weight)| weight).sum();
        (total / (total + EVEN_WEIGHT), Policy::from_weights(played))
    }
}
