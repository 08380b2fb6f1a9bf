//! A thread that plays one scheduled game after another, keeping its engines between them.

use std::sync::{Mutex, PoisonError};

use crossbeam::channel::Sender;

use super::game::{Arbiter, Played};
use super::player::Player;
use super::{Fixture, MatchError, MoveReport, Openings, Settings};
use crate::chess::{Color, Game};
use crate::uci::client::Interrupt;

/// How often an engine that has started before may fail to start again before the match stops.
const START_ATTEMPTS: u32 = 3;

/// What a worker tells the thread that keeps the score.
pub(super) enum News {
    Started(Fixture, Game),
    Moved(Fixture, Box<MoveReport>),
    Finished(Fixture, Box<Played>),
    Failed(MatchError),
}

pub(super) struct Worker<'a> {
    pub settings: &'a Settings,
    pub openings: &'a Openings,
    pub interrupt: &'a Interrupt,
    pub news: Sender<News>,
    pub slot: usize,
    /// Running engines with no game.
    pub idle: Vec<Player>,
}

impl Worker<'_> {
    /// Plays until the queue is empty or the match stops.
    pub fn run(mut self, queue: &Mutex<impl Iterator<Item = Fixture>>) {
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let mut rest = std::time::Duration::ZERO;
        while let Some(fixture) = next() {
            let _ = self.interrupt.channel().recv_timeout(std::mem::replace(&mut rest, self.settings.pause));
            if self.interrupt.is_triggered() {
                break;
            }
            if let Err(error) = self.play(fixture) {
                let _ = self.news.send(News::Failed(error));
                break;
            }
        }
        self.idle.iter_mut().for_each(|player| player.client.dismiss());
    }

    fn play(&mut self, fixture: Fixture) -> Result<(), MatchError> {
        self.idle.retain(|player| fixture.players.contains(&player.entrant));
        let mut players = [self.seat(fixture.players[0])?, self.seat(fixture.players[1])?];
        let opening = self.openings.get(fixture.opening);
        let _ = self.news.send(News::Started(fixture, opening.clone()));

        let mut on_move = |report| drop(self.news.send(News::Moved(fixture, Box::new(report))));
        let Some(played) = Arbiter::new(self.settings, &mut players, opening).play(&mut on_move) else {
            self.idle.extend(players);
            return Ok(());
        };
        let offender = played.ending.offender;
        if let Some(log) = self.settings.log.as_ref().filter(|_| offender.is_some()) {
            log.labelled(format!("game {}", fixture.number)).note(&played.ending.to_string());
        }
        let _ = self.news.send(News::Finished(fixture, Box::new(played)));

        // Nothing is assumed of an engine that has erred. A new process cannot send an old move.
        for (side, mut player) in [Color::White, Color::Black].into_iter().zip(players) {
            let restart = offender == Some(side) || self.settings.entrants[player.entrant].restart;
            if !restart && player.stop_pondering().is_ok() {
                self.idle.push(player);
            }
        }
        Ok(())
    }

    fn seat(&mut self, entrant: usize) -> Result<Player, MatchError> {
        if let Some(index) = self.idle.iter().position(|player| player.entrant == entrant) {
            return Ok(self.idle.swap_remove(index));
        }
        let mut attempts = 1..START_ATTEMPTS;
        loop {
            match Player::start(self.settings, entrant, self.slot, self.interrupt) {
                Err(MatchError::Engine { .. }) if attempts.next().is_some() => {}
                outcome => return outcome,
            }
        }
    }
}
