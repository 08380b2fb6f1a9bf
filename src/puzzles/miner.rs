//! Finds the errors of a game after which one move wins, turn after turn, and no other comes close.
//!
//! Most moves are no such error, so the effort grows in steps: every position gets a short scan, a suspect gets its
//! solution sketched by glances, and only a sketch that holds is confirmed with all the nodes.

use std::time::Duration;

use super::puzzle::Puzzle;
use crate::chess::{Game, Move, Position};
use crate::motifs::material::{best_grab, lead};
use crate::review::{on_review_scale, win_percent};
use crate::search::{Control, Limits, Score, Searcher, Settings};

// In points of the solver's winning chances, as the review counts them.
/// The solution keeps this much: about three pawns up.
const WINS: f64 = 75.0;
/// Every other move keeps less: about a pawn up. The gap leaves room for a stronger engine to differ.
const COMES_CLOSE: f64 = 59.0;
/// Before the error the solver had less: about two pawns up.
const WAS_OPEN: f64 = 68.0;
/// A move that the scan finds to give away this much is a suspect.
const SUSPECT_LOSS: f64 = 10.0;
/// So much nearer may the bounds lie for the scan, and for a glance.
const SCAN_MARGIN: f64 = 10.0;
const GLANCE_MARGIN: f64 = 4.0;
/// A move that is clear of both bounds by this much after a third of the nodes needs no more.
const CLEAR_MARGIN: f64 = 8.0;

/// Shares of the nodes. A shorter search than `FEWEST_NODES` sees no tactics.
const SCAN_DIVISOR: u64 = 100;
const GLANCE_DIVISOR: u64 = 16;
const FEWEST_NODES: u64 = 400;
/// Nobody is asked to see further, in half-moves with the error.
const LONGEST: usize = 14;
/// From this many half-moves on, one pawn is prize enough. Shorter solutions must win two.
const LONG: usize = 6;

/// Finds puzzles on the calling thread. Those of a game do not depend on the games before it.
pub struct Miner {
    searcher: Searcher,
    nodes: u64,
}

/// The best line with its score, and the winning chances with the next best.
struct Choice {
    best: Move,
    reply: Option<Move>,
    score: Score,
    runner_up: f64,
}

impl Choice {
    /// By how much it keeps within the bounds of the only win. Below 0, it is not.
    fn margin(&self) -> f64 {
        (win_percent(self.score) - WINS).min(COMES_CLOSE - self.runner_up)
    }
}

impl Miner {
    /// The nodes that each of the solver's turns may get, unless another number is asked for.
    pub const DEFAULT_NODES: u64 = 400_000;

    /// A miner that confirms each of the solver's turns with up to about so many nodes.
    pub fn new(nodes: u64) -> Self {
        let mut searcher = Searcher::new();
        // Short of memory, the table that it already has will serve.
        searcher.set_hash(Self::hash_megabytes(nodes)).ok();
        Self { searcher, nodes }
    }

    /// The table is cleared for each game, so it should be no larger than a few searches fill.
    pub fn hash_megabytes(nodes: u64) -> usize {
        (nodes / 50_000).clamp(1, 64) as usize
    }

    /// The puzzles of a game, in its order.
    pub fn mine(&mut self, game: &Game) -> Vec<Puzzle> {
        self.searcher.clear();
        let scan = |position| self.chances(position, self.nodes / SCAN_DIVISOR);
        // Backwards, so that the table knows what came of each move.
        let mut chances = Vec::from_iter(game.positions().iter().rev().map(scan));
        chances.reverse();
        let mut puzzles = Vec::new();
        for ((position, &mv), pair) in game.positions().iter().zip(game.moves()).zip(chances.windows(2)) {
            let &[Some(mover_before), Some(after)] = pair else { continue };
            let before = 100.0 - mover_before;
            if before < WAS_OPEN + SCAN_MARGIN && after >= (WINS - SCAN_MARGIN).max(before + SUSPECT_LOSS) {
                puzzles.extend(self.puzzle_after(position, mv));
            }
        }
        puzzles
    }

    /// The puzzle that follows `error`, if it turns an open game into one that a single move wins.
    pub fn puzzle_after(&mut self, position: &Position, error: Move) -> Option<Puzzle> {
        // The solver knows nothing of the game's earlier positions, so neither may the search.
        let mut start = Game::new(*position);
        start.play(error).ok()?;
        if start.position().legal_moves().len() < 2 {
            return None;
        }
        let sketch = self.solve(start.clone(), LONGEST, Self::glance)?;
        if 100.0 - self.chances(position, 2 * (self.nodes / GLANCE_DIVISOR))? >= WAS_OPEN {
            return None;
        }
        Puzzle::new(self.solve(start, sketch.moves().len(), Self::confirm)?).ok()
    }

    /// Follows the moves that alone win, to mate or else to the last that gains material.
    fn solve(
        &mut self,
        mut line: Game,
        longest: usize,
        only_win: fn(&mut Self, &Game) -> Option<Choice>,
    ) -> Option<Game> {
        let mut solution = None;
        while line.moves().len() < longest {
            if let Some(mate) = mate_in_one(line.position()) {
                return line.play(mate).ok().map(|()| line);
            }
            let Some(choice) = only_win(self, &line) else { break };
            line.play(choice.best).ok()?;
            // With a mate on the board, material is not the point.
            if !matches!(choice.score, Score::Mate(_)) && has_just_won_material(&line) {
                solution = Some(line.clone());
            }
            let search = || Some(self.choose(&line, self.nodes / GLANCE_DIVISOR, 1)?.best);
            let Some(reply) = choice.reply.or_else(search) else { break };
            line.play(reply).ok()?;
        }
        solution
    }

    fn glance(&mut self, line: &Game) -> Option<Choice> {
        self.choose(line, self.nodes / GLANCE_DIVISOR, 2).filter(|choice| choice.margin() >= -GLANCE_MARGIN)
    }

    fn confirm(&mut self, line: &Game) -> Option<Choice> {
        let first =
            self.choose(line, self.nodes / 3, 2).filter(|choice| choice.margin() >= -GLANCE_MARGIN)?;
        if first.margin() >= CLEAR_MARGIN {
            return Some(first);
        }
        self.choose(line, self.nodes, 2).filter(|choice| choice.best == first.best && choice.margin() >= 0.0)
    }

    /// Those of the side to move, if it has a move.
    fn chances(&mut self, position: &Position, nodes: u64) -> Option<f64> {
        Some(win_percent(self.choose(&Game::new(*position), nodes, 1)?.score))
    }

    /// `None` if there is no move.
    fn choose(&mut self, game: &Game, nodes: u64, multi_pv: usize) -> Option<Choice> {
        let nodes = nodes.max(FEWEST_NODES);
        // An iteration that is cut short is wasted, so the hard limit is only for one that explodes.
        let limits =
            Limits { soft_nodes: Some(nodes / 2), nodes: Some(nodes.saturating_mul(4)), ..Limits::default() };
        let settings = Settings { multi_pv, move_overhead: Duration::ZERO, ..Settings::default() };
        let lines = self.searcher.search(game, &limits, &settings, &Control::new(), &mut |_| {}).lines;
        let line = lines.first()?;
        let runner_up = lines.get(1).map_or(0.0, |line| win_percent(on_review_scale(line)));
        let (best, reply) = (*line.pv.first()?, line.pv.get(1).copied());
        Some(Choice { best, reply, score: on_review_scale(line), runner_up })
    }
}

fn mate_in_one(position: &Position) -> Option<Move> {
    position.legal_moves().into_iter().find(|&mv| position.after(mv).is_checkmate())
}

/// Whether the solver's last move, which was not forced, takes or promotes and leaves it up on the start.
fn has_just_won_material(line: &Game) -> bool {
    let (&[.., before, after], &[.., mv]) = (line.positions(), line.moves()) else { return false };
    let solver = before.side_to_move();
    let gain =
        lead(&after, solver) - lead(line.start(), solver) - best_grab(&after).map_or(0, |(_, loss)| loss);
    mv.is_noisy() && before.legal_moves().len() > 1 && gain >= if line.moves().len() < LONG { 2 } else { 1 }
}
