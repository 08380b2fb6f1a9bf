//! The threads that search. Their number and their queues are bounded.
//!
//! Moves and judgements have separate threads, so a reaction or a review never delays a move.

mod worker;

use std::cell::Cell;
use std::io;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use crossbeam::channel::{self, Sender};

use self::worker::Worker;
use super::record::GameId;
use super::system;
use crate::chess::{Game, Move};
use crate::review::Judgement;
use crate::search::{Control, STACK_SIZE};

const QUEUE_LENGTH: usize = 64;
/// With less, searches hold up the moves of people; with more, a busy machine starves the computer.
const NICENESS: i32 = 10;

struct Lane {
    name: &'static str,
    threads: usize,
}

const MOVING: Lane = Lane { name: "play-move", threads: 4 };
const JUDGING: Lane = Lane { name: "play-judge", threads: 2 };

pub enum Task {
    Reply {
        level: u8,
        deadline: Option<Deadline>,
    },
    Hint,
    /// Judges the move with this index.
    Judge {
        index: usize,
    },
}

/// The computer's clock, as a moment rather than a span: it runs on while a job waits.
pub struct Deadline {
    pub flag: Instant,
    pub increment: Duration,
}

pub enum Thought {
    Move(Move),
    Verdict { index: usize, verdict: Box<Judgement> },
    Nothing,
}

/// The result of a job.
pub struct Done {
    pub game: GameId,
    pub serial: u64,
    pub thought: Thought,
    pub at: Instant,
}

/// The claim to a job's result. Dropping it calls the job off.
pub struct Ticket {
    serial: u64,
    control: Control,
}

impl Ticket {
    pub fn serial(&self) -> u64 {
        self.serial
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.control.stop();
    }
}

struct Job {
    id: GameId,
    serial: u64,
    game: Game,
    task: Task,
    control: Control,
}

type Deliver = Arc<dyn Fn(Done) + Send + Sync>;

/// Its threads end when it is dropped.
pub struct Pool {
    moving: Sender<Job>,
    judging: Sender<Job>,
    last_serial: Cell<u64>,
}

impl Pool {
    pub fn start(deliver: impl Fn(Done) + Send + Sync + 'static) -> io::Result<Self> {
        let deliver: Deliver = Arc::new(deliver);
        Ok(Self {
            moving: MOVING.start(&deliver)?,
            judging: JUDGING.start(&deliver)?,
            last_serial: Cell::new(0),
        })
    }

    /// Queues a job, unless the queue is full.
    pub fn submit(&self, id: GameId, game: Game, task: Task) -> Option<Ticket> {
        self.last_serial.update(|serial| serial + 1);
        let ticket = Ticket { serial: self.last_serial.get(), control: Control::new() };
        let lane = if matches!(task, Task::Judge { .. }) { &self.judging } else { &self.moving };
        let job = Job { id, serial: ticket.serial, game, task, control: ticket.control.clone() };
        lane.try_send(job).is_ok().then_some(ticket)
    }
}

impl Lane {
    fn start(&self, deliver: &Deliver) -> io::Result<Sender<Job>> {
        let (queue, jobs) = channel::bounded::<Job>(QUEUE_LENGTH);
        for _ in 0..self.threads {
            let (jobs, deliver) = (jobs.clone(), Arc::clone(deliver));
            thread::Builder::new().name(self.name.into()).stack_size(STACK_SIZE).spawn(move || {
                system::lower_thread_priority(NICENESS);
                let mut worker = Worker::default();
                for Job { id, serial, game, task, control } in
                    jobs.iter().filter(|job| !job.control.is_stopped())
                {
                    let thought = worker.perform(id, game, task, &control).unwrap_or(Thought::Nothing);
                    deliver(Done { game: id, serial, thought, at: Instant::now() });
                }
            })?;
        }
        Ok(queue)
    }
}
