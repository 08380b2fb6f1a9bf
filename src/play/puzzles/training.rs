//! Training: puzzles near the player's own rating, which each of them moves.

use super::attempt::{Attempt, Grade, Source};
use super::attempts;
use super::messages::{TrainingRecord, TrainingResult};
use super::rating::PuzzleRating;
use super::supply::Supply;
use crate::play::hub::{Asker, Context, Outcome};
use crate::play::model::{Code, PlayerId};
use crate::play::players;
use crate::play::store::columns::Word;
use crate::play::store::{self, Database, Store};
use crate::puzzles::Theme;

/// A player's attempts in training, as the index `attempts_in_training` has them.
const OF_PLAYER: &str = "puzzle_attempts WHERE player = ?1 AND date IS NULL AND run IS NULL AND game IS NULL";
/// A puzzle may come again after so many others.
const KEPT: u32 = 5000;
const RECENT: u32 = 30;

/// A puzzle stays until it is graded, so that no reload can dodge a hard one.
pub fn open(cx: &mut Context, asker: Asker, supply: &Supply, theme: Option<&str>) -> Outcome<Attempt> {
    let read = |name: &str| name.parse().map_err(|_| Code::NotFound.because("There is no such theme."));
    let theme: Option<Theme> = theme.map(read).transpose()?;
    let sql = format!("SELECT * FROM {OF_PLAYER} AND grade IS NULL AND theme IS ?2");
    if let Some(attempt) = cx.store.find(&sql, (asker.player, theme.map(Theme::name)), attempts::read)? {
        return Ok(attempt);
    }
    let rating = standing(&cx.store, asker.player)?.rating.rounded();
    let task = supply.near(&cx.store, asker.player, rating as u16, theme)?;
    players::count_newcomer(cx, asker)?;
    let player = players::enrol(cx, asker)?;
    let sql = format!(
        "DELETE FROM puzzle_attempts WHERE id IN (SELECT id FROM {OF_PLAYER} ORDER BY id DESC LIMIT -1 OFFSET ?2)"
    );
    cx.store.write(&sql, (player, KEPT))?;
    Ok(attempts::add(&mut cx.store, player, Source::Training { theme }, task)?)
}

/// A puzzle that was solved with a hint leaves the rating alone.
pub fn rate(store: &mut Store, attempt: &Attempt, grade: Grade) -> store::Result<()> {
    let Standing { rating: before, solved, failed } = standing(store, Some(attempt.player))?;
    let is_solved = grade != Grade::Wrong;
    let puzzle = attempt.task.rating.filter(|_| grade != Grade::Helped);
    let after = puzzle.map_or(before, |puzzle| before.after(puzzle, is_solved));
    let (solved, failed) = (solved + u32::from(is_solved), failed + u32::from(!is_solved));
    let sql = "INSERT OR REPLACE INTO puzzle_ratings (player, rating, deviation, solved, failed)
               VALUES (?1, ?2, ?3, ?4, ?5)";
    store.write(sql, (attempt.player, after.value, after.deviation, solved, failed))?;
    let sql = "UPDATE puzzle_attempts SET rating_after = ?2, rating_change = ?3 WHERE id = ?1";
    store.write(sql, (attempt.id, after.rounded(), after.rounded() - before.rounded()))
}

/// What an attempt did to its player's rating, once it is graded.
pub fn change(database: &Database, attempt: &Attempt) -> store::Result<Option<i32>> {
    let sql = "SELECT rating_change FROM puzzle_attempts WHERE id = ?1";
    Ok(database.find(sql, [attempt.id], |row| row.get(0))?.flatten())
}

pub fn record(database: &Database, player: Option<PlayerId>) -> store::Result<TrainingRecord> {
    let Standing { rating, solved, failed } = standing(database, player)?;
    let sql = format!(
        "SELECT id, grade, rating_after, rating_change FROM {OF_PLAYER} AND grade NOT NULL ORDER BY id DESC LIMIT ?2"
    );
    let mut recent = database.find_all(&sql, (player, RECENT), |row| {
        let grade = row.get::<_, Word<_>>(1)?.0;
        Ok(TrainingResult { attempt: row.get(0)?, grade, rating: row.get(2)?, change: row.get(3)? })
    })?;
    recent.reverse();
    Ok(TrainingRecord {
        rating: rating.rounded(),
        is_provisional: rating.is_provisional(),
        solved,
        failed,
        recent,
    })
}

#[derive(Default)]
struct Standing {
    rating: PuzzleRating,
    solved: u32,
    failed: u32,
}

fn standing(database: &Database, player: Option<PlayerId>) -> store::Result<Standing> {
    let sql = "SELECT rating, deviation, solved, failed FROM puzzle_ratings WHERE player = ?1";
    let found = database.find(sql, [player], |row| {
        let rating = PuzzleRating { value: row.get(0)?, deviation: row.get(1)? };
        Ok(Standing { rating, solved: row.get(2)?, failed: row.get(3)? })
    })?;
    Ok(found.unwrap_or_default())
}
