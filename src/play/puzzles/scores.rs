//! Best scores in Puzzle Rush: a player's own, and everyone's.

use super::attempt::RunId;
use super::messages::{PastRush, RushMode, RushPlace, RushRecord, RushScores};
use super::run::Run;
use super::rush::KEPT_RUNS;
use crate::play::hub::Context;
use crate::play::model::PlayerId;
use crate::play::players;
use crate::play::store::columns::Word;
use crate::play::store::{Database, Result};

const LEADERS: u32 = 10;
const WEEK: i64 = 7 * 24 * 3600;

/// A player's best among the runs that began before one.
pub fn best_before(database: &Database, player: Option<PlayerId>, mode: RushMode, run: RunId) -> Result<u32> {
    let sql = "SELECT ifnull(max(score), 0) FROM rushes WHERE player = ?1 AND mode = ?2 AND id < ?3";
    database.count(sql, (player, Word(mode), run))
}

pub fn record(database: &Database, player: Option<PlayerId>, mode: RushMode) -> Result<RushRecord> {
    let running = Run::running(database, player, mode)?.map(|run| run.id);
    Ok(RushRecord { mode, best: best_before(database, player, mode, RunId::MAX)?, running })
}

/// `now` is in seconds since 1970.
pub fn read(database: &Database, player: Option<PlayerId>, mode: RushMode, now: i64) -> Result<RushScores> {
    let sql = "SELECT id, score, misses, started FROM
               (SELECT * FROM rushes WHERE player = ?1 AND mode = ?2 ORDER BY id DESC LIMIT ?3)
               WHERE ending NOT NULL ORDER BY id DESC";
    let runs = database.find_all(sql, (player, Word(mode), KEPT_RUNS), |row| {
        Ok(PastRush { run: row.get(0)?, score: row.get(1)?, misses: row.get(2)?, started: row.get(3)? })
    })?;
    Ok(RushScores {
        record: record(database, player, mode)?,
        week: leaders(database, player, mode, now - WEEK)?,
        all_time: leaders(database, player, mode, i64::MIN)?,
        runs,
    })
}

/// Gives a runner who has a name their public one, so that none on a leaderboard can pass for another.
pub fn publish_name(cx: &mut Context, player: PlayerId) -> Result<()> {
    let has_run = cx.store.count("SELECT EXISTS (SELECT 1 FROM rushes WHERE player = ?1)", [player])? > 0;
    if has_run && players::name_of(&cx.store, Some(player))?.is_some() {
        players::go_public(cx, player)?;
    }
    Ok(())
}

/// Equal scores share a place, and whoever had it first stands first.
fn leaders(
    database: &Database,
    player: Option<PlayerId>,
    mode: RushMode,
    since: i64,
) -> Result<Vec<RushPlace>> {
    let sql = "WITH runs AS (SELECT id, player, score,
                                    row_number() OVER (PARTITION BY player ORDER BY score DESC, id) AS own
                             FROM rushes WHERE mode = ?2 AND started >= ?3 AND score > 0),
                    places AS (SELECT player, score, rank() OVER (ORDER BY score DESC) AS place,
                                      row_number() OVER (ORDER BY score DESC, id) AS line
                               FROM runs WHERE own = 1)
               SELECT place, name, score, player IS ?1 FROM places LEFT JOIN public_names USING (player)
               WHERE line <= ?4 OR player = ?1 ORDER BY line";
    database.find_all(sql, (player, Word(mode), since, LEADERS), |row| {
        Ok(RushPlace { place: row.get(0)?, name: row.get(1)?, score: row.get(2)?, is_you: row.get(3)? })
    })
}
