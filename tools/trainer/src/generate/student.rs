//! One of our own networks as the cheap player's judge.

use std::sync::Arc;

use tabiya::unstable::chess::{Move, Position};
use tabiya::unstable::eval::{Evaluator, Kernels, Network};

use super::player::{Judge, MOST_PLIES};

pub struct Student<K> {
    evaluator: Evaluator,
    kernels: K,
}

/// A judge with the engine's kernels for the instruction set that the trainer is built for.
pub fn student(network: &Arc<Network>) -> Student<impl Kernels + use<>> {
    #[cfg(target_feature = "avx2")]
    let kernels = tabiya::unstable::cpu::Avx2::detect().expect("this build runs only where AVX2 does");
    #[cfg(not(target_feature = "avx2"))]
    let kernels = tabiya::unstable::cpu::Baseline;
    Student { evaluator: Evaluator::new(Arc::clone(network), MOST_PLIES), kernels }
}

impl<K: Kernels> Judge for Student<K> {
    fn start(&mut self, root: &Position) -> i32 {
        self.evaluator.reset();
        self.score(root)
    }

    #[inline]
    fn push(&mut self, before: &Position, mv: Move) {
        self.evaluator.push(&before.change_of(mv));
    }

    #[inline]
    fn pop(&mut self) {
        self.evaluator.pop();
    }

    fn score(&mut self, position: &Position) -> i32 {
        self.evaluator.network_output(self.kernels, position)
    }
}
