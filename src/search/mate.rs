//! The mate search of `go mate N`, which prunes nothing: it finds the shortest mate, or proves there is none.
//!
//! It takes turns with the iterations of the ordinary search, which finds most long mates far sooner.

use super::report::Bound;
use super::root::{self, Line};
use super::thread::SearchThread;
use super::value::{self, MAX_PLY};
use crate::chess::{Move, MoveList, Position, dead, zobrist};

/// The longest mate that fits in a line.
const MAX_MOVES: usize = MAX_PLY / 2;
/// The fewest nodes in a turn, so that a short mate need not wait for the iterations to grow.
const LEAST_TURN: u64 = 20_000;
const TABLE_SLOTS: usize = 1 << 19;

/// How a turn of the mate search ended.
pub enum Proof {
    Mate(Line),
    NoMate,
    Unfinished,
}

/// A turn has had its share, or the search must end. Most of the work is kept for the next turn.
pub struct OutOfNodes;

/// What is known of the shortest mate from a position.
#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
struct Slot {
    /// The whole key, as a false match would make a false proof.
    key: u64,
    /// It takes more moves than this.
    more_than: u8,
    /// It takes at most this many; 0 if no mate is known.
    at_most: u8,
}

pub struct MateSearch {
    /// The length of mate to look for next. All shorter ones are ruled out.
    moves: usize,
    most_moves: usize,
    root_moves: Vec<Move>,
    /// Positions that the game has had twice. Other repetitions do not matter: a shortest mate has none.
    drawn: Vec<u64>,
    table: Vec<Slot>,
    /// The last defence that held, by the number of moves left.
    killers: [Option<Move>; MAX_MOVES],
    nodes: u64,
    turn_ends_at: u64,
}

impl MateSearch {
    pub fn new(thread: &SearchThread<'_>, most_moves: u32) -> Self {
        let task = thread.task;
        Self {
            moves: 1,
            most_moves: (most_moves as usize).min(MAX_MOVES),
            // Not the task's candidates: tablebases rank by progress, and may have dropped the quickest mate.
            root_moves: root::allowed_moves(&task.root, &task.limits.search_moves),
            drawn: task.keys.seen_twice(&task.root),
            table: bytemuck::zeroed_vec(TABLE_SLOTS),
            killers: [None; MAX_MOVES],
            nodes: 0,
            turn_ends_at: 0,
        }
    }

    /// Searches until it has had as many nodes as the ordinary search, or `to_the_end`.
    pub fn take_turn(&mut self, thread: &mut SearchThread<'_>, to_the_end: bool) -> Proof {
        let fair_share = (thread.nodes - self.nodes).max(self.nodes + LEAST_TURN);
        self.turn_ends_at = if to_the_end { u64::MAX } else { fair_share };
        while self.moves <= self.most_moves {
            match self.mating_line(thread) {
                Ok(Some(moves)) => {
                    let (value, seldepth) = (value::mate_in(moves.len()), moves.len() as u32);
                    let depth = thread.deepest_iteration.max(seldepth);
                    return Proof::Mate(Line { moves, value, bound: Bound::Exact, depth, seldepth });
                }
                Ok(None) => self.moves += 1,
                Err(OutOfNodes) => return Proof::Unfinished,
            }
        }
        Proof::NoMate
    }

    /// A mate in exactly `self.moves`, against the longest defence.
    fn mating_line(&mut self, thread: &mut SearchThread<'_>) -> Result<Option<Vec<Move>>, OutOfNodes> {
        let (mut position, mut choices) = (thread.task.root, self.root_moves.clone());
        let mut line = Vec::new();
        for moves in (1..=self.moves).rev() {
            let Some(attack) = self.mating_move(thread, &position, &choices, moves)? else { return Ok(None) };
            line.push(attack);
            position = position.after(attack);
            // No mate is shorter, so some reply must survive for all but the last of the moves that are left.
            for reply in position.legal_moves() {
                if !self.can_mate(thread, &position.after(reply), moves - 2)? {
                    line.push(reply);
                    position = position.after(reply);
                    break;
                }
            }
            choices = position.legal_moves().to_vec();
        }
        Ok(Some(line))
    }

    /// Whether the side to move can force mate within `moves`.
    fn can_mate(
        &mut self,
        thread: &mut SearchThread<'_>,
        position: &Position,
        moves: usize,
    ) -> Result<bool, OutOfNodes> {
        if moves == 0 || self.is_draw(position) {
            return Ok(false);
        }
        let key = key(position, moves);
        let index = key as usize % TABLE_SLOTS;
        let mut slot = self.table[index];
        if slot.key != key {
            slot = Slot { key, ..Slot::default() };
        }
        if moves <= slot.more_than.into() {
            return Ok(false);
        }
        if (1..=moves).contains(&slot.at_most.into()) {
            return Ok(true);
        }
        let mates = self.mating_move(thread, position, &position.legal_moves(), moves)?.is_some();
        *(if mates { &mut slot.at_most } else { &mut slot.more_than }) = moves as u8;
        self.table[index] = slot;
        Ok(mates)
    }

    /// One of `choices` that forces mate within `moves`. Checks go first, and on the last move nothing else can do.
    fn mating_move(
        &mut self,
        thread: &mut SearchThread<'_>,
        position: &Position,
        choices: &[Move],
        moves: usize,
    ) -> Result<Option<Move>, OutOfNodes> {
        let mut others = MoveList::new();
        for &mv in choices {
            let next = self.play(thread, position, mv)?;
            if !next.in_check() {
                others.push(mv);
            } else if self.is_lost(thread, &next, moves - 1)? {
                return Ok(Some(mv));
            }
        }
        if moves > 1 {
            for mv in others {
                if self.is_lost(thread, &position.after(mv), moves - 1)? {
                    return Ok(Some(mv));
                }
            }
        }
        Ok(None)
    }

    /// Whether the side to move is mated, or will be within `moves` of the opponent's.
    fn is_lost(
        &mut self,
        thread: &mut SearchThread<'_>,
        position: &Position,
        moves: usize,
    ) -> Result<bool, OutOfNodes> {
        if moves == 0 || self.is_draw(position) {
            return Ok(position.is_checkmate());
        }
        let mut replies = position.legal_moves();
        if replies.is_empty() {
            return Ok(position.in_check());
        }
        replies.sort_by_key(|&reply| (Some(reply) != self.killers[moves], !reply.is_noisy()));
        for reply in replies {
            let next = self.play(thread, position, reply)?;
            if !self.can_mate(thread, &next, moves)? {
                self.killers[moves] = Some(reply);
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn play(
        &mut self,
        thread: &mut SearchThread<'_>,
        position: &Position,
        mv: Move,
    ) -> Result<Position, OutOfNodes> {
        if thread.aborted || self.nodes >= self.turn_ends_at {
            return Err(OutOfNodes);
        }
        self.nodes += 1;
        thread.count_node();
        Ok(position.after(mv))
    }

    fn is_draw(&self, position: &Position) -> bool {
        position.halfmove_clock() >= 100 || dead::is_dead(position) || self.drawn.contains(&position.hash())
    }
}

/// The halfmove clock is part of the key wherever the fifty-move rule could cut a mate in `moves` short.
fn key(position: &Position, moves: usize) -> u64 {
    let clock = u64::from(position.halfmove_clock());
    position.hash() ^ if clock + 2 * moves as u64 >= 100 { zobrist::mix(clock + 1) } else { 0 }
}
