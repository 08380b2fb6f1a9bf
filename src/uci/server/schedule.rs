//! What the input thread and the session share: the work that `stop` reaches, and `isready`.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::output::Output;
use crate::search::Control;
use crate::uci::wire::Reply;

/// The kinds of work that can be stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Work {
    /// `go`
    Search,
    /// `go ponder`, until `ponderhit`.
    Ponder,
    /// `go perft`, `bench` or `genfens`.
    Task,
}

struct Entry {
    work: Work,
    control: Control,
    stopped: bool,
    started: bool,
    /// Only `stop` can end it. That depends on the level, so it is known once the search starts.
    unlimited: bool,
}

impl Entry {
    fn stop(&mut self) {
        self.stopped = true;
        self.control.stop();
    }

    fn is_thinking(&self) -> bool {
        self.started && !self.stopped && self.work != Work::Task
    }

    fn waits_for_input(&self) -> bool {
        self.unlimited || self.work == Work::Ponder
    }
}

#[derive(Default)]
struct State {
    /// Unfinished work in the order of the queue. Only the first can have started.
    entries: VecDeque<Entry>,
    ready_asked: u64,
    ready_answered: u64,
    input_ended: bool,
}

pub struct Schedule {
    state: Mutex<State>,
    output: Arc<Output>,
}

impl Schedule {
    pub fn new(output: Arc<Output>) -> Self {
        Self { state: Mutex::default(), output }
    }

    /// Notes work that is about to be queued, so that a `stop` right behind it finds it.
    pub fn announce(&self, work: Work) -> Control {
        let control = if work == Work::Ponder { Control::pondering() } else { Control::new() };
        let entry =
            Entry { work, control: control.clone(), stopped: false, started: false, unlimited: false };
        self.lock().entries.push_back(entry);
        control
    }

    /// The session begins the oldest announced work.
    pub fn start(&self, unlimited: bool) {
        let mut state = self.lock();
        let (input_ended, asked) = (state.input_ended, state.ready_asked);
        let Some(entry) = state.entries.front_mut() else { return };
        (entry.started, entry.unlimited) = (true, unlimited);
        if input_ended && entry.waits_for_input() {
            entry.stop();
        }
        // An `isready` queued behind this search must not wait for its end.
        if entry.is_thinking() {
            self.answer_up_to(&mut state, asked);
        }
    }

    /// Called before the answer is written, so that the GUI's next `isready` takes its turn in the queue.
    pub fn finish(&self) {
        self.lock().entries.pop_front();
    }

    pub fn stop_all(&self) {
        self.lock().entries.iter_mut().rev().take_while(|entry| !entry.stopped).for_each(Entry::stop);
    }

    pub fn stop_searches(&self) {
        self.lock().entries.iter_mut().filter(|entry| entry.work != Work::Task).for_each(Entry::stop);
    }

    /// Stops the running search if nothing but input could end it.
    pub fn stop_waiting(&self) {
        self.lock().entries.front_mut().filter(|entry| entry.waits_for_input()).map(Entry::stop);
    }

    pub fn end_input(&self) {
        self.lock().input_ended = true;
        self.stop_waiting();
    }

    pub fn ponder_hit(&self) {
        for entry in self.lock().entries.iter_mut().filter(|entry| entry.work == Work::Ponder) {
            entry.work = Work::Search;
            entry.control.ponder_hit();
        }
    }

    /// Answers `isready` at once during a search. Otherwise gives a ticket for [`Self::answer_ready`].
    pub fn ask_ready(&self) -> Option<u64> {
        let mut state = self.lock();
        state.ready_asked += 1;
        let ticket = state.ready_asked;
        if state.entries.front().is_some_and(Entry::is_thinking) {
            self.answer_up_to(&mut state, ticket);
            return None;
        }
        Some(ticket)
    }

    /// Answers a queued `isready`, unless the start of a search already did.
    pub fn answer_ready(&self, ticket: u64) {
        self.answer_up_to(&mut self.lock(), ticket);
    }

    fn answer_up_to(&self, state: &mut State, ticket: u64) {
        while state.ready_answered < ticket {
            state.ready_answered += 1;
            self.output.line(Reply::ReadyOk);
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
