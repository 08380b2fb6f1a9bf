//! Proof-number search, depth first (df-pn), for the mates that pruning hides: sacrifices, zugzwangs and long
//! forced lines. It ignores the evaluation, and always looks where the defender has the fewest answers.
//!
//! It takes a turn after each iteration, and gives up once a proof looks too costly, which in most positions is
//! at once. A proof goes into the transposition table, where the ordinary search finds it and shortens it.

use std::collections::HashMap;
use std::ops::Range;

use super::mate::OutOfNodes;
use super::report::Bound;
use super::table::Entry;
use super::thread::SearchThread;
use super::value::{self, MAX_DEPTH, MAX_PLY};
use crate::chess::{Color, Move, Position, Role, movegen};

/// A shorter search gets no turn.
const LEAST_NODES: u64 = 50_000;
/// A turn ends when the root's proof number passes the search's nodes divided by this.
const NODES_PER_PROOF_NUMBER: u64 = 150;
/// This many positions take about as long as a node of the ordinary search, and count as one.
const POSITIONS_PER_NODE: u64 = 4;
/// 6 MB. Past this it takes no more turns.
const MOST_EDGES: usize = 520_000;
const MOST_PLIES: usize = 50;
/// A proof or disproof number that no work can meet.
const NEVER: u32 = u32::MAX;

/// Estimates of the work that it takes to show that the side to move gets its way, and that it does not. The
/// attacker's way is mate, and the defender's is anything else.
#[derive(Clone, Copy)]
struct Numbers {
    win: u32,
    lose: u32,
}

impl Numbers {
    const WON: Self = Self { win: 0, lose: NEVER };
    const LOST: Self = Self { win: NEVER, lose: 0 };

    /// Makes a mate dearer, for a position that repeats the line. By another path it may yet be a mate.
    fn put_off(self, attacks: bool) -> Self {
        let dearer = |number: u32| number.saturating_mul(2).saturating_add(20).min(NEVER - 1);
        if attacks {
            Self { win: dearer(self.win), ..self }
        } else {
            Self { lose: dearer(self.lose), ..self }
        }
    }
}

/// A move, and the numbers of the position after it when that was last visited this way.
struct Edge {
    mv: Move,
    child: Numbers,
}

#[derive(Default)]
pub struct ProofNumberSearch {
    /// The moves of each expanded position, by its hash and the attacker.
    expanded: HashMap<(u64, Color), Range<usize>>,
    edges: Vec<Edge>,
    /// The hashes of the line from the root.
    path: Vec<u64>,
    /// Positions that the game has had twice.
    drawn: Vec<u64>,
    positions: u64,
    turn_ends_at: u64,
}

impl ProofNumberSearch {
    /// Looks for a mate by either side, and says whether it has put one into the table.
    pub fn take_turn(&mut self, thread: &mut SearchThread<'_>) -> bool {
        let (root, expected) = (thread.task.root, thread.root_moves[0].line.value);
        if thread.nodes < LEAST_NODES || value::is_decisive(expected) {
            return false;
        }
        if self.positions == 0 {
            self.drawn = thread.task.keys.seen_twice(&root);
        }
        let budget = (thread.nodes / NODES_PER_PROOF_NUMBER).min(u64::from(NEVER)) as u32;
        let favourite = if expected > 0 { root.side_to_move() } else { !root.side_to_move() };
        // All turns together stay under a quarter of the nodes. The underdog goes first, with half of what is left.
        let most_positions = thread.nodes * POSITIONS_PER_NODE / 4;
        for (attacker, ends_at) in
            [(!favourite, self.positions.midpoint(most_positions)), (favourite, most_positions)]
        {
            self.path.clear();
            self.turn_ends_at = ends_at;
            let attacks = attacker == root.side_to_move();
            let limits = if attacks {
                Numbers { win: budget, lose: NEVER }
            } else {
                Numbers { win: NEVER, lose: budget }
            };
            let Ok(numbers) = self.search(thread, &root, attacker, limits) else { continue };
            if (if attacks { numbers.win } else { numbers.lose }) == 0 {
                return self.store_proof(thread, &root, attacker, 0, &mut HashMap::new()).is_some();
            }
        }
        false
    }

    /// Works on a position until one of its numbers reaches its limit.
    fn search(
        &mut self,
        thread: &mut SearchThread<'_>,
        position: &Position,
        attacker: Color,
        limits: Numbers,
    ) -> Result<Numbers, OutOfNodes> {
        let edges = self.expand(thread, position, attacker);
        self.path.push(position.hash());
        loop {
            let (numbers, best, runner_up) = summarise(&self.edges[edges.clone()]);
            if numbers.win >= limits.win || numbers.lose >= limits.lose {
                self.path.pop();
                return Ok(numbers);
            }
            if thread.aborted || self.positions >= self.turn_ends_at || self.edges.len() >= MOST_EDGES {
                return Err(OutOfNodes);
            }
            self.count_position(thread);
            let Edge { mv, child } = self.edges[edges.start + best];
            let next = position.after(mv);
            self.edges[edges.start + best].child =
                if self.path.len() > MOST_PLIES || self.path.contains(&next.hash()) {
                    child.put_off(next.side_to_move() == attacker)
                } else {
                    let win = limits.lose - numbers.lose + child.win;
                    // The 1 + ε trick: staying a little past the runner-up saves going back and forth.
                    let lose = limits.win.min(runner_up.saturating_add(runner_up / 3 + 1));
                    self.search(thread, &next, attacker, Numbers { win, lose })?
                };
        }
    }

    /// The edges of a position, which are made on the first visit.
    fn expand(
        &mut self,
        thread: &mut SearchThread<'_>,
        position: &Position,
        attacker: Color,
    ) -> Range<usize> {
        let key = (position.hash(), attacker);
        if let Some(edges) = self.expanded.get(&key) {
            return edges.clone();
        }
        let start = self.edges.len();
        for mv in position.legal_moves() {
            self.count_position(thread);
            self.edges.push(Edge { mv, child: self.estimate(position, mv, attacker) });
        }
        self.expanded.insert(key, start..self.edges.len());
        start..self.edges.len()
    }

    /// The first numbers of the position after a move, from mobility (df-pn+).
    fn estimate(&self, position: &Position, mv: Move, attacker: Color) -> Numbers {
        let next = position.after(mv);
        let (attacks, king) = (next.side_to_move() == attacker, next.king(next.side_to_move()));
        let (mut moves, mut flights) = (0, 0);
        next.generate::<{ movegen::ALL }>(|mv| {
            moves += 1;
            flights += u32::from(mv.from() == king);
        });
        if moves == 0 && next.in_check() {
            return Numbers::LOST;
        }
        if moves == 0 || next.halfmove_clock() >= 100 || self.drawn.contains(&next.hash()) {
            return if attacks { Numbers::LOST } else { Numbers::WON };
        }
        // A little dearer with each ply, so that no line wanders on for nothing.
        let by_depth = |number: u32| number * (50 + self.path.len() as u32) / 50;
        if attacks {
            let lost = position.captured_role(mv).map_or(0, Role::value) as u32;
            Numbers { win: by_depth(32 + lost / 16), lose: 2 + 660 * moves / (330 + lost) }
        } else {
            let answers = moves + 2 * flights;
            Numbers { win: 20, lose: by_depth(answers * if next.in_check() { 20 } else { 24 }) }
        }
    }

    fn count_position(&mut self, thread: &mut SearchThread<'_>) {
        self.positions += 1;
        if self.positions.is_multiple_of(POSITIONS_PER_NODE) {
            thread.count_node();
        }
    }

    /// Stores the proof below a position as bounds, and returns its length in plies unless no line could hold it.
    fn store_proof(
        &self,
        thread: &SearchThread<'_>,
        position: &Position,
        attacker: Color,
        ply: usize,
        lengths: &mut HashMap<u64, usize>,
    ) -> Option<usize> {
        if let Some(&length) = lengths.get(&position.hash()) {
            return Some(length);
        }
        // Only checkmate is proven without being expanded.
        let Some(edges) = self.expanded.get(&(position.hash(), attacker)) else { return Some(0) };
        if ply >= MAX_PLY {
            return None;
        }
        let attacks = position.side_to_move() == attacker;
        let mut longest = (0, None);
        for edge in self.edges[edges.clone()].iter().filter(|edge| !attacks || edge.child.lose == 0) {
            let length =
                1 + self.store_proof(thread, &position.after(edge.mv), attacker, ply + 1, lengths)?;
            if length > longest.0 {
                longest = (length, Some(edge.mv));
            }
        }
        let (length, mv) = longest;
        let (value, bound) = if attacks {
            (value::mate_in(length), Bound::Lower)
        } else {
            (value::mated_in(length), Bound::Upper)
        };
        // Deep enough to last while the iterations climb back, but no deeper, so that shorter mates can replace it.
        let depth = (thread.iteration + 4).min(MAX_DEPTH) as i32;
        thread.store(position, 0, Entry { mv, value, bound: Some(bound), depth, ..Entry::UNKNOWN });
        lengths.insert(position.hash(), length);
        (length < MAX_PLY).then_some(length)
    }
}

/// A position's numbers, its most promising edge, and the `win` number that it would have without that edge.
fn summarise(edges: &[Edge]) -> (Numbers, usize, u32) {
    let (mut numbers, mut best, mut runner_up) = (Numbers::LOST, 0, NEVER);
    for (index, Edge { child, .. }) in edges.iter().enumerate() {
        if child.lose == 0 {
            return (Numbers::WON, index, NEVER);
        }
        // Transpositions are counted many times over, and such a sum must not pass for `NEVER`.
        numbers.lose = numbers.lose.saturating_add(child.win).min(NEVER - 1);
        runner_up = runner_up.min(child.lose.max(numbers.win));
        if child.lose < numbers.win {
            (numbers.win, best) = (child.lose, index);
        }
    }
    (numbers, best, runner_up)
}
