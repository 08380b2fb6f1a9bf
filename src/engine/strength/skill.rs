//! The one table that says how a player of each rating uses the model.

use super::model::Guess;
use crate::chess::{Position, Role};

/// How a player of some rating on people's scale chooses among moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill {
    pub rating: f64,
    /// The power to which the model's probabilities are raised. Below 1 the choice is more random.
    pub sharpness: f64,
    /// How much it shuns the errors that its searches see: each tenth of winning chances given up divides a
    /// move's weight by e to this power.
    pub care: f64,
    /// How surely it takes what is plainly free: each pawn of it multiplies the weight by e to this power, or
    /// by more if it is a rook or a queen.
    pub greed: f64,
    /// The share of moves that come from the plain search.
    pub search_share: f64,
    /// The nodes of that search.
    pub nodes: f64,
}

/// It runs past both ends of people's scale, because the engine scale does. Every column must stay in order.
#[rustfmt::skip]
const TABLE: [Skill; 11] = [
    // rating sharpness care greed search nodes
    row(   0, 0.35,  0.00, 0.00, 0.00,    1000),
    row( 400, 0.60,  0.00, 0.00, 0.00,    1000),
    row( 800, 0.87,  0.00, 0.00, 0.00,    1000),
    row(1400, 0.98,  0.00, 0.10, 0.00,    1000),
    row(1800, 1.03,  0.12, 0.35, 0.00,    1000),
    row(2200, 1.10,  0.35, 0.60, 0.00,    2000),
    row(2600, 1.25,  1.30, 0.70, 0.25,    3000),
    row(3000, 1.40,  6.00, 0.70, 0.80,    5000),
    row(3400, 1.50, 20.00, 0.70, 0.95,  15_000),
    row(3800, 1.50, 40.00, 0.70, 0.97,  50_000),
    row(4200, 1.50, 40.00, 0.70, 0.98, 150_000),
];

const fn row(rating: u32, sharpness: f64, care: f64, greed: f64, search_share: f64, nodes: u32) -> Skill {
    Skill { rating: rating as f64, sharpness, care, greed, search_share, nodes: nodes as f64 }
}

/// The two neighbours in a table between which `key` lies, and a blend of their numbers. Past the table, its end.
pub(super) fn interpolate<T: Copy>(
    table: &[T],
    key_of: fn(T) -> f64,
    key: f64,
) -> impl Fn(fn(T) -> f64) -> f64 + use<T> {
    let above = table.partition_point(|&row| key_of(row) < key).clamp(1, table.len() - 1);
    let (low, high) = (table[above - 1], table[above]);
    let share = ((key - key_of(low)) / (key_of(high) - key_of(low))).clamp(0.0, 1.0);
    move |column| column(low) + (column(high) - column(low)) * share
}

impl Skill {
    pub fn at(rating: f64) -> Self {
        let column = interpolate(&TABLE, |row| row.rating, rating);
        Self {
            rating: column(|row| row.rating),
            sharpness: column(|row| row.sharpness),
            care: column(|row| row.care),
            greed: column(|row| row.greed),
            search_share: column(|row| row.search_share),
            nodes: column(|row| row.nodes),
        }
    }

    /// The same player in a position. Mating a bare king is a drill that club players know by heart, and a model
    /// that draws each move alone has no plan for it.
    pub fn facing(self, position: &Position) -> Self {
        const KNOWN_FROM: f64 = 1400.0;
        let opponent = !position.side_to_move();
        if position.by_color(opponent) != position.pieces(opponent, Role::King) {
            return self;
        }
        let known = (self.rating / KNOWN_FROM).min(1.0);
        Self { search_share: known, nodes: self.nodes.max(20_000.0 * known * known), ..self }
    }

    /// The logarithm of a move's weight.
    pub(super) fn log_weight(self, guess: &Guess) -> f64 {
        const SOUND: f32 = 0.03;
        const MINOR_PIECE: f64 = 3.0;
        let free = if guess.gain >= 2 && guess.loss < SOUND { f64::from(guess.gain) } else { 0.0 };
        // A loose queen is far harder to overlook than a loose knight.
        let lure = free * (free / MINOR_PIECE).max(1.0);
        self.sharpness * f64::from(guess.log_probability) - 10.0 * self.care * f64::from(guess.loss)
            + self.greed * lure
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_higher_rating_is_worse_in_no_way() {
        for [low, high] in TABLE.windows(2).map(|pair| [pair[0], pair[1]]) {
            assert!(high.rating > low.rating && high.sharpness >= low.sharpness, "{high:?}");
            assert!(high.care >= low.care && high.search_share >= low.search_share, "{high:?}");
            assert!(high.greed >= low.greed && high.nodes >= low.nodes, "{high:?}");
        }
    }

    #[test]
    fn ratings_past_the_table_play_as_its_ends() {
        assert_eq!(Skill::at(-1.0), TABLE[0]);
        assert_eq!(Skill::at(1e9), Skill::at(1e5));
    }
}
