//! The engine and its position, working through the queued commands in order.

use std::sync::Arc;
use std::time::Instant;

use super::inbox::Job;
use super::output::Output;
use super::schedule::Schedule;
use super::{extras, limits, position, replies};
use crate::chess::{Game, Position};
use crate::engine::Engine;
use crate::engine::strength::Strength;
use crate::notation::fen;
use crate::search::Control;
use crate::uci::wire::{Command, Go, Reply, Setup};

pub const NO_POSITION: &str = "no position is set, because the last position command was refused";

pub struct Session {
    engine: Engine,
    /// `None` from a refused `position` until the next good one.
    game: Option<Game>,
    /// The last `position` command.
    setup: Option<Setup>,
    debug: bool,
    output: Arc<Output>,
    schedule: Arc<Schedule>,
}

impl Session {
    pub fn new(output: Arc<Output>, schedule: Arc<Schedule>) -> Self {
        let mut engine = Engine::new();
        // The first touch of the table can take tens of milliseconds, which must not come off a clock.
        engine.new_game();
        Self { engine, game: Some(Game::new(Position::start())), setup: None, debug: false, output, schedule }
    }

    pub fn run(&mut self, job: Job) {
        match job {
            Job::Ready(ticket) => self.schedule.answer_ready(ticket),
            Job::Command(command) => self.obey(command),
            Job::Search(go, control) => {
                let answer = self.search(&go, &control);
                self.schedule.finish();
                self.output.line(answer);
            }
            Job::Extra(extra, control) => {
                self.schedule.start(false);
                let game = self.game.as_ref();
                if let Err(reason) = extras::run(&extra, &self.engine, game, &control, &self.output) {
                    self.output.message(reason);
                }
                self.schedule.finish();
            }
            Job::Refusal { reason, voids_position } => {
                self.game.take_if(|_| voids_position);
                self.output.message(reason);
            }
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Uci => replies::introduction().for_each(|reply| self.output.line(reply)),
            Command::Debug(on) => self.debug = on,
            Command::SetOption { name, value } => self.set_option(&name, &value.unwrap_or_default()),
            Command::NewGame => self.engine.new_game(),
            Command::Position(setup) => self.set_position(setup),
            // There is nothing to register, and the input thread deals with the others.
            Command::Register
            | Command::IsReady
            | Command::Go(_)
            | Command::Stop
            | Command::PonderHit
            | Command::Quit => {}
        }
    }

    fn set_option(&mut self, name: &str, value: &str) {
        let was_chess960 = self.engine.plays_chess960();
        match self.engine.set_option(name, value) {
            Ok(()) => self.trace(|| format!("set {name} to '{value}'")),
            Err(error) => self.output.message(error),
        }
        // The variant decides which castling rights of a FEN hold.
        if self.engine.plays_chess960() != was_chess960
            && self.game.is_some()
            && let Some(setup) = self.setup.take()
        {
            self.set_position(setup);
        }
    }

    fn set_position(&mut self, setup: Setup) {
        let game =
            position::read(&setup, self.engine.plays_chess960(), &mut |note| self.output.message(note));
        self.game =
            game.map_err(|reason| self.output.message(format_args!("position refused: {reason}"))).ok();
        self.game.iter().for_each(|game| self.trace(|| format!("position {}", fen::write(game.position()))));
        self.setup = Some(setup);
    }

    /// Searches, reports as it goes, and gives the `bestmove`.
    fn search(&mut self, go: &Go, control: &Control) -> Reply {
        let Some(game) = &self.game else {
            self.output.message(NO_POSITION);
            return Reply::BestMove { best: None, ponder: None };
        };
        let (mut limits, notes) = limits::read(go, game.position());
        notes.iter().for_each(|note| self.output.message(note));
        let unlimited = !limits::has_limit(&limits) && self.engine.strength() == Strength::Full;
        limits.infinite |= unlimited && !go.ponder && game.position().has_legal_move();
        self.schedule.start(unlimited || limits.infinite);

        let style = replies::Style::of(&self.engine);
        let started = Instant::now();
        let result =
            self.engine.search(game, &limits, control, &mut |report| self.output.line(style.info(report)));
        if result.lines.is_empty() {
            self.output.message("book move");
        }
        let (nodes, millis) = (result.nodes, started.elapsed().as_millis());
        self.trace(|| format!("searched {nodes} nodes in {millis} ms for '{go}'"));
        style.best_move(&result)
    }

    fn trace(&self, message: impl FnOnce() -> String) {
        if self.debug {
            self.output.message(message());
        }
    }
}
