//! A whole match: checks before game 1, then workers that play while this thread keeps the score.

use std::path::PathBuf;
use std::sync::Mutex;
use std::thread;

use crossbeam::channel::bounded;
use serde::Serialize;

use super::ledger::{Ledger, saved_header};
use super::player::Player;
use super::stats::{SprtStatus, Verdict};
use super::worker::{News, Worker};
use super::{Ending, Fixture, MatchError, MoveReport, Openings, Settings, Standings, transcript};
use crate::chess::Game;
use crate::notation::text::printable;
use crate::uci::client::Interrupt;

/// Where a match stands.
#[derive(Clone, Debug)]
pub struct Progress {
    /// The entrants' names, all different and safe to print.
    pub names: Vec<String>,
    /// The totals, with the games of earlier runs.
    pub standings: Standings,
    /// The seed in use.
    pub seed: u64,
    /// The file that the match can be resumed from.
    pub state: Option<PathBuf>,
    /// What the user should know before game 1.
    pub warnings: Vec<String>,
}

impl Progress {
    /// Where the match's SPRT stands, if it has one.
    pub fn sprt(&self, settings: &Settings) -> Option<SprtStatus> {
        Some(settings.sprt?.status(&self.standings.tallies[0], settings.unit()))
    }

    fn is_decided(&self, settings: &Settings) -> bool {
        self.sprt(settings).is_some_and(|status| status.verdict != Verdict::Undecided)
    }
}

/// Something that has happened in a match.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A game begins, after this opening.
    GameStarted(Fixture, &'a Game),
    /// An engine has moved. Only with [`Settings::report_moves`].
    Moved(Fixture, &'a MoveReport),
    /// A game is over, on disk and counted.
    GameFinished(Fixture, &'a Ending),
}

/// Why a match stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Conclusion {
    /// Every game was played.
    Complete,
    /// The SPRT reached a verdict.
    Decided,
    /// It was stopped from outside. Unfinished games are not counted.
    Interrupted,
}

/// A match that is ready to play. It holds running engines, so play it on the thread that prepared it.
pub struct Match<'a> {
    settings: &'a Settings,
    interrupt: Interrupt,
    openings: Openings,
    ledger: Ledger,
    progress: Progress,
    /// The engines of game 1, kept from the trial start.
    ready: Vec<Player>,
}

impl<'a> Match<'a> {
    /// Checks the settings, the book, every engine and the files, and reads any saved state.
    ///
    /// Triggering `interrupt` stops the match. The match also triggers it, to end its own threads.
    pub fn prepare(settings: &'a Settings, interrupt: Interrupt) -> Result<Self, MatchError> {
        settings.validate()?;
        let saved = saved_header(settings)?;
        let fresh_seed = || rand::random::<u32>().into();
        let seed = settings.seed.or(saved.as_ref().map(|header| header.seed)).unwrap_or_else(fresh_seed);
        let openings = Openings::load(settings.book.as_ref(), settings.chess960, seed)?;
        let standings = Standings::new(settings.entrants.len(), settings.schedule.has_pairs());
        let warnings = openings.shortage(&settings.schedule).into_iter().collect();
        let mut progress = Progress { names: Vec::new(), standings, seed, state: None, warnings };
        let ready = try_engines(settings, &interrupt, &mut progress)?;

        let mut terms = settings.terms();
        terms["openings_checksum"] = openings.checksum().into();
        let ledger = Ledger::open(settings, terms, saved, &mut progress)?;
        Ok(Self { settings, interrupt, openings, ledger, progress, ready })
    }

    /// Where the match stands.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Plays the games that are left. When it returns, no engine is running.
    pub fn play(&mut self, observer: &mut dyn FnMut(Event, &Progress)) -> Result<Conclusion, MatchError> {
        let Self { settings, interrupt, openings, ledger, progress, ready } = self;
        let (settings, interrupt, openings) = (*settings, &*interrupt, &*openings);
        if progress.is_decided(settings) {
            interrupt.trigger();
        }
        let played = std::mem::take(&mut ledger.played_before);
        let fixtures = settings.schedule.fixtures(settings.entrants.len());
        let queue = Mutex::new(fixtures.filter(|fixture| !played.contains(&(fixture.players, fixture.leg))));

        thread::scope(|scope| {
            // Workers wait when the disk or the observer is slow, so that news cannot pile up.
            let (sender, inbox) = bounded(4 * settings.concurrency);
            let hired = (0..settings.concurrency).try_for_each(|slot| {
                let (news, idle) = (sender.clone(), std::mem::take(ready));
                let worker = Worker { settings, openings, interrupt, news, slot, idle };
                thread::Builder::new().spawn_scoped(scope, || worker.run(&queue)).map(drop)
            });
            drop(sender);
            let outcome = hired.map_err(MatchError::Thread).and_then(|()| {
                for news in &inbox {
                    let finished = matches!(news, News::Finished(..));
                    take_in(news, settings, ledger, progress, observer)?;
                    if finished && progress.is_decided(settings) {
                        break;
                    }
                }
                Ok(())
            });
            interrupt.trigger();
            outcome
        })?;

        Ok(if progress.is_decided(settings) {
            Conclusion::Decided
        } else if progress.standings.games == settings.total_games() {
            Conclusion::Complete
        } else {
            Conclusion::Interrupted
        })
    }
}

fn take_in(
    news: News,
    settings: &Settings,
    ledger: &mut Ledger,
    progress: &mut Progress,
    observer: &mut dyn FnMut(Event, &Progress),
) -> Result<(), MatchError> {
    match news {
        News::Started(fixture, opening) => observer(Event::GameStarted(fixture, &opening), progress),
        News::Moved(fixture, report) => observer(Event::Moved(fixture, &report), progress),
        News::Finished(fixture, played) => {
            let pgn = transcript::pgn(&played, fixture, &progress.names, settings);
            ledger.record(fixture, &played.ending, pgn, transcript::epd(&played))?;
            progress.standings.count(fixture.players, fixture.leg, &played.ending);
            observer(Event::GameFinished(fixture, &played.ending), progress);
        }
        News::Failed(MatchError::Interrupted) => {}
        News::Failed(error) => return Err(error),
    }
    Ok(())
}

/// Starts each engine once, to learn its name and fail early. Returns the first two, still running.
fn try_engines(
    settings: &Settings,
    interrupt: &Interrupt,
    progress: &mut Progress,
) -> Result<Vec<Player>, MatchError> {
    let mut ready = Vec::new();
    for (index, entrant) in settings.entrants.iter().enumerate() {
        let player = Player::start(settings, index, 0, interrupt)?;
        let name = entrant.name.clone().or(player.identity.name.clone()).unwrap_or_else(|| entrant.label());
        let name = unique_name(&printable(&name), &progress.names);
        progress.warnings.extend(player.doubts(entrant).iter().map(|doubt| format!("{name} {doubt}")));
        progress.names.push(name);
        if ready.len() < 2 {
            ready.push(player);
        }
    }
    Ok(ready)
}

fn unique_name(wanted: &str, taken: &[String]) -> String {
    let mut name = wanted.to_owned();
    let mut copies = 1;
    while taken.contains(&name) {
        copies += 1;
        name = format!("{wanted} #{copies}");
    }
    name
}
