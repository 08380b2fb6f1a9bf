//! Iterative deepening: each depth is searched in turn, in an aspiration window round the last score.

use std::time::Duration;

use super::clock::Confidence;
use super::mate::{MateSearch, Proof};
use super::node::{Node, Query};
use super::proof_numbers::ProofNumberSearch;
use super::report::{Bound, Report};
use super::root::Line;
use super::task::Task;
use super::thread::{SearchThread, ThreadData};
use super::tunables as tuned;
use super::value::{self, INFINITE, MATE, MAX_DEPTH, Value};
use crate::chess::Move;
use crate::cpu::{Isa, dispatch};

/// After this long an iteration is slow enough that its failed windows are worth showing.
const SHOW_BOUNDS_AFTER: Duration = Duration::from_secs(2);

/// With no mate to find, `go mate` still goes this deep, to answer with a good move.
const DEPTH_WITHOUT_MATE: u32 = 12;

/// One thread's whole search. Returns its lines, best first; there is at least one.
pub fn deepen(
    task: &Task,
    data: &mut ThreadData,
    thread: usize,
    report: &mut dyn FnMut(&Report),
) -> Vec<Line> {
    let last_search = data.last_value;
    let mut search = SearchThread::new(task, data, thread);
    let mut trend = Trend { best: None, stability: 0, average: None, last_search };
    let mut mate_search =
        task.limits.mate.filter(|_| thread == 0).map(|moves| MateSearch::new(&search, moves));
    let mut prover = (thread == 0).then(ProofNumberSearch::default);
    let mut lines = Vec::new();
    while search.iteration < task.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
        // After a proof the iterations start again: at their present depth, shortening the mate could take for ever.
        let has_new_proof = prover.take_if(|prover| prover.take_turn(&mut search)).is_some();
        let iteration = if has_new_proof { 1 } else { search.iteration + 1 };
        search.iterate(iteration, report);
        if !search.aborted || search.improves_on(&lines) {
            lines = search.root_moves.iter().take(task.line_count).map(|root| root.line.clone()).collect();
        }
        if search.aborted || thread == 0 && search.is_done(&mut trend) {
            break;
        }
        if mate_search.as_mut().is_some_and(|mate_search| search.settles_mate(mate_search, &mut lines)) {
            break;
        }
        if thread == 0 && task.limits.depth.is_none_or(|last| iteration < last) {
            lines.iter().enumerate().for_each(|(rank, line)| report(&task.report(rank, line)));
        }
    }
    search.publish_counts();
    data.last_value = lines.first().map(|line| line.value);
    lines
}

/// How the best move and its score have moved over the iterations.
struct Trend {
    best: Option<Move>,
    stability: i32,
    average: Option<Value>,
    last_search: Option<Value>,
}

impl Trend {
    fn observe(&mut self, best: Move, value: Value, effort: f64) -> Confidence {
        self.stability = if self.best.replace(best) == Some(best) { self.stability + 1 } else { 0 };
        let average = self.average.unwrap_or(value);
        self.average = Some((2 * average + value) / 3);
        let value_lost = (2 * (average - value) + self.last_search.unwrap_or(value) - value) / 2;
        Confidence { effort, stability: self.stability, value_lost }
    }
}

impl SearchThread<'_> {
    fn iterate(&mut self, iteration: u32, report: &mut dyn FnMut(&Report)) {
        (self.iteration, self.deepest_iteration) = (iteration, self.deepest_iteration.max(iteration));
        let candidates = &self.task.candidates;
        for first in 0..self.task.line_count {
            let rank = candidates.rank(self.root_moves[first].mv);
            let equals = self.root_moves[first..].iter().take_while(|root| candidates.rank(root.mv) == rank);
            self.open_moves = first..first + equals.count();
            self.seldepth = 0;
            self.aspire(report);
            if self.aborted {
                return;
            }
            self.root_moves[..=first].sort_by_key(|root| (-candidates.rank(root.mv), -root.line.value));
        }
    }

    /// Aspiration windows: finds the best of the open moves, widening the window until the score falls inside it.
    fn aspire(&mut self, report: &mut dyn FnMut(&Report)) {
        let (task, first) = (self.task, self.open_moves.start);
        let expected = self.root_moves[first].line.value;
        let mut width = if self.iteration < 4 {
            2 * INFINITE
        } else {
            tuned::window_start() + expected.abs().min(3000).pow(2) / 16_000
        };
        let (mut alpha, mut beta) = ((expected - width).max(-INFINITE), (expected + width).min(INFINITE));
        let mut fail_highs = 0;
        loop {
            // A move that keeps failing high is surely good, and its exact score is not worth the full depth.
            let query = Query::between(alpha, beta, 0, (self.iteration as i32 - fail_highs).max(1));
            let value = dispatch!(Isa::active(), |cpu| self.search::<true>(cpu, &task.root, query));
            if self.aborted || alpha < value && value < beta {
                return;
            }
            let bound = if value <= alpha { Bound::Upper } else { Bound::Lower };
            if self.thread == 0 && task.line_count == 1 && task.started.elapsed() > SHOW_BOUNDS_AFTER {
                let line = Line {
                    value,
                    bound,
                    depth: self.deepest_iteration,
                    ..self.root_moves[first].line.clone()
                };
                report(&task.report(0, &line));
            }
            if bound == Bound::Upper {
                (alpha, beta, fail_highs) = ((value - width).max(-INFINITE), (alpha + beta + 1) / 2, 0);
            } else if value::is_win(value) {
                // Only an exact score comes with the whole line of the proof.
                (beta, fail_highs) = (INFINITE, 0);
            } else {
                (beta, fail_highs) = ((value + width).min(INFINITE), (fail_highs + 1).min(4));
            }
            width = (width + width * tuned::window_growth_percent() / 100 + 1).min(2 * INFINITE);
        }
    }

    /// Whether an iteration that was cut short is worth more than the `lines` before it. Several lines would be left
    /// at different depths, and a mate with its moves is better than a shorter one without.
    fn improves_on(&self, lines: &[Line]) -> bool {
        let (root, new) = (&self.task.root, &self.root_moves[0].line);
        match lines {
            [] => true,
            [line] => !line.ends_in_mate(root) || !value::is_mate(new.value) || new.ends_in_mate(root),
            _ => false,
        }
    }

    pub fn is_open_at_root(&self, mv: Move) -> bool {
        self.root_moves[self.open_moves.clone()].iter().any(|root| root.mv == mv)
    }

    /// A move that beats alpha goes to the front at once, so that an iteration cut short is not wasted.
    #[cold]
    pub fn record_root_move<const PV: bool>(
        &mut self,
        node: &Node<'_, PV>,
        mv: Move,
        value: Value,
        nodes: u64,
    ) {
        let open = &mut self.root_moves[self.open_moves.clone()];
        let Some(index) = open.iter().position(|root| root.mv == mv) else { return };
        open[index].nodes += nodes;
        if value > node.alpha {
            open[index].line = Line {
                moves: std::iter::once(mv).chain(self.variations[1].iter().copied()).collect(),
                value,
                bound: if value >= node.beta { Bound::Lower } else { Bound::Exact },
                depth: self.deepest_iteration,
                seldepth: self.seldepth as u32,
            };
            open[..=index].rotate_right(1);
        }
    }

    /// Gives the mate search its turn, and says whether to stop. A mate that it finds leads the `lines`.
    fn settles_mate(&mut self, mate_search: &mut MateSearch, lines: &mut Vec<Line>) -> bool {
        let limits = &self.task.limits;
        let has_no_more_turns =
            self.iteration == MAX_DEPTH && limits.depth.is_none() && limits.soft_nodes.is_none();
        match mate_search.take_turn(self, has_no_more_turns) {
            Proof::Mate(mate) => {
                lines.retain(|line| line.moves.first() != mate.moves.first());
                lines.insert(0, mate);
                lines.truncate(self.task.line_count);
                true
            }
            Proof::NoMate => {
                !limits.bounds_effort() && !limits.infinite && self.iteration >= DEPTH_WITHOUT_MATE
            }
            Proof::Unfinished => self.aborted,
        }
    }

    /// Whether to stop after an iteration.
    fn is_done(&mut self, trend: &mut Trend) -> bool {
        let task = self.task;
        let best = &self.root_moves[0];
        let plies_to_mate = (MATE - best.line.value.abs()).unsigned_abs();
        let is_shown_mate = value::is_mate(best.line.value) && best.line.ends_in_mate(&task.root);
        let is_mate_wanted =
            is_shown_mate && task.limits.mate.is_some_and(|moves| plies_to_mate.div_ceil(2) <= moves);

        let confidence =
            trend.observe(best.mv, best.line.value, best.nodes as f64 / self.nodes.max(1) as f64);
        // A forced move still gets a few iterations, for a score and a move to ponder on.
        let is_obvious = self.root_moves.len() == 1 && self.iteration >= 4
            || is_shown_mate && self.iteration > 2 * plies_to_mate + 4;
        self.overdue = task.budget.is_clocked()
            && (is_obvious || task.budget.is_spent(task.started.elapsed(), &confidence));
        self.poll();
        self.aborted || is_mate_wanted || task.limits.soft_nodes.is_some_and(|limit| task.nodes() >= limit)
    }
}
