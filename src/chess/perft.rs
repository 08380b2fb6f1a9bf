//! Perft: counts the move sequences of a given length, which checks the rules and measures their speed.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::bulk::bare_count;
use super::{Move, Position, zobrist};
use crate::cpu::{Isa, dispatch};

/// The deepest perft, far beyond any that ends. It bounds the recursion.
pub const MAX_DEPTH: u32 = 64;

/// The number of legal move sequences of `depth` plies, on one thread and with no table.
pub fn count(position: &Position, depth: u32) -> u64 {
    Perft::default().subtree(position, depth, &|| false).unwrap_or_default()
}

/// The memory for a perft table was not to be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is not enough memory for a table of {0} MB")]
pub struct OutOfMemory(pub usize);

/// A perft with threads and a table of counts, which stays good from one position to the next.
pub struct Perft {
    threads: usize,
    isa: Isa,
    /// Each slot has `key ^ count` and `count`, so a slot that two threads tore matches no key.
    table: Vec<[AtomicU64; 2]>,
}

impl Default for Perft {
    fn default() -> Self {
        Self { threads: 1, isa: Isa::active(), table: Vec::new() }
    }
}

type Cancelled<'a> = &'a (dyn Fn() -> bool + Sync);

impl Perft {
    /// `hash_mb` 0 means no table.
    ///
    /// # Errors
    /// When the table does not fit in memory.
    pub fn new(threads: usize, hash_mb: usize) -> Result<Self, OutOfMemory> {
        let slots = hash_mb.saturating_mul((1 << 20) / size_of::<[AtomicU64; 2]>());
        let mut table = Vec::new();
        table.try_reserve_exact(slots).map_err(|_| OutOfMemory(hash_mb))?;
        table.resize_with(slots, Default::default);
        Ok(Self { threads, table, ..Self::default() })
    }

    /// Uses this instruction set instead of the active one.
    #[must_use]
    pub fn with_isa(self, isa: Isa) -> Self {
        Self { isa, ..self }
    }

    /// The count to `depth`, telling `on_move` each first move's share as soon as it is known. `None`
    /// if `cancelled`, which is asked every few milliseconds, said so.
    pub fn divide(
        &self,
        position: &Position,
        depth: u32,
        cancelled: Cancelled<'_>,
        mut on_move: impl FnMut(Move, u64),
    ) -> Option<u64> {
        let Some(depth) = depth.checked_sub(1) else { return Some(1) };
        let moves = position.legal_moves();
        let next = AtomicUsize::new(0);
        let count_next = || {
            let &mv = moves.get(next.fetch_add(1, Relaxed))?;
            Some((mv, self.subtree(&position.after(mv), depth, cancelled)))
        };
        let mut total = Some(0);
        let mut record = |(mv, share): (Move, Option<u64>)| {
            total = total.zip(share.inspect(|&share| on_move(mv, share))).map(|(total, share)| total + share);
        };
        std::thread::scope(|scope| {
            let (sender, shares) = crossbeam::channel::unbounded();
            for _ in 1..self.threads.min(moves.len()) {
                let sender = sender.clone();
                let help = move || std::iter::from_fn(count_next).try_for_each(|share| sender.send(share));
                // If the system has no thread to spare, the others do its part.
                let _ = std::thread::Builder::new().spawn_scoped(scope, help);
            }
            drop(sender);
            for own in std::iter::from_fn(count_next) {
                shares.try_iter().chain([own]).for_each(&mut record);
            }
            shares.iter().for_each(&mut record);
        });
        total
    }

    /// The top of the tree, where the table and cancelling pay.
    fn subtree(&self, position: &Position, depth: u32, cancelled: Cancelled<'_>) -> Option<u64> {
        let bare_depth = if self.table.is_empty() { 3 } else { 1 };
        if depth <= bare_depth {
            return Some(dispatch!(self.isa, |cpu| bare_count(cpu, &position.board, depth)));
        }
        if depth >= 4 && cancelled() {
            return None;
        }
        let key = position.hash() ^ zobrist::mix(!u64::from(depth));
        let slot = self.table.get(((u128::from(key) * self.table.len() as u128) >> 64) as usize);
        if let Some([check, count]) = slot.map(|slot| slot.each_ref().map(|word| word.load(Relaxed)))
            && check ^ count == key
        {
            return Some(count);
        }
        let count = if depth == 2 {
            dispatch!(self.isa, |cpu| bare_count(cpu, &position.board, depth))
        } else {
            let children = position.legal_moves().into_iter().map(|mv| position.after(mv));
            children.map(|child| self.subtree(&child, depth - 1, cancelled)).sum::<Option<u64>>()?
        };
        if let Some([check, stored]) = slot {
            check.store(key ^ count, Relaxed);
            stored.store(count, Relaxed);
        }
        Some(count)
    }
}
