//! Which searches a game needs.
//!
//! A game has at most one search and one judgement among the jobs, so none can crowd out the others.

use std::sync::Arc;
use std::time::Duration;

use super::audience::Audience;
use super::pause;
use super::record::GameRecord;
use super::rules::{Allowed, GameState};
use crate::chess::Move;
use crate::engine::strength::Strength;
use crate::play::hub::Context;
use crate::play::jobs::{JobResult, Lane, Ticket};
use crate::play::model::{Code, Moment, Owner};
use crate::play::pip;
use crate::review::Judgement;
use crate::search::{ClockLimit, Limits};

/// Kept back from the computer's clock, for a thread that is woken late.
const CLOCK_RESERVE: Duration = Duration::from_millis(150);
/// After a job found its lane full, or came back empty.
const RETRY: Duration = Duration::from_millis(500);
const HINT_NODES: u64 = 300_000;

/// What a job has found.
pub enum Finding {
    /// The computer's move on its turn, and a hint on the player's.
    Move(Move),
    /// Of the move with this index.
    Judgement(usize, Box<Judgement>),
}

/// The place of one job.
#[derive(Default)]
struct Slot {
    ticket: Option<Ticket<Option<Finding>>>,
    not_before: Option<Moment>,
}

impl Slot {
    /// Submits a job, unless it has one or it is too soon. Says when to try again.
    fn fill(
        &mut self,
        now: Moment,
        submit: impl FnOnce() -> Option<Ticket<Option<Finding>>>,
    ) -> Option<Moment> {
        if self.ticket.is_none() && self.not_before.is_none_or(|due| due <= now) {
            self.ticket = submit();
            self.not_before = Some(now + RETRY);
        }
        self.not_before.filter(|_| self.ticket.is_none())
    }

    fn claim(&mut self, result: &mut JobResult, now: Moment) -> Option<Finding> {
        let finding = self.ticket.as_ref()?.claim(result)?;
        *self = Self { ticket: None, not_before: finding.is_none().then_some(now + RETRY) };
        finding
    }
}

#[derive(Default)]
pub struct Thinking {
    search: Slot,
    judgement: Slot,
}

impl Thinking {
    pub fn stop_searching(&mut self) {
        self.search = Slot::default();
    }

    pub fn stop_judging(&mut self) {
        self.judgement = Slot::default();
    }

    /// `None` when the result is for a position that is gone.
    pub fn claim(&mut self, mut result: JobResult, now: Moment) -> Option<Finding> {
        self.search.claim(&mut result, now).or_else(|| self.judgement.claim(&mut result, now))
    }

    /// Has the computer think if it is its turn. Says when to look again.
    pub fn reply(&mut self, cx: &mut Context, owner: Owner, state: &GameState) -> Option<Moment> {
        let (record, now) = (&state.record, cx.now);
        let strength = record.seat(record.turn()).strength().filter(|_| record.is_running())?;
        if state.before_pip().is_some_and(|table| table.is_held()) {
            return None;
        }
        let time_left = state.time_left(record.turn(), now);
        self.search.not_before.get_or_insert_with(|| match strength {
            Strength::PeopleElo(_) => now + pause::believable(&record.game, time_left, &mut rand::rng()),
            _ => now + pause::brief(time_left),
        });
        if record.has_pip() {
            return self.search.fill(now, || {
                let game = record.game.clone();
                cx.jobs.submit(Lane::Moving, owner, move |_, send| {
                    send(pip::choose(&game, &mut rand::rng()).map(Finding::Move));
                })
            });
        }
        self.search.fill(now, || {
            let (game, setting, clock) = (record.game.clone(), record.clock_setting, Arc::clone(&cx.clock));
            cx.jobs.submit(Lane::Moving, owner, move |worker, send| {
                // The computer's clock has run on while the job waited.
                let limit = time_left.zip(setting).map(|(left, setting)| ClockLimit {
                    remaining: (now + left) - (clock.now() + CLOCK_RESERVE),
                    increment: setting.control().increment,
                    moves_to_go: None,
                });
                let limits = Limits { clock: limit, ..Limits::default() };
                send(worker.search(&game, strength, &limits).map(Finding::Move));
            })
        })
    }

    pub fn hint(&mut self, cx: &mut Context, owner: Owner, record: &GameRecord) -> Allowed {
        if self.search.ticket.is_none() {
            let (game, limits) =
                (record.game.clone(), Limits { nodes: Some(HINT_NODES), ..Limits::default() });
            let ticket = cx.jobs.submit(Lane::Moving, owner, move |worker, send| {
                send(worker.search(&game, Strength::Full, &limits).map(Finding::Move));
            });
            self.search.ticket =
                Some(ticket.ok_or_else(|| Code::Full.because("The computer is too busy for a hint."))?);
        }
        Ok(())
    }

    /// Has the move with an index judged. Says when to look again.
    pub fn judge(
        &mut self,
        cx: &mut Context,
        owner: Owner,
        record: &GameRecord,
        index: usize,
    ) -> Option<Moment> {
        self.judgement.fill(cx.now, || {
            let (game, played) = (record.game_after(index), record.game.moves()[index]);
            cx.jobs.submit(Lane::Judging, owner, move |worker, send| {
                send(
                    worker.judge(&game, played).map(|judgement| Finding::Judgement(index, judgement.into())),
                );
            })
        })
    }
}

/// A review goes from the first move on; reactions begin with the player's latest.
pub fn next_to_judge(record: &GameRecord, audience: &Audience) -> Option<usize> {
    let is_unjudged = |&index: &usize| record.notes[index].judgement.is_none();
    if audience.is_reviewing() {
        return (0..record.plies()).find(is_unjudged);
    }
    let player = audience.viewers.first().filter(|_| record.aids.reactions)?.color;
    record.moves_of(player).rfind(is_unjudged)
}
