//! One search thread: its state, its stack of frames, and making and unmaking moves.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::correction::Corrections;
use super::history::{Context, Contexts, MoveHistory, Quiet};
use super::repetition::KeyHistory;
use super::root::{Line, RootMove};
use super::table::{Entry, Table};
use super::task::Task;
use super::value::{self, DRAW, MAX_PLY, Value};
use crate::chess::{Move, Position, dead, zobrist};
use crate::cpu::{Isa, dispatch};
use crate::eval::{Evaluator, Kernels, MAX_EVAL, Network, bare_king};
use crate::memory::LargeSlice;

/// Nodes between looks at the clock and the stop signal: well under a millisecond.
const POLL_INTERVAL: u64 = 512;
/// The main thread's first iteration may use this many nodes whatever the limits say. That nearly always ends it.
const GRACE_NODES: u64 = 2048;
/// Frames wrap round, and the spare ones stand for the plies before the root.
const FRAMES: usize = 2 * MAX_PLY;

#[derive(Zeroable)]
struct Histories {
    history: MoveHistory,
    corrections: Corrections,
}

/// What a thread keeps from one search to the next.
pub struct ThreadData {
    histories: LargeSlice<Histories>,
    evaluator: Evaluator,
    variations: Vec<ArrayVec<Move, MAX_PLY>>,
    /// The score of the last search, to tell whether this one is going worse.
    pub last_value: Option<Value>,
}

impl ThreadData {
    /// Roughly what one takes.
    pub const BYTES: usize = size_of::<Histories>() + (2 << 20);

    pub fn new(network: &Arc<Network>) -> Self {
        Self {
            histories: LargeSlice::zeroed(1),
            evaluator: Evaluator::new(Arc::clone(network), MAX_PLY),
            variations: vec![ArrayVec::new(); MAX_PLY + 1],
            last_value: None,
        }
    }

    /// Forgets earlier searches, and prepares for `network` so that the next need not.
    pub fn clear(&mut self, network: &Arc<Network>) {
        if !Arc::ptr_eq(self.evaluator.network(), network) {
            self.evaluator = Evaluator::new(Arc::clone(network), MAX_PLY);
        }
        bytemuck::fill_zeroes(&mut self.histories);
        self.last_value = None;
    }
}

/// One ply of the search stack: what a node records for the nodes above and below it.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The corrected evaluation; none in check.
    pub eval: Option<Value>,
    /// The move being searched; none for a null move.
    pub mv: Option<Move>,
    pub context: Context,
    /// That move, if it is quiet and the node is not in quiescence.
    pub quiet: Option<Quiet>,
    /// Its place in the order, from 1.
    pub move_number: i32,
    /// The plies by which its search is reduced.
    pub reduction: i32,
    pub tt_pv: bool,
    pub killer: Option<Move>,
    /// How many nodes at this ply have failed high since their grandparent began.
    pub cutoffs: i32,
    /// How many plies back a position could be the same as this one.
    reach: usize,
}

impl Frame {
    const BLANK: Self = Self {
        eval: None,
        mv: None,
        context: Context::NONE,
        quiet: None,
        move_number: 0,
        reduction: 0,
        tt_pv: false,
        killer: None,
        cutoffs: 0,
        reach: 0,
    };
}

pub struct SearchThread<'a> {
    pub task: &'a Task,
    pub table: &'a Table,
    pub history: &'a mut MoveHistory,
    pub corrections: &'a mut Corrections,
    evaluator: &'a mut Evaluator,
    /// For each ply, the best line found from there.
    pub variations: &'a mut [ArrayVec<Move, MAX_PLY>],
    keys: KeyHistory,
    frames: [Frame; FRAMES],
    /// 0 for the main thread, which alone watches the limits.
    pub thread: usize,
    pub nodes: u64,
    pub tablebase_hits: u64,
    next_poll: u64,
    /// Once set, every value on the way back is meaningless, and must not be stored or learnt from.
    pub aborted: bool,
    /// The time is used up, but the search is pondering, so it goes on until the ponder hit.
    pub overdue: bool,
    /// Best first.
    pub root_moves: Vec<RootMove>,
    /// The root moves that may lead the line being searched.
    pub open_moves: std::ops::Range<usize>,
    pub iteration: u32,
    /// The depth that is reported, which does not fall when the iterations start again.
    pub deepest_iteration: u32,
    pub seldepth: usize,
    /// During a null move's verification search, the first ply at which another may be tried.
    pub null_move_from_ply: usize,
}

impl<'a> SearchThread<'a> {
    pub fn new(task: &'a Task, data: &'a mut ThreadData, thread: usize) -> Self {
        data.evaluator.reset();
        // This also builds the root's accumulators, which a stored evaluation would leave unbuilt.
        let root_eval = dispatch!(Isa::active(), |cpu| data.evaluator.evaluate(cpu, &task.root));
        let Histories { history, corrections } = &mut data.histories[0];
        history.fade();
        let unsearched = |&mv| RootMove { mv, nodes: 0, line: Line::unsearched(vec![mv], root_eval) };
        let mut frames = [Frame::BLANK; FRAMES];
        frames[0].reach = task.keys.len();
        Self {
            task,
            table: &task.shared.table,
            history,
            corrections,
            evaluator: &mut data.evaluator,
            variations: &mut data.variations,
            keys: task.keys.clone(),
            frames,
            thread,
            nodes: 0,
            tablebase_hits: 0,
            next_poll: if thread == 0 { GRACE_NODES } else { 0 },
            aborted: false,
            overdue: false,
            root_moves: task.candidates.moves.iter().map(unsearched).collect(),
            open_moves: 0..0,
            iteration: 0,
            deepest_iteration: 0,
            seldepth: 0,
            null_move_from_ply: 0,
        }
    }

    #[inline(always)]
    pub fn frame(&mut self, ply: usize) -> &mut Frame {
        &mut self.frames[ply % FRAMES]
    }

    /// The frame `plies` before `ply`, which is blank before the root.
    #[inline(always)]
    pub fn earlier(&self, ply: usize, plies: usize) -> &Frame {
        &self.frames[ply.wrapping_sub(plies) % FRAMES]
    }

    #[inline(always)]
    pub fn contexts(&self, ply: usize) -> Contexts {
        let context = |plies| self.earlier(ply, plies).context;
        [context(1), context(2), context(4), context(6)]
    }

    #[inline(always)]
    pub fn last_two_moves(&self, ply: usize) -> [Context; 2] {
        [self.earlier(ply, 2).context, self.earlier(ply, 1).context]
    }

    /// Starts to fetch the table's entry for a move that may soon be searched. Memory takes longer to answer
    /// than a move takes to play, so callers ask as soon as they can guess the move.
    #[inline(always)]
    pub fn prefetch_after(&self, position: &Position, mv: Option<Move>) {
        if let Some(mv) = mv {
            let (hash, halfmove_clock) = position.likely_hash_and_clock_after(mv);
            self.table.prefetch(staged_key(hash, halfmove_clock));
        }
    }

    /// Steps into a move. `next` must be a copy of the position at `ply`, and becomes the one after the move.
    #[inline(always)]
    pub fn enter(&mut self, next: &mut Position, ply: usize, mv: Move, quiet: Option<Quiet>) {
        self.keys.push(next);
        let change = next.play(mv);
        self.evaluator.push(&change);

        let frame = self.frame(ply);
        (frame.mv, frame.context, frame.quiet) = (Some(mv), Context::new(change.lifted.0, mv), quiet);
        let reach = (frame.reach + 1).min(next.halfmove_clock() as usize);
        self.frame(ply + 1).reach = reach;
        self.corrections.prefetch(next, self.last_two_moves(ply + 1));
        self.count_node();
    }

    #[inline(always)]
    pub fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    #[inline(always)]
    pub fn leave(&mut self) {
        self.evaluator.pop();
        self.keys.pop();
    }

    /// Passes the turn. No piece moves and no repetition reaches across it, so there is nothing to undo.
    #[inline(always)]
    pub fn pass(&mut self, next: &mut Position, ply: usize) {
        next.pass();
        self.table.prefetch(tt_key(next));
        let frame = self.frame(ply);
        (frame.mv, frame.context, frame.quiet) = (None, Context::NONE, None);
        self.frame(ply + 1).reach = 0;
    }

    /// Shows the other threads our counts, and looks whether the search must end.
    #[cold]
    pub fn poll(&mut self) {
        self.publish_counts();
        let task = self.task;
        self.aborted |= if self.thread == 0 {
            task.control.is_stopped() || task.is_exhausted() || self.overdue && !task.control.is_pondering()
        } else {
            task.finished.load(Relaxed)
        };
        let node_limit = task.limits.nodes.filter(|&limit| limit > self.nodes).unwrap_or(u64::MAX);
        self.next_poll = node_limit.min(self.nodes + POLL_INTERVAL);
    }

    pub fn publish_counts(&self) {
        let counts = &self.task.counts[self.thread];
        counts.nodes.store(self.nodes, Relaxed);
        counts.tablebase_hits.store(self.tablebase_hits, Relaxed);
    }

    /// Whether the rules draw the game here. Stalemate is left to whoever lists the moves.
    #[inline(always)]
    pub fn is_draw(&self, position: &Position, ply: usize) -> bool {
        position.halfmove_clock() >= 100 && !position.is_checkmate()
            || self.keys.repeats(position.hash(), ply, self.earlier(ply, 0).reach)
            || position.is_insufficient_material()
            // Pawns lock only with a capture, a pawn move or the answer to one, unless they were at the root.
            || (position.halfmove_clock() <= 1 || ply == 1) && dead::is_locked(position)
    }

    #[inline(always)]
    pub fn can_repeat(&self, position: &Position, ply: usize) -> bool {
        self.keys.can_repeat(position, ply, self.earlier(ply, 0).reach)
    }

    /// What the table knows, with a win counted from the root. Its move is not yet checked.
    #[inline(always)]
    pub fn probe(&self, position: &Position, ply: usize) -> Entry {
        self.table.probe(tt_key(position)).map_or(Entry::UNKNOWN, |entry| Entry {
            value: value::from_table(entry.value, ply, position.halfmove_clock()),
            ..entry
        })
    }

    #[inline(always)]
    pub fn store(&self, position: &Position, ply: usize, entry: Entry) {
        self.table.store(tt_key(position), &Entry { value: value::to_table(entry.value, ply), ..entry });
    }

    /// The static evaluation as the TT keeps it: uncorrected, and so the same by any path.
    #[inline(always)]
    pub fn raw_eval(&mut self, cpu: impl Kernels, position: &Position, stored: Option<Value>) -> Value {
        match stored {
            Some(eval) => eval,
            None => self.evaluator.evaluate(cpu, position),
        }
    }

    /// The evaluation as the search uses it, and the part of it that is the learnt correction.
    #[inline(always)]
    pub fn corrected_eval(&self, position: &Position, ply: usize, raw: Value) -> (Value, Value) {
        // Corrections learnt from the won cases of an ending must not apply to those known to be drawn.
        if raw == DRAW && bare_king(position).is_some() {
            return (DRAW, 0);
        }
        // Fifty-move scaling: a lead fades as the count rises, but not so fast as to hide progress in a won ending.
        let faded = raw - raw.clamp(-1200, 1200) * position.halfmove_clock().min(100) as Value / 240;
        let correction = self.corrections.get(position, self.last_two_moves(ply));
        let noise = self.task.noise.map_or(0, |noise| {
            (zobrist::mix(position.hash() ^ noise.seed) % (2 * noise.amplitude as u64 + 1)) as Value
                - noise.amplitude
        });
        ((faded + correction + noise).clamp(-MAX_EVAL, MAX_EVAL), correction)
    }

    /// Makes `mv`, followed by the best line after it, the best line from `ply`.
    #[inline(always)]
    pub fn extend_variation(&mut self, ply: usize, mv: Move) {
        if let [line, sequel, ..] = &mut self.variations[ply..] {
            line.clear();
            line.push(mv);
            line.extend(sequel.iter().copied());
        }
    }
}

/// Late in the fifty-move count a position's value depends on the count, so the table keeps those apart.
#[inline(always)]
fn staged_key(hash: u64, halfmove_clock: u32) -> u64 {
    let stage = halfmove_clock.saturating_sub(16) / 8;
    hash ^ u64::from(stage).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

#[inline(always)]
fn tt_key(position: &Position) -> u64 {
    staged_key(position.hash(), position.halfmove_clock())
}
