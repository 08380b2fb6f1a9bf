//! The engine and its position, working through the queued commands in order.

use std::sync::Arc;
use std::time::Instant;

use super::inbox::Job;
use super::output::Output;
use super::schedule::Schedule;
use super::{extras, limits, replies};
use crate::chess::{Game, Position};
use crate::engine::Engine;
use crate::engine::strength::Strength;
use crate::notation::{fen, lan};
use crate::search::Control;
use crate::uci::wire::{Command, Go, Reply, Setup, excerpt};

const MAX_PLIES: usize = 100_000;

pub const NO_POSITION: &str = "no position is set, because the last position command was refused";

pub struct Session {
    engine: Engine,
    /// `None` from a refused `position` until the next good one.
    game: Option<Game>,
    debug: bool,
    output: Arc<Output>,
    schedule: Arc<Schedule>,
}

impl Session {
    pub fn new(output: Arc<Output>, schedule: Arc<Schedule>) -> Self {
        let mut engine = Engine::new();
        // The first touch of the table can take tens of milliseconds, which must not come off a clock.
        engine.new_game();
        Self { engine, game: Some(Game::new(Position::start())), debug: false, output, schedule }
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
                let position = self.game.as_ref().map(Game::position);
                if let Err(reason) = extras::run(&extra, &self.engine, position, &control, &self.output) {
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
            Command::Position(setup) => {
                self.game = self.replay(&setup).map_err(|reason| self.output.message(reason)).ok();
                self.game
                    .iter()
                    .for_each(|game| self.trace(|| format!("position {}", fen::write(game.position()))));
            }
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
        match self.engine.set_option(name, value) {
            Ok(()) => self.trace(|| format!("set {name} to '{value}'")),
            Err(error) => self.output.message(error),
        }
    }

    fn replay(&self, setup: &Setup) -> Result<Game, String> {
        if setup.moves().nth(MAX_PLIES).is_some() {
            return Err(format!("position refused: more than {MAX_PLIES} plies"));
        }
        let mut game = Game::new(setup.fen().map_or(Ok(Position::start()), |text| self.read_fen(text))?);
        for (ply, text) in (1..).zip(setup.moves()) {
            let played = lan::parse(game.position(), text).is_ok_and(|mv| game.play(mv).is_ok());
            if !played {
                let (text, fen) = (excerpt(text), fen::write(game.position()));
                return Err(format!("position refused: illegal move '{text}' at ply {ply}, in {fen}"));
            }
        }
        Ok(game)
    }

    fn read_fen(&self, text: &str) -> Result<Position, String> {
        let (position, notes) =
            fen::parse_with_notes(text).map_err(|error| format!("position refused: {error}"))?;
        notes.iter().for_each(|note| self.output.message(note));
        Ok(position)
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
