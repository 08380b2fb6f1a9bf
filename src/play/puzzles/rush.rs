//! Puzzle Rush: ever harder puzzles, until the third miss or the end of the time.
//!
//! All of a run is in the store, so it does not matter which page plays it, or whether one is open.

use std::time::Duration;

use super::attempt::{Attempt, Grade, RunId, Source};
use super::attempts;
use super::messages::{RushEnding, RushMode, RushResult};
use super::run::Run;
use super::supply::Supply;
use super::task::Task;
use crate::play::games::MAX_LAG;
use crate::play::hub::{Asker, Context, Outcome};
use crate::play::model::{Code, Owner};
use crate::play::players;
use crate::play::store::columns::Word;
use crate::play::store::{self, Database};

pub const FEATURE: &str = "puzzles";
/// The puzzles of so many runs are kept, for each player and mode. All scores are.
pub const KEPT_RUNS: u32 = 10;

/// Begins a run, unless the asker has one going in that mode.
pub fn start(cx: &mut Context, asker: Asker, supply: &Supply, mode: RushMode) -> Outcome<Run> {
    if let Some(mut run) = Run::running(&cx.store, asker.player, mode)? {
        check_time(cx, &mut run, Duration::ZERO)?;
        if run.ending.is_none() {
            return Ok(run);
        }
    }
    cx.count_creation(asker)?;
    let task = supply.near(&cx.store, asker.player, Run::rating_at(0), None)?;
    let (player, date) = (players::enrol(cx, asker)?, cx.date());
    let run = Run::add(&mut cx.store, player, mode, date, cx.now)?;
    let sql = "DELETE FROM puzzle_attempts WHERE run =
               (SELECT id FROM rushes WHERE player = ?1 AND mode = ?2 ORDER BY id DESC LIMIT 1 OFFSET ?3)";
    cx.store.write(sql, (player, Word(mode), KEPT_RUNS))?;
    set_puzzle(cx, &run, task)?;
    Ok(run)
}

/// One of the asker's runs, as it stands now. A move that was made in time may arrive a round trip late.
pub fn load(cx: &mut Context, asker: Asker, id: RunId) -> Outcome<Run> {
    let run = Run::find(&cx.store, id)?.filter(|run| Some(run.player) == asker.player);
    let mut run = run.ok_or_else(|| Code::NotFound.because("You have no such run."))?;
    check_time(cx, &mut run, asker.lag.min(MAX_LAG))?;
    Ok(run)
}

/// Counts the puzzle in hand, and sets the next.
pub fn count(cx: &mut Context, supply: &Supply, id: RunId, grade: Grade) -> Outcome {
    let Some(mut run) = Run::find(&cx.store, id)? else { return Ok(()) };
    *if grade == Grade::Wrong { &mut run.misses } else { &mut run.score } += 1;
    if run.lives() == 0 {
        return Ok(end(cx, &mut run, RushEnding::Misses)?);
    }
    let task = supply.near(&cx.store, Some(run.player), Run::rating_at(run.score + run.misses), None)?;
    Ok(set_puzzle(cx, &run, task)?)
}

pub fn end(cx: &mut Context, run: &mut Run, ending: RushEnding) -> store::Result<()> {
    if run.ending.is_some() {
        return Ok(());
    }
    run.end(ending);
    let sql = "UPDATE puzzle_attempts SET grade = ?2 WHERE run = ?1 AND grade IS NULL";
    cx.store.write(sql, (run.id, Word(Grade::Unfinished)))?;
    save(cx, run)
}

/// Time in which the server was down is not charged.
pub fn restart_clocks(cx: &mut Context) -> store::Result<()> {
    for mut run in Run::all_on_the_clock(&cx.store)? {
        run.restart_clock(cx.now);
        save(cx, &run)?;
    }
    Ok(())
}

pub fn save_clocks(cx: &mut Context) -> store::Result<()> {
    Run::all_on_the_clock(&cx.store)?.iter().try_for_each(|run| save(cx, run))
}

/// The puzzle in hand.
pub fn current(database: &Database, run: RunId) -> store::Result<Option<Attempt>> {
    database.find("SELECT * FROM puzzle_attempts WHERE run = ?1 AND grade IS NULL", [run], attempts::read)
}

pub fn results(database: &Database, run: RunId) -> store::Result<Vec<RushResult>> {
    let sql = "SELECT id, rating, grade FROM puzzle_attempts WHERE run = ?1 AND grade NOT NULL ORDER BY id";
    database.find_all(sql, [run], |row| {
        Ok(RushResult { attempt: row.get(0)?, rating: row.get(1)?, grade: row.get::<_, Word<_>>(2)?.0 })
    })
}

fn check_time(cx: &mut Context, run: &mut Run, grace: Duration) -> store::Result<()> {
    let is_up = run.ends_at.is_some_and(|time| cx.now > time + grace);
    if is_up { end(cx, run, RushEnding::Time) } else { Ok(()) }
}

fn set_puzzle(cx: &mut Context, run: &Run, task: Task) -> store::Result<()> {
    attempts::add(&mut cx.store, run.player, Source::Rush { run: run.id }, task)?;
    save(cx, run)
}

/// The timer waits for a move that may be on its way.
fn save(cx: &mut Context, run: &Run) -> store::Result<()> {
    cx.timers.set(Owner { feature: FEATURE, id: run.id }, run.ends_at.map(|time| time + MAX_LAG));
    run.save(&mut cx.store, cx.now)
}
