//! Turns values into chances and centipawns, by a curve fitted to the engine's games against itself.
//!
//! The chance of a win is a logistic function of the value, whose middle and spread are straight lines in
//! the material on the board. `tools/engine/fit_wdl.py` finds them. The model follows Stockfish's.

use super::value::{self, Value};
use crate::chess::{Position, Role};
use crate::eval;

/// The value at which half the games are won: with no material, and for each pawn's worth of it.
const EVEN_CHANCE: (f64, f64) = (314.5, -0.97);
/// The change of value that multiplies the odds of a win by e, likewise.
const SPREAD: (f64, f64) = (74.3, 0.92);

/// The chances of the side to move, in thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wdl {
    /// Of a win.
    pub win: u32,
    /// Of a draw.
    pub draw: u32,
    /// Of a loss.
    pub loss: u32,
}

impl Wdl {
    pub(super) const DRAWN: Self = Self { win: 0, draw: 1000, loss: 0 };

    pub(super) fn from_value(value: Value, position: &Position) -> Self {
        let chance = |value: Value| {
            if value::is_decisive(value) {
                return 1000 * u32::from(value > 0);
            }
            let odds_against = ((at(EVEN_CHANCE, position) - f64::from(value)) / at(SPREAD, position)).exp();
            (1000.0 / (1.0 + odds_against)).round() as u32
        };
        let (win, loss) = (chance(value), chance(-value));
        Self { win, draw: 1000u32.saturating_sub(win + loss), loss }
    }
}

pub(super) fn centipawns(value: Value, position: &Position) -> i32 {
    (100.0 * f64::from(value) / at(EVEN_CHANCE, position)).round() as i32
}

pub(super) fn value_of_centipawns(centipawns: i32, position: &Position) -> Value {
    (f64::from(centipawns) * at(EVEN_CHANCE, position) / 100.0).round() as Value
}

fn at((base, slope): (f64, f64), position: &Position) -> f64 {
    let material = eval::piece_material(position) + position.by_role(Role::Pawn).count() as i32;
    // The fit has few games outside this range.
    base + slope * f64::from(material.clamp(16, 78))
}
