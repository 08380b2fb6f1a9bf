//! The input thread: acts on what cannot wait, and queues the rest for the session.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use crossbeam::channel::Sender;

use super::request::{Extra, Request};
use super::schedule::{Schedule, Work};
use crate::search::Control;
use crate::uci::wire::{Command, Go, Line};

/// Reading pauses while this many commands wait, so that an endless script needs bounded memory.
const MAX_QUEUED: usize = 50_000;

/// A piece of the session's work.
pub enum Job {
    /// An `isready`, by its ticket.
    Ready(u64),
    Search(Go, Control),
    Extra(Extra, Control),
    Command(Command),
    Refusal {
        reason: String,
        voids_position: bool,
    },
}

pub struct Inbox {
    jobs: Sender<Job>,
    schedule: Arc<Schedule>,
    on_quit: Sender<()>,
}

impl Inbox {
    pub fn new(jobs: Sender<Job>, schedule: Arc<Schedule>, on_quit: Sender<()>) -> Self {
        Self { jobs, schedule, on_quit }
    }

    /// Reads until `quit` or the end of input, and then closes the queue.
    pub fn read(self, input: impl Iterator<Item = Line>) {
        for request in input.filter_map(|line| Request::parse(&line)) {
            match request {
                Request::Uci(Command::Quit) => {
                    let _ = self.on_quit.send(());
                    break;
                }
                Request::Uci(Command::Stop) => self.schedule.stop_all(),
                Request::Uci(Command::PonderHit) => self.schedule.ponder_hit(),
                Request::Uci(Command::IsReady) => {
                    if let Some(ticket) = self.schedule.ask_ready() {
                        self.queue(Job::Ready(ticket));
                    }
                }
                Request::Uci(Command::Go(go)) => {
                    let control = self.schedule.announce(if go.ponder { Work::Ponder } else { Work::Search });
                    self.queue(Job::Search(go, control));
                }
                Request::Uci(command) => self.queue(Job::Command(command)),
                Request::Extra(extra) => self.queue(Job::Extra(extra, self.schedule.announce(Work::Task))),
                Request::Refused { reason, voids_position } => {
                    self.queue(Job::Refusal { reason, voids_position })
                }
            }
        }
        self.schedule.end_input();
    }

    fn queue(&self, job: Job) {
        // The session hangs up only when the process is about to end.
        let _ = self.jobs.send(job);
        while self.jobs.len() >= MAX_QUEUED {
            // A `stop` further down cannot be read now, so nothing may wait for one.
            self.schedule.stop_waiting();
            thread::sleep(Duration::from_millis(1));
        }
    }
}
