//! The searches of one weakened move, which share the caller's limits.

use std::time::{Duration, Instant};

use super::at_most;
use crate::chess::{Game, Move};
use crate::search::{ClockLimit, Control, Limits, Report, SearchResult, Searcher, Settings};

/// A backstop for the largest node budgets on a slow machine.
const MAX_TIME: Duration = Duration::from_millis(450);
/// Any machine searches this many nodes well within that time, so no timer need touch them.
const QUICK_NODES: u64 = 30_000;

/// The most that one search may do.
#[derive(Clone, Copy)]
pub(super) struct Sight {
    pub depth: u32,
    pub nodes: u64,
    pub lines: usize,
}

/// One turn of a weakened player.
pub struct Turn<'a> {
    pub(super) game: &'a Game,
    /// The legal moves that the caller allows.
    pub(super) moves: Vec<Move>,
    /// Fresh for this turn, so that nothing learnt before, and no option, adds to its strength.
    pub(super) searcher: Searcher,
    limits: &'a Limits,
    move_overhead: Duration,
    control: &'a Control,
    started: Instant,
    nodes: u64,
}

impl<'a> Turn<'a> {
    /// A turn in the game's last position. Of `searcher` it takes only the network.
    pub fn new(
        searcher: &Searcher,
        game: &'a Game,
        limits: &'a Limits,
        settings: &Settings,
        control: &'a Control,
    ) -> Self {
        let started = Instant::now();
        let mut moves = game.position().legal_moves().to_vec();
        if moves.iter().any(|mv| limits.search_moves.contains(mv)) {
            moves.retain(|mv| limits.search_moves.contains(mv));
        }
        let (searcher, move_overhead) = (searcher.isolated(), settings.move_overhead);
        Self { game, moves, searcher, limits, move_overhead, control, started, nodes: 0 }
    }

    /// Searches `moves`, with what earlier searches have left of the limits. The answer counts their nodes too.
    pub(super) fn search(
        &mut self,
        moves: Vec<Move>,
        sight: Sight,
        report: &mut dyn FnMut(&Report),
    ) -> SearchResult {
        let (asked, elapsed) = (self.limits, self.started.elapsed());
        let move_time = asked.move_time.into_iter().chain((sight.nodes > QUICK_NODES).then_some(MAX_TIME));
        let run_on =
            |clock: ClockLimit| ClockLimit { remaining: clock.remaining.saturating_sub(elapsed), ..clock };
        // There is no `mate`: the mate search would see what this player must not.
        let limits = Limits {
            search_moves: moves,
            depth: Some(at_most(asked.depth, sight.depth)),
            nodes: Some(at_most(asked.nodes.map(|nodes| nodes.saturating_sub(self.nodes)), sight.nodes)),
            soft_nodes: asked.soft_nodes.map(|nodes| nodes.saturating_sub(self.nodes)),
            move_time: move_time.min().map(|time| time.saturating_sub(elapsed)),
            clock: asked.clock.map(run_on),
            ..Limits::default()
        };
        let settings =
            Settings { multi_pv: sight.lines, move_overhead: self.move_overhead, ..Settings::default() };
        let mut result = self.searcher.search(self.game, &limits, &settings, self.control, report);
        self.nodes += result.nodes;
        result.nodes = self.nodes;
        for line in &mut result.lines {
            (line.nodes, line.time) = (self.nodes, self.started.elapsed());
        }
        result
    }

    /// The plain search: the best of all the moves that these nodes can find.
    pub(super) fn search_plainly(&mut self, nodes: u64) -> SearchResult {
        self.search(self.moves.clone(), Sight { depth: 24, nodes, lines: 1 }, &mut |_| {})
    }

    /// Gives a move that was drawn a score and a line to show.
    pub(super) fn announce(&mut self, mv: Option<Move>) -> SearchResult {
        self.search(Vec::from_iter(mv), Sight { depth: 3, nodes: 1000, lines: 1 }, &mut |_| {})
    }
}
