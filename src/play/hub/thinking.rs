//! Which searches a table needs, and what becomes of their results.
//!
//! A table has at most one search and one judgement in the pool, so no game can crowd out the others.

use std::time::{Duration, Instant};

use super::dispatch::Asker;
use super::table::Table;
use super::{Hub, Outcome};
use crate::chess::Move;
use crate::play::pool::{Deadline, Done, Pool, Task, Thought, Ticket};
use crate::play::protocol::{Code, Message, MoveView, VerdictView};
use crate::play::record::GameId;
use crate::review::Judgement;

/// An answer that comes at once lands before the player's own piece has.
const PAUSE_BEFORE_REPLY: Duration = Duration::from_millis(300);
/// With less time than this, the computer does not pause.
const HURRY: Duration = Duration::from_secs(15);
const RETRY: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Thinking {
    /// For the computer's move on its turn, and for a hint on the player's.
    search: Option<Ticket>,
    search_after: Option<Instant>,
    judgement: Option<Ticket>,
    judge_after: Option<Instant>,
}

impl Thinking {
    pub fn stop_searching(&mut self) {
        (self.search, self.search_after) = (None, None);
    }

    pub fn stop_judging(&mut self) {
        self.judgement = None;
    }
}

impl Table {
    /// Gives the pool the work that is due, and says when to look again.
    pub fn think(&mut self, id: GameId, pool: &Pool, now: Instant) -> Option<Instant> {
        self.start_reply(id, pool, now).into_iter().chain(self.start_judging(id, pool, now)).min()
    }

    fn start_reply(&mut self, id: GameId, pool: &Pool, now: Instant) -> Option<Instant> {
        let (record, turn) = (&self.record, self.record.turn());
        let level = record.level?;
        if !record.is_running() || !record.is_computer(turn) || self.thinking.search.is_some() {
            return None;
        }
        let in_a_hurry = self.time_left(turn, now).is_some_and(|left| left < HURRY);
        let due = *self.thinking.search_after.get_or_insert(if in_a_hurry {
            now
        } else {
            now + PAUSE_BEFORE_REPLY
        });
        if due > now {
            return Some(due);
        }
        let deadline = self.flag_falls_at().zip(record.pace);
        let deadline = deadline.map(|(flag, pace)| Deadline { flag, increment: pace.control().increment });
        self.thinking.search = pool.submit(id, record.game.clone(), Task::Reply { level, deadline });
        self.thinking.search_after = self.thinking.search.is_none().then_some(now + RETRY);
        self.thinking.search_after
    }

    fn start_judging(&mut self, id: GameId, pool: &Pool, now: Instant) -> Option<Instant> {
        let index = self.next_to_judge().filter(|_| self.thinking.judgement.is_none())?;
        if self.thinking.judge_after.is_none_or(|due| due <= now) {
            self.thinking.judgement = pool.submit(id, self.record.game.clone(), Task::Judge { index });
            self.thinking.judge_after = self.thinking.judgement.is_none().then_some(now + RETRY);
        }
        self.thinking.judge_after
    }

    /// A review goes from the first move on; reactions begin with the player's latest.
    fn next_to_judge(&self) -> Option<usize> {
        let record = &self.record;
        let is_unjudged = |&index: &usize| record.notes[index].verdict.is_none();
        if self.viewers.iter().any(|viewer| viewer.reviewing.is_some()) {
            return (0..record.plies()).find(is_unjudged);
        }
        let player = self.viewers.first().filter(|_| record.aids.reactions)?.color;
        record.moves_of(player).rev().find(is_unjudged)
    }
}

impl Hub {
    pub(super) fn hint(&mut self, asker: Asker) -> Outcome {
        let (id, table, color) = self.seat_of(asker)?;
        table.require_help_allowed()?;
        table.require_turn(color)?;
        if let Some(table) = self.tables.get_mut(&id).filter(|table| table.thinking.search.is_none()) {
            let ticket = self.pool.submit(id, table.record.game.clone(), Task::Hint);
            table.thinking.search =
                Some(ticket.ok_or_else(|| Code::Full.because("The computer is too busy for a hint."))?);
        }
        Ok(())
    }

    pub(super) fn take_thought(&mut self, Done { game, serial, thought, at }: Done) -> Outcome {
        self.now = self.now.max(at);
        self.ring_alarms()?;
        let Some(Table { thinking, .. }) = self.tables.get_mut(&game) else { return Ok(()) };
        let redeem = |slot: &mut Option<Ticket>| slot.take_if(|ticket| ticket.serial() == serial).is_some();
        // Without its ticket, a result is for a position that is gone.
        if !redeem(&mut thinking.search) && !redeem(&mut thinking.judgement) {
            return Ok(());
        }
        match thought {
            Thought::Move(mv) => self.take_move(game, mv),
            Thought::Verdict { index, verdict } => self.take_verdict(game, index, *verdict),
            Thought::Nothing => {
                (thinking.search_after, thinking.judge_after) =
                    (Some(self.now + RETRY), Some(self.now + RETRY));
                self.plan(game);
                Ok(())
            }
        }
    }

    fn take_move(&mut self, id: GameId, mv: Move) -> Outcome {
        let Some(table) = self.tables.get_mut(&id) else { return Ok(()) };
        if table.record.is_computer(table.record.turn()) {
            let played = table.play(mv, self.now);
            self.settle(id)?;
            return Ok(played?);
        }
        let hint = Message::Hint {
            ply: table.record.plies(),
            r#move: MoveView::new(table.record.game.position(), mv),
        };
        table.viewers.iter().for_each(|viewer| self.clients.send(viewer.client, &hint));
        Ok(())
    }

    fn take_verdict(&mut self, id: GameId, index: usize, verdict: Judgement) -> Outcome {
        let Some(table) = self.tables.get_mut(&id) else { return Ok(()) };
        self.touched.push(id);
        self.store.save_verdict(id, index, &verdict)?;
        table.record.notes[index].verdict = Some(verdict);
        if let Some(verdict) = VerdictView::new(&table.record, index) {
            let message = Message::Verdict { ply: index + 1, verdict };
            table.viewers.iter().for_each(|viewer| self.clients.send(viewer.client, &message));
        }
        if table.record.is_running() || table.next_to_judge().is_some() {
            self.plan(id);
        } else {
            // The last verdict makes the accuracies known.
            self.settle(id)?;
        }
        Ok(())
    }
}
