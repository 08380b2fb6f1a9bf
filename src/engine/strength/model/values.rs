//! What the evaluation says of a move with next to no search.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::chess::{Move, Position, Role};
use crate::cpu::{Isa, dispatch};
use crate::eval::{Evaluator, MAX_EVAL, Network};

/// The most positions that are evaluated to settle the captures after one move.
const MOST_POSITIONS: usize = 16;

/// A value in the network's units as winning chances, from 0 to 1. People let slip a lead that an engine would
/// not, so the curve is gentle and has long tails.
pub fn chances(value: i32) -> f32 {
    const SPREAD: f32 = 1300.0;
    let value = value as f32;
    0.5 + 0.5 * value / (value * value + SPREAD * SPREAD).sqrt()
}

/// A move's worth to the mover, in the network's units.
#[derive(Clone, Copy, Debug)]
pub struct Worth {
    /// If the opponent were to take nothing.
    pub on_its_face: i32,
    /// Once the captures are played out.
    pub settled: i32,
}

/// Values the moves of one position.
pub struct Valuer<'a> {
    evaluator: Evaluator,
    root: &'a Position,
    positions_left: usize,
}

impl<'a> Valuer<'a> {
    pub fn new(network: &Arc<Network>, root: &'a Position) -> Self {
        Self { evaluator: Evaluator::new(Arc::clone(network), MOST_POSITIONS + 1), root, positions_left: 0 }
    }

    /// The value of the position itself.
    pub fn as_it_stands(&mut self) -> i32 {
        self.evaluate(self.root)
    }

    pub fn worth(&mut self, mv: Move) -> Worth {
        self.positions_left = MOST_POSITIONS;
        self.visit(self.root, mv, |valuer, after, eval| Worth {
            on_its_face: -eval,
            settled: -valuer.quiesce(after, eval, -MAX_EVAL, MAX_EVAL),
        })
    }

    fn evaluate(&mut self, position: &Position) -> i32 {
        dispatch!(Isa::active(), |cpu| self.evaluator.evaluate(cpu, position))
    }

    /// Hands `judge` the position after a move, and its evaluation.
    fn visit<T>(
        &mut self,
        position: &Position,
        mv: Move,
        judge: impl FnOnce(&mut Self, &Position, i32) -> T,
    ) -> T {
        let mut after = *position;
        self.evaluator.push(&after.play(mv));
        self.positions_left -= 1;
        let eval = self.evaluate(&after);
        let result = judge(self, &after, eval);
        self.evaluator.pop();
        result
    }

    /// A quiescence search of its own: the engine's prunes by margins that only suit its best move.
    fn quiesce(&mut self, position: &Position, eval: i32, alpha: i32, beta: i32) -> i32 {
        let in_check = position.in_check();
        if !in_check && eval >= beta {
            return eval;
        }
        let mut moves = position.legal_moves().to_vec();
        if moves.is_empty() {
            return if in_check { -MAX_EVAL } else { 0 };
        }
        moves.retain(|&mv| in_check || mv.is_noisy() && position.see_at_least(mv, -50));
        moves.sort_by_key(|&mv| {
            let taker = position.piece_at(mv.from()).map_or(0, |piece| piece.role().value());
            (Reverse(position.captured_role(mv).map_or(0, Role::value)), taker)
        });
        let mut best = (!in_check).then_some(eval);
        for mv in moves {
            let alpha = best.map_or(alpha, |best| best.max(alpha));
            if alpha >= beta || self.positions_left == 0 {
                break;
            }
            let value =
                self.visit(position, mv, |valuer, after, eval| -valuer.quiesce(after, eval, -beta, -alpha));
            best = best.max(Some(value));
        }
        best.unwrap_or(eval)
    }
}
