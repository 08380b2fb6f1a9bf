//! Finds the errors of a game after which one move wins, turn after turn, and no other comes close.
//!
//! Most moves are no such error, so the effort grows in steps: a position gets a short scan, a suspect gets
//! its solution sketched, and only a sketch that holds is confirmed with all the nodes.

mod forcing;
mod traps;

use std::collections::HashMap;
use std::time::Duration;

use traps::{PRIZE, Trap};

use super::puzzle::Puzzle;
use crate::chess::{Game, Move, Position};
use crate::motifs::material::{best_grab, lead};
use crate::review::{on_review_scale, win_percent};
use crate::search::{Control, Limits, Report, Score, Searcher, Settings};

// In points of the solver's winning chances, as the review counts them.
/// The solution keeps this much: over two and a half pawns up.
const WINS: f64 = 73.0;
/// Every other move keeps less: under half a pawn up. The gap leaves room for a stronger engine to differ.
const COMES_CLOSE: f64 = 54.5;
/// Before the error the solver had less: about two pawns up.
const WAS_OPEN: f64 = 68.0;
/// A move that the scan finds to give away this much is a suspect.
const SUSPECT_LOSS: f64 = 10.0;
/// By so much may the scan, and a sketch, miss the bounds.
const SCAN_SLACK: f64 = 5.0;
const SKETCH_SLACK: f64 = 2.0;
/// After this share of its nodes a search may end, if one move clearly wins and the rest keep less than this.
const CLEAR_CASES: [(f64, f64); 2] = [(0.15, 30.0), (0.3, 45.0)];
const CLEARLY_WINS: f64 = 75.0;
/// A trap is passed over if the solver had this much before it, since other moves would then win too.
const TRAP_WAS_OPEN: f64 = 54.0;
/// A tactic lies in wait for many moves of a game. It is tried so often, or until it makes a puzzle.
const TRIES_PER_KEY: u32 = 2;

/// A turn of a sketch gets the nodes of this many scans.
const SCANS_PER_SKETCH: u64 = 3;
/// Nobody is asked to see further, in half-moves with the error.
const LONGEST: usize = 16;
/// A solution with fewer half-moves than this must end by winning `PRIZE` points.
const LONG: usize = 6;

/// About how many nodes a [`Miner`] gives to one search.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// For a position of a game. More find deeper tactics.
    pub scan_nodes: u64,
    /// For one of the solver's turns. More let fewer flawed puzzles through.
    pub nodes: u64,
}

impl Effort {
    /// A second or two for a game.
    pub const DEFAULT: Self = Self { scan_nodes: 5000, nodes: 400_000 };

    /// The table is cleared for each game, so it should be no larger than a few searches fill.
    pub fn hash_megabytes(self) -> usize {
        (self.nodes.max(self.scan_nodes) / 25_000).clamp(1, 64) as usize
    }
}

/// Finds puzzles on the calling thread. Those of a game do not depend on the games before it.
pub struct Miner {
    searcher: Searcher,
    effort: Effort,
}

/// The best line with its score, and the winning chances with the next best.
struct Choice {
    best: Move,
    reply: Option<Move>,
    score: Score,
    runner_up: f64,
}

impl Choice {
    /// `None` if there is no move.
    fn among(lines: &[Report]) -> Option<Self> {
        let line = lines.first()?;
        let runner_up = lines.get(1).map_or(0.0, |line| win_percent(on_review_scale(line)));
        let (best, reply) = (*line.pv.first()?, line.pv.get(1).copied());
        Some(Self { best, reply, score: on_review_scale(line), runner_up })
    }

    fn chances(&self) -> f64 {
        win_percent(self.score)
    }

    /// By how much it keeps within the bounds of the only win. Below 0, it is not.
    fn margin(&self) -> f64 {
        (self.chances() - WINS).min(COMES_CLOSE - self.runner_up)
    }

    /// Whether the rest of the nodes are unlikely to change the verdict, when `spent` is the share used.
    fn is_settled(&self, spent: f64) -> bool {
        let has_second_win = self.runner_up >= WINS && spent >= CLEAR_CASES[0].0;
        let stands_alone = CLEAR_CASES.iter().any(|&(share, most)| spent >= share && self.runner_up < most);
        has_second_win || stands_alone && self.chances() >= CLEARLY_WINS
    }
}

impl Miner {
    /// One with a table of its own.
    pub fn new(effort: Effort) -> Self {
        let mut searcher = Searcher::new();
        // Short of memory, the table that it already has will serve.
        searcher.set_hash(effort.hash_megabytes()).ok();
        Self { searcher, effort }
    }

    /// The puzzles of a game, in its order.
    pub fn mine(&mut self, game: &Game) -> Vec<Puzzle> {
        self.searcher.clear();
        let mut puzzles = Vec::<Puzzle>::new();
        // The mover's, if the position before the move was scanned.
        let mut known_chances = None;
        for (pair, &mv) in game.positions().windows(2).zip(game.moves()) {
            let before = known_chances.take().map(|chances| 100.0 - chances);
            // One who is lost has nothing to give away, which spares half the scans of a lopsided game.
            if before.is_some_and(|before| before >= WAS_OPEN + SCAN_SLACK) {
                continue;
            }
            let Some(after) = self.best(&pair[1], self.effort.scan_nodes) else { continue };
            known_chances = Some(after.chances());
            // A win that both players overlook comes up move after move.
            let is_repeat = puzzles.last().is_some_and(|last| last.solution()[0] == after.best);
            if is_repeat || after.chances() < WINS - SCAN_SLACK {
                continue;
            }
            let before = before.unwrap_or_else(|| self.waiting_chances(&pair[0], self.effort.scan_nodes));
            if before < (WAS_OPEN + SCAN_SLACK).min(after.chances() - SUSPECT_LOSS) {
                puzzles.extend(self.puzzle_after(&pair[0], mv));
            }
        }
        puzzles
    }

    /// The puzzles of forcing tactics that lay within two half-moves of a game, whether or not they were played.
    pub fn mine_traps(&mut self, game: &Game) -> Vec<Puzzle> {
        self.searcher.clear();
        let (mut puzzles, mut tries) = (Vec::new(), HashMap::new());
        let plies = game.positions().iter().zip(game.moves());
        for trap in plies.flat_map(|(position, &played)| traps::near(position, played)) {
            let tried = tries.entry(trap.key).or_insert(0);
            if *tried < TRIES_PER_KEY {
                let puzzle = self.puzzle_in(&trap);
                *tried += if puzzle.is_some() { TRIES_PER_KEY } else { 1 };
                puzzles.extend(puzzle);
            }
        }
        puzzles
    }

    fn puzzle_in(&mut self, &Trap { ref position, error, key }: &Trap) -> Option<Puzzle> {
        let nodes = self.effort.scan_nodes;
        let is_promising = self.waiting_chances(position, nodes / 4) < TRAP_WAS_OPEN
            // This also shows the table a sacrifice that a short search would not look at.
            && self.waiting_chances(&position.after(error).after(key), nodes) >= WINS - SCAN_SLACK;
        is_promising.then(|| self.puzzle_after(position, error))?
    }

    /// The puzzle that follows `error`, if it turns an open game into one that a single move wins.
    fn puzzle_after(&mut self, position: &Position, error: Move) -> Option<Puzzle> {
        let mut start = Game::new(*position);
        start.play(error).ok()?;
        if start.position().legal_moves().len() < 2 {
            return None;
        }
        let Effort { scan_nodes, nodes } = self.effort;
        let sketch_nodes = scan_nodes.saturating_mul(SCANS_PER_SKETCH);
        let mut longest = LONGEST;
        if nodes > sketch_nodes {
            longest = self.solve(start.clone(), longest, sketch_nodes, SKETCH_SLACK)?.moves().len();
        }
        let line = self.solve(start, longest, nodes, 0.0)?;
        // The table now knows the tactic, so a short search sees whether it could have been avoided.
        let was_open = self.waiting_chances(position, scan_nodes.max(nodes / 12)) < WAS_OPEN;
        was_open.then(|| Puzzle::new(line).ok())?
    }

    /// Follows the moves that alone win, to mate or else to the last that can end a solution.
    fn solve(&mut self, mut line: Game, longest: usize, nodes: u64, slack: f64) -> Option<Game> {
        let mut solution = None;
        while line.moves().len() < longest {
            if let Some(mate) = mate_in_one(line.position()) {
                return line.play(mate).ok().map(|()| line);
            }
            let choice = self.best_two(line.position(), nodes);
            let Some(choice) = choice.filter(|choice| choice.margin() >= -slack) else { break };
            line.play(choice.best).ok()?;
            // With a mate on the board, material is not the point.
            if !matches!(choice.score, Score::Mate(_)) && can_end(&line) {
                solution = Some(line.clone());
            }
            let search = || Some(self.best(line.position(), nodes / 2)?.best);
            let Some(reply) = choice.reply.or_else(search) else { break };
            line.play(reply).ok()?;
        }
        solution
    }

    /// The winning chances of the side that is not to move.
    fn waiting_chances(&mut self, position: &Position, nodes: u64) -> f64 {
        self.best(position, nodes).map_or(100.0, |choice| 100.0 - choice.chances())
    }

    fn best(&mut self, position: &Position, nodes: u64) -> Option<Choice> {
        self.search(position, nodes, 1, &Control::new(), &mut |_| {})
    }

    fn best_two(&mut self, position: &Position, nodes: u64) -> Option<Choice> {
        let (control, mut lines) = (Control::new(), Vec::new());
        self.search(position, nodes, 2, &control, &mut |line| {
            lines.truncate(line.multipv - 1);
            lines.push(line.clone());
            let spent = line.nodes as f64 / nodes as f64;
            if lines.len() == 2 && Choice::among(&lines).is_some_and(|choice| choice.is_settled(spent)) {
                control.stop();
            }
        })
    }

    /// It knows no earlier positions, so a move that repeats one and keeps the win counts as a second solution.
    fn search(
        &mut self,
        position: &Position,
        nodes: u64,
        multi_pv: usize,
        control: &Control,
        report: &mut dyn FnMut(&Report),
    ) -> Option<Choice> {
        // An iteration that is cut short is wasted, so the hard limit is only for one that explodes.
        let (soft_nodes, nodes) = (Some(nodes / 3 * 2), Some(nodes.saturating_mul(4)));
        let limits = Limits { soft_nodes, nodes, ..Limits::default() };
        let settings = Settings { multi_pv, move_overhead: Duration::ZERO, ..Settings::default() };
        let lines = self.searcher.search(&Game::new(*position), &limits, &settings, control, report).lines;
        // An unfinished first iteration has scored nothing.
        Choice::among(&lines).filter(|_| lines.iter().all(|line| line.depth > 0))
    }
}

fn mate_in_one(position: &Position) -> Option<Move> {
    position.legal_moves().into_iter().find(|&mv| position.after(mv).is_checkmate())
}

/// Whether the solver's last move was not forced, and either ends a long line or collects the prize.
fn can_end(line: &Game) -> bool {
    let (&[.., before, after], &[.., mv]) = (line.positions(), line.moves()) else { return false };
    let solver = before.side_to_move();
    let gain =
        lead(&after, solver) - lead(line.start(), solver) - best_grab(&after).map_or(0, |(_, loss)| loss);
    before.legal_moves().len() > 1 && (line.moves().len() >= LONG || mv.is_noisy() && gain >= PRIZE)
}
