//! The bench: a search whose node count is a fingerprint of the build.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Engine;
use crate::chess::Game;
use crate::notation::fen;
use crate::search::bench::{DEFAULT_DEPTH, POSITIONS};
use crate::search::{Control, Limits, Searcher, Settings};

/// Nodes and the time they took. It displays as the line that OpenBench reads.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub nodes: u64,
    pub time: Duration,
}

impl Effort {
    /// Stays finite when no time has passed.
    pub fn nodes_per_second(self) -> u64 {
        (u128::from(self.nodes) * 1_000_000 / self.time.as_micros().max(1)) as u64
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} nodes {} nps", self.nodes, self.nodes_per_second())
    }
}

impl Engine {
    /// Searches the bench's positions with this engine's network and none of its other settings,
    /// calling `after_each`. `None` if it was stopped.
    pub(crate) fn bench(
        &self,
        depth: Option<u32>,
        control: &Control,
        mut after_each: impl FnMut(),
    ) -> Option<Effort> {
        let mut searcher = Searcher::new();
        searcher.set_network(Arc::clone(self.searcher.network()));
        let limits = Limits { depth: depth.or(Some(DEFAULT_DEPTH)), ..Limits::default() };
        let mut effort = Effort::default();
        for text in POSITIONS {
            let game = Game::new(fen::parse(text).expect("the bench's positions are valid"));
            searcher.clear();
            let started = Instant::now();
            effort.nodes += searcher.search(&game, &limits, &Settings::default(), control, &mut |_| {}).nodes;
            effort.time += started.elapsed();
            if control.is_stopped() {
                return None;
            }
            after_each();
        }
        Some(effort)
    }
}
