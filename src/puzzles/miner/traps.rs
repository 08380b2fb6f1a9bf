//! The errors that lie in wait beside a game: a move that could have been played, and a tempting reply that loses.

use super::forcing;
use crate::chess::{Move, Position};
use crate::motifs::material::lead;

/// The solver must win this many points, and end up ahead.
pub const PRIZE: i32 = 2;
/// A side that leads by more points than this needs no tactic.
const MOST_LEAD: i32 = 1;
/// A threat that so many moves all parry by chance is left alone.
const OVERSIGHTS_TRIED: usize = 4;

/// An error, and the one answer that seems to win by force.
pub struct Trap {
    pub position: Position,
    pub error: Move,
    pub key: Move,
}

/// The move `played`, if it is an error, and the errors that could follow any move that gives nothing away.
pub fn near(position: &Position, played: Move) -> Vec<Trap> {
    let mut traps = Vec::from_iter(wanted(position).and_then(|wanted| trap(position, played, wanted)));
    for mv in position.legal_moves().into_iter().filter(|&mv| position.see_at_least(mv, 0)) {
        traps.extend(tempting_errors(&position.after(mv)));
    }
    traps
}

/// The points that the side which is not to move must win, unless it is well ahead already.
fn wanted(position: &Position) -> Option<i32> {
    let ahead = lead(position, !position.side_to_move());
    (ahead <= MOST_LEAD).then_some(PRIZE.max(1 - ahead))
}

/// Answers to a check, captures, and one move that overlooks a threat.
fn tempting_errors(position: &Position) -> Vec<Trap> {
    let Some(wanted) = wanted(position) else { return Vec::new() };
    let deep_trap = |mv: Move| {
        let after = position.after(mv);
        let is_plain = forcing::grabs(&after, wanted + forcing::gain(position, mv));
        if is_plain { None } else { trap(position, mv, wanted) }
    };
    let moves = position.legal_moves();
    let Some(idle) = position.after_pass() else { return moves.into_iter().filter_map(deep_trap).collect() };
    let safe = || moves.iter().copied().filter(|&mv| position.see_at_least(mv, 0));
    let mut traps = Vec::from_iter(safe().filter(|mv| mv.is_noisy()).filter_map(deep_trap));
    if !forcing::grabs(&idle, wanted)
        && let Some(key) = forcing::only_winning_move(&idle, wanted)
    {
        // A threat of its own makes the move natural, and leaves the solver no time for anything slow.
        let mut quiet = Vec::from_iter(safe().filter(|mv| !mv.is_noisy()));
        quiet.sort_by_cached_key(|&mv| -forcing::prize_aimed_at(position, mv));
        traps.extend(
            quiet
                .into_iter()
                .filter(|&mv| position.after(mv).is_legal(key))
                .take(OVERSIGHTS_TRIED)
                .find_map(deep_trap),
        );
    }
    traps
}

fn trap(position: &Position, error: Move, wanted: i32) -> Option<Trap> {
    let key = forcing::only_winning_move(&position.after(error), wanted + forcing::gain(position, error))?;
    Some(Trap { position: *position, error, key })
}
