//! Level 1: any move, but a capture half of the time when there is one.

use super::policy::Policy;
use crate::chess::Move;

pub fn policy(moves: &[Move]) -> Policy {
    let like = |mv: &Move| moves.iter().filter(|other| other.is_capture() == mv.is_capture()).count();
    Policy::from_weights(moves.iter().map(|mv| (*mv, 1.0 / like(mv) as f64)))
}
