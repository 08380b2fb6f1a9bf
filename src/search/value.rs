//! The search's scale of values, and how far it can see.
//!
//! From zero outwards: evaluations, then tablebase wins, then mates. The last two count down by one for
//! each ply from the root, so that the nearer win is preferred.

pub type Value = i32;

/// The longest line, in plies.
pub const MAX_PLY: usize = 128;
/// The deepest iteration.
pub const MAX_DEPTH: u32 = MAX_PLY as u32 - 1;

pub const DRAW: Value = 0;
pub const MATE: Value = 32_000;
pub const INFINITE: Value = MATE + 1;
const SLOWEST_MATE: Value = MATE - 1000;
pub const TABLEBASE_WIN: Value = SLOWEST_MATE - 1;
const SLOWEST_WIN: Value = TABLEBASE_WIN - 1000;

pub const fn mate_in(ply: usize) -> Value {
    MATE - ply as Value
}

pub const fn mated_in(ply: usize) -> Value {
    -mate_in(ply)
}

pub const fn is_mate(value: Value) -> bool {
    value.abs() >= SLOWEST_MATE
}

pub const fn is_win(value: Value) -> bool {
    value >= SLOWEST_WIN
}

pub const fn is_loss(value: Value) -> bool {
    value <= -SLOWEST_WIN
}

/// Whether the value is a proof, which no guess may stand in for or be blended with.
pub const fn is_decisive(value: Value) -> bool {
    is_win(value) || is_loss(value)
}

/// Makes a win count from the node, since the table may hand it to a node at another ply.
pub fn to_table(value: Value, ply: usize) -> Value {
    if is_decisive(value) { (value + value.signum() * ply as Value).clamp(-MATE, MATE) } else { value }
}

/// Makes a stored win count from the root. One that the fifty-move rule may spoil stops being a proof.
pub fn from_table(value: Value, ply: usize, halfmove_clock: u32) -> Value {
    if !is_decisive(value) {
        return value;
    }
    let plies_away = if is_mate(value) { MATE } else { TABLEBASE_WIN } - value.abs();
    let in_time = plies_away.unsigned_abs().saturating_add(halfmove_clock) <= 100;
    value.signum() * if in_time { value.abs() - ply as Value } else { crate::eval::MAX_EVAL }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_mate_keeps_its_distance_from_the_node() {
        assert_eq!(from_table(to_table(mate_in(7), 4), 2, 0), mate_in(5));
        assert_eq!(from_table(to_table(mated_in(8), 4), 6, 0), mated_in(10));
    }

    #[test]
    fn a_stored_mate_beyond_the_fifty_move_rule_is_no_proof() {
        assert!(is_mate(from_table(mate_in(3), 0, 97)));
        assert!(!is_decisive(from_table(mate_in(3), 0, 98)));
    }
}
