//! The table `puzzle_attempts`.

use jiff::civil::Date;
use rusqlite::Row;
use rusqlite::types::FromSqlError;

use super::attempt::{Attempt, AttemptId, Source};
use super::task::Task;
use crate::play::hub::Outcome;
use crate::play::model::{Code, PlayerId};
use crate::play::store::columns::Word;
use crate::play::store::{Database, Result, Store};
use crate::puzzles::Theme;

pub fn add(store: &mut Store, player: PlayerId, source: Source, task: Task) -> Result<Attempt> {
    let (mut day, mut run, mut error, mut theme) = (None, None, None, None);
    match source {
        Source::Daily { date, day_end } => day = Some((date.to_string(), day_end)),
        Source::Training { theme: asked } => theme = asked.map(Theme::name),
        Source::Rush { run: id } => run = Some(id),
        Source::Mistake { game, ply } => error = Some((game, ply)),
    }
    let sql = "INSERT INTO puzzle_attempts (player, date, day_end, run, game, game_ply, theme,
                                            puzzle, fen, moves, rating, themes, ply)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)";
    let ((date, day_end), (game, game_ply)) = (day.unzip(), error.unzip());
    let ([fen, moves, themes], ply) = (task.columns(), task.lead_in());
    let (puzzle, rating) = (task.id.as_deref(), task.rating);
    let values =
        (player, date, day_end, run, game, game_ply, theme, puzzle, fen, moves, rating, themes, ply as u32);
    let id = store.insert(sql, values)?;
    Ok(Attempt { id, player, source, task, ply, hint_ply: None, first_miss: None, grade: None, ending: None })
}

/// `now` is in seconds since 1970.
pub fn save(store: &mut Store, attempt: &Attempt, now: i64) -> Result<()> {
    let sql = "UPDATE puzzle_attempts SET moves = ?2, ply = ?3, hint_ply = ?4, first_miss = ?5, grade = ?6,
                                          ending = ?7, ended = ifnull(ended, ?8)
               WHERE id = ?1";
    let [_, moves, _] = attempt.task.columns();
    let values = (
        attempt.id,
        moves,
        attempt.ply as u32,
        attempt.hint_ply.map(|ply| ply as u32),
        attempt.first_miss.as_deref(),
        attempt.grade.map(Word),
        attempt.ending.map(Word),
        attempt.ending.map(|_| now),
    );
    store.write(sql, values)
}

/// An attempt is only ever shown to its player.
pub fn load(database: &Database, player: Option<PlayerId>, id: AttemptId) -> Outcome<Attempt> {
    let found =
        database.find("SELECT * FROM puzzle_attempts WHERE id = ?1 AND player = ?2", (id, player), read)?;
    Ok(found.ok_or_else(|| Code::NotFound.because("You have no such puzzle."))?)
}

pub fn has_seen(database: &Database, player: Option<PlayerId>, puzzle: &str) -> Result<bool> {
    let sql = "SELECT count(*) FROM puzzle_attempts WHERE player = ?1 AND puzzle = ?2";
    Ok(database.count(sql, (player, puzzle))? > 0)
}

pub fn read_date(row: &Row) -> rusqlite::Result<Date> {
    Ok(row.get::<_, String>("date")?.parse().map_err(FromSqlError::other::<jiff::Error>)?)
}

/// A column that may hold the word of an enum.
pub fn read_word<T: serde::de::DeserializeOwned>(row: &Row, column: &str) -> rusqlite::Result<Option<T>> {
    Ok(row.get::<_, Option<Word<T>>>(column)?.map(|word| word.0))
}

pub fn read(row: &Row) -> rusqlite::Result<Attempt> {
    let source = if let Some(day_end) = row.get("day_end")? {
        Source::Daily { date: read_date(row)?, day_end }
    } else if let Some(run) = row.get("run")? {
        Source::Rush { run }
    } else if let Some(game) = row.get("game")? {
        Source::Mistake { game, ply: row.get("game_ply")? }
    } else {
        Source::Training { theme: row.get::<_, Option<String>>("theme")?.and_then(|name| name.parse().ok()) }
    };
    let (task, ply) = (Task::read(row)?, row.get::<_, u32>("ply")?);
    if ply as usize > task.line.moves().len() {
        return Err(FromSqlError::OutOfRange(ply.into()).into());
    }
    Ok(Attempt {
        id: row.get("id")?,
        player: row.get("player")?,
        source,
        task,
        ply: ply as usize,
        hint_ply: row.get::<_, Option<u32>>("hint_ply")?.map(|ply| ply as usize),
        first_miss: row.get("first_miss")?,
        grade: read_word(row, "grade")?,
        ending: read_word(row, "ending")?,
    })
}
