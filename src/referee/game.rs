//! One game, from its opening to its ruling.

use std::time::{Duration, Instant};

use jiff::Timestamp;

use super::adjudication::Adjudicator;
use super::player::Player;
use super::{Ending, MoveLimits, Reason, Settings};
use crate::chess::dead::is_dead;
use crate::chess::{Clock, Color, Game, Move, Position};
use crate::notation::{excerpt, fen, lan};
use crate::uci::client::{Answer, Fault, GRACE};
use crate::uci::wire::{Go, Info, Setup};

/// What is known of a move that an engine made.
#[derive(Clone, Debug)]
pub struct Ply {
    /// The last exact score of the search's first line, and what came with it.
    pub info: Option<Box<Info>>,
    /// From writing `go` to reading `bestmove`.
    pub elapsed: Duration,
    /// What was then on the mover's clock.
    pub time_left: Option<Duration>,
}

/// A move as it is made.
#[derive(Clone, Debug)]
pub struct MoveReport {
    /// The position before it.
    pub position: Position,
    /// The move.
    pub mv: Move,
    /// Its score and time.
    pub ply: Ply,
}

/// A finished game.
pub(super) struct Played {
    /// All moves, the opening's first.
    pub game: Game,
    /// One for each move after the opening.
    pub plies: Vec<Ply>,
    pub ending: Ending,
    pub started: Timestamp,
    pub duration: Duration,
}

/// Why play stops.
enum Stop {
    Ended(Ending),
    Interrupted,
}

/// Runs a game. Its arrays are indexed by colour.
pub(super) struct Arbiter<'a> {
    settings: &'a Settings,
    players: &'a mut [Player; 2],
    limits: [MoveLimits; 2],
    clocks: [Option<Clock>; 2],
    game: Game,
    /// The game as the engines are told it.
    setup: Setup,
    plies: Vec<Ply>,
    adjudicator: Adjudicator<'a>,
}

impl<'a> Arbiter<'a> {
    pub fn new(settings: &'a Settings, players: &'a mut [Player; 2], opening: Game) -> Self {
        let limits = players.each_ref().map(|player| settings.entrants[player.entrant].limits);
        let start = if settings.chess960 { fen::write_shredder } else { fen::write }(opening.start());
        let mut setup = Setup::new((start != fen::START).then_some(&start));
        opening.moves().iter().for_each(|&mv| setup.push(&lan::write(mv, settings.chess960)));
        Self {
            settings,
            players,
            limits,
            clocks: limits.map(|limits| limits.clock.map(Clock::new)),
            game: opening,
            setup,
            plies: Vec::new(),
            adjudicator: Adjudicator::new(&settings.adjudication),
        }
    }

    /// Plays to the end, or gives `None` if interrupted first.
    pub fn play(mut self, on_move: &mut dyn FnMut(MoveReport)) -> Option<Played> {
        let (started, stopwatch) = (Timestamp::now(), Instant::now());
        let mut outcome = [Color::White, Color::Black].into_iter().try_for_each(|side| {
            self.players[side as usize].new_game().map_err(|fault| self.failure(side, fault))
        });
        loop {
            match outcome {
                Ok(()) => outcome = self.take_turn(on_move),
                Err(Stop::Interrupted) => return None,
                Err(Stop::Ended(ending)) => {
                    let duration = stopwatch.elapsed();
                    return Some(Played { game: self.game, plies: self.plies, ending, started, duration });
                }
            }
        }
    }

    fn take_turn(&mut self, on_move: &mut dyn FnMut(MoveReport)) -> Result<(), Stop> {
        let position = *self.game.position();
        let side = position.side_to_move();
        let (answer, elapsed) = self.timed_answer(side)?;

        let text = answer.best.as_deref().unwrap_or("0000");
        let mv = lan::parse(&position, text).ok().filter(|&mv| self.game.play(mv).is_ok());
        let illegal = || Stop::Ended(Ending::forfeit(side, Reason::IllegalMove, &excerpt(text)));
        let mv = mv.ok_or_else(illegal)?;
        self.setup.push(&lan::write(mv, self.settings.chess960));

        let score = answer.info.as_ref().and_then(|info| info.score);
        let time_left = self.clocks[side as usize].as_ref().map(Clock::remaining);
        let ply = Ply { info: answer.info, elapsed, time_left };
        if self.settings.report_moves {
            on_move(MoveReport { position, mv, ply: ply.clone() });
        }
        self.plies.push(ply);

        if let Some(ending) =
            ruling(&self.game).or_else(|| self.adjudicator.judge(self.game.position(), score))
        {
            return Err(Stop::Ended(ending));
        }
        if let Some(expected) = answer.ponder {
            self.offer_pondering(side, &expected);
        }
        Ok(())
    }

    /// Asks `side` for its move, and charges its clock.
    fn timed_answer(&mut self, side: Color) -> Result<(Answer, Duration), Stop> {
        let limits = self.limits[side as usize];
        let allowed = self.clocks[side as usize].as_ref().map(Clock::remaining).or(limits.move_time);
        let patience = allowed.map_or(self.settings.move_timeout, |time| time + limits.margin());
        let (go, last_move) = (self.go(side), self.game.moves().last().copied());
        let start = self.players[side as usize].begin_move(&self.setup, last_move, go);
        let start = start.map_err(|fault| self.failure(side, fault))?;

        let player = &mut self.players[side as usize];
        let answer = match player.await_move(start + patience, allowed.is_some()) {
            Ok(answer) => answer,
            // The flag has fallen. Whether a move still comes tells a slow engine from a hung one.
            Err(Fault::Silent) if allowed.is_some() => match player.client.stop(GRACE) {
                Ok(late) => late,
                Err(Fault::Interrupted) => return Err(Stop::Interrupted),
                Err(fault) => {
                    let detail = format!("no move came, {}", player.client.post_mortem(fault));
                    return Err(self.flag_fall(side, &detail));
                }
            },
            Err(fault) => return Err(self.failure(side, fault)),
        };

        let elapsed = answer.at.saturating_duration_since(start);
        let in_time = match &mut self.clocks[side as usize] {
            Some(clock) => clock.spend(elapsed, limits.margin()).is_ok(),
            None => allowed.is_none() || elapsed <= patience,
        };
        if !in_time {
            let overrun = elapsed.saturating_sub(allowed.unwrap_or_default());
            return Err(self.flag_fall(side, &format!("{} ms over", overrun.as_micros().div_ceil(1000))));
        }
        Ok((answer, elapsed))
    }

    fn go(&self, side: Color) -> Go {
        let MoveLimits { move_time, depth, nodes, .. } = self.limits[side as usize];
        let mut go = Go { move_time, depth, nodes, ..Go::default() };
        if let Some(clock) = &self.clocks[side as usize] {
            // Some engines take a time of zero for no clock at all.
            let time =
                |clock: &Option<Clock>| Some(clock.as_ref()?.remaining().max(Duration::from_millis(1)));
            let increment = |limits: MoveLimits| Some(limits.clock?.increment).filter(|time| !time.is_zero());
            [go.white_time, go.black_time] = self.clocks.each_ref().map(time);
            [go.white_increment, go.black_increment] = self.limits.map(increment);
            go.moves_to_go = clock.moves_to_go();
        }
        go
    }

    fn offer_pondering(&mut self, side: Color, expected: &str) {
        let position = self.game.position();
        if self.settings.entrants[self.players[side as usize].entrant].ponder
            && let Ok(expected) = lan::parse(position, expected)
            && position.after(expected).has_legal_move()
        {
            let (mut setup, go) = (self.setup.clone(), self.go(side));
            setup.push(&lan::write(expected, self.settings.chess960));
            self.players[side as usize].ponder(&setup, expected, go);
        }
    }

    fn flag_fall(&self, side: Color, detail: &str) -> Stop {
        let mut ending = Ending::forfeit(side, Reason::TimeForfeit, detail);
        if self.settings.flag_rule.is_draw(self.game.position(), side) {
            ending.winner = None;
        }
        Stop::Ended(ending)
    }

    fn failure(&mut self, side: Color, fault: Fault) -> Stop {
        let reason = match fault {
            Fault::Interrupted => return Stop::Interrupted,
            Fault::Gone => Reason::Crash,
            Fault::Silent => Reason::Stall,
        };
        Stop::Ended(Ending::forfeit(side, reason, &self.players[side as usize].client.post_mortem(fault)))
    }
}

/// How the rules of chess end the game, if they do.
pub(super) fn ruling(game: &Game) -> Option<Ending> {
    let dead = || is_dead(game.position()).then(|| Ending::new(None, Reason::DeadPosition));
    game.outcome().map(Ending::from).or_else(dead)
}
