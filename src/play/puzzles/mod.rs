//! Puzzles in the browser. docs/tactics.md has the rules.
//!
//! | Step | Files |
//! | --- | --- |
//! | A puzzle, and one player's go at it | `task`, `attempt`, `attempts`, `messages`, `supply` |
//! | The Daily Puzzle | `daily` |
//! | Training | `rating`, `training` |
//! | Puzzle Rush | `run`, `rush`, `scores` |
//! | A player's own mistakes | `mistakes` |
//! | What a page sees, and what its moves do | `view`, `solving` |

mod attempt;
mod attempts;
mod daily;
pub mod messages;
mod mistakes;
mod rating;
mod run;
mod rush;
mod scores;
mod solving;
mod supply;
mod task;
mod training;
mod view;

use std::path::Path;

use self::attempt::Attempt;
use self::daily::Calendar;
use self::messages::{Message, PuzzleOverview, Request, RushEnding, RushMode};
use self::run::Run;
use self::solving::Solving;
use self::supply::Supply;
use super::hub::{Asker, Context, Feature, News, Outcome, Reply, to_json};
use super::jobs::JobResult;
use super::store::{self, Database};

pub struct Puzzles(Solving);

impl Puzzles {
    pub fn new(data_dir: &Path) -> Self {
        Self(Solving::new(Supply::new(data_dir)))
    }

    pub fn serve(&mut self, cx: &mut Context, asker: Asker, request: Request) -> Outcome<Reply> {
        // The clock of a game against the computer must not run on behind a puzzle.
        cx.close_screen(asker.client);
        let (solving, now) = (&mut self.0, cx.date());
        match request {
            Request::Mistakes => {
                return Ok(look_up(move |it| mistakes::tally(it, asker.player, now).map(Message::Mistakes)));
            }
            Request::RushScores { mode } => {
                return Ok(look_up(move |it| {
                    scores::read(it, asker.player, mode, now).map(Message::RushScores)
                }));
            }
            Request::Puzzles { utc_offset } => {
                let calendar = Calendar::new(cx.clock.date(), utc_offset)?;
                let overview = overview(cx, asker, &solving.supply, &calendar)?;
                cx.outbox.send(asker.client, &Message::Puzzles(overview.into()));
            }
            Request::DailyPuzzle { date, utc_offset } => {
                let calendar = Calendar::new(cx.clock.date(), utc_offset)?;
                let attempt = daily::open(cx, asker, &calendar, date.as_deref())?;
                show_puzzle(cx, asker, &attempt)?;
            }
            Request::Train { theme } => {
                let attempt = training::open(cx, asker, &solving.supply, theme.as_deref())?;
                show_puzzle(cx, asker, &attempt)?;
            }
            Request::NextMistake => {
                let attempt = mistakes::open(cx, asker)?;
                show_puzzle(cx, asker, &attempt)?;
            }
            Request::OpenPuzzle { attempt } => solving.open(cx, asker, attempt)?,
            Request::PuzzleMove { attempt, ply, r#move } => solving.play(cx, asker, attempt, ply, &r#move)?,
            Request::PuzzleHint { attempt } => solving.help(cx, asker, attempt, Attempt::give_hint)?,
            Request::PuzzleSolution { attempt } => solving.help(cx, asker, attempt, Attempt::give_up)?,
            Request::StartRush { mode } => {
                let run = rush::start(cx, asker, &solving.supply, mode)?;
                scores::publish_name(cx, run.player)?;
                show_run(cx, asker, &run)?;
            }
            Request::OpenRush { run } => {
                let run = rush::load(cx, asker, run)?;
                show_run(cx, asker, &run)?;
            }
            Request::EndRush { run } => {
                let mut run = rush::load(cx, asker, run)?;
                rush::end(cx, &mut run, RushEnding::Stopped)?;
                show_run(cx, asker, &run)?;
            }
        }
        Ok(Reply::Done)
    }
}

impl Feature for Puzzles {
    fn name(&self) -> &'static str {
        rush::FEATURE
    }

    fn hear(&mut self, cx: &mut Context, news: &News) -> Outcome {
        match news {
            News::ServerStarted => Ok(rush::restart_clocks(cx)?),
            &News::Renamed(player) => Ok(scores::publish_name(cx, player)?),
            News::ServerStopping => Ok(rush::save_clocks(cx)?),
            _ => Ok(()),
        }
    }

    /// A run's time is up.
    fn wake(&mut self, cx: &mut Context, id: i64) -> Outcome {
        let Some(mut run) = Run::find(&cx.store, id)? else { return Ok(()) };
        rush::end(cx, &mut run, RushEnding::Time)?;
        let message = view::rush(cx, &run)?;
        Ok(cx.tell(run.player, &message)?)
    }

    fn take_result(&mut self, cx: &mut Context, result: JobResult) -> Outcome {
        self.0.take_judgement(cx, result)
    }
}

fn overview(cx: &mut Context, asker: Asker, supply: &Supply, calendar: &Calendar) -> Outcome<PuzzleOverview> {
    let records = RushMode::ALL.into_iter().map(|mode| scores::record(&cx.store, asker.player, mode));
    Ok(PuzzleOverview {
        rush: records.collect::<store::Result<_>>()?,
        training: training::record(&cx.store, asker.player)?,
        daily: daily::record(cx, asker.player, calendar)?,
        themes: supply.themes().into_iter().map(Into::into).collect(),
    })
}

fn show_puzzle(cx: &mut Context, asker: Asker, attempt: &Attempt) -> store::Result<()> {
    view::puzzle(cx, attempt, None).map(|message| cx.outbox.send(asker.client, &message))
}

fn show_run(cx: &mut Context, asker: Asker, run: &Run) -> store::Result<()> {
    view::rush(cx, run).map(|message| cx.outbox.send(asker.client, &message))
}

fn look_up(read: impl FnOnce(&Database) -> store::Result<Message> + Send + 'static) -> Reply {
    Reply::Lookup(Box::new(|database| read(database).map(|message| to_json(&message))))
}
