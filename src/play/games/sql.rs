//! The tables `games` and `moves`.

use std::time::Duration;

use rusqlite::Row;

use super::judgements::StoredJudgement;
use super::record::{Aids, GameRecord, Note};
use crate::chess::{Game, Position};
use crate::notation::{fen, lan};
use crate::play::model::{GameId, Mode, Person, PlayerId, Seat};
use crate::play::store::columns::{Word, color_word, read_clock, read_color, read_finish};
use crate::play::store::{Database, Result, Store, StoreError};

pub fn add(store: &mut Store, record: &GameRecord) -> Result<GameId> {
    let sql = "INSERT INTO games (white, black, white_name, black_name, mode, level, base, increment,
                                  white_halves, black_halves, start_fen, fen, started, bot_rating)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?11, ?12, ?13)";
    let [white, black] = &record.seats;
    let (base, increment) = record.clock_setting.map(|clock| (clock.base, clock.increment)).unzip();
    let (white_halves, black_halves) = record.earlier_halves.map(<(u32, u32)>::from).unzip();
    let values = (
        white.player(),
        black.player(),
        white.name(),
        black.name(),
        Word(record.mode),
        record.bot_level(),
        base,
        increment,
        white_halves,
        black_halves,
        fen::write(record.game.start()),
        record.started,
        white.bot_rating().or(black.bot_rating()),
    );
    let id = store.insert(sql, values)?;
    if record.has_pip() {
        store.write("UPDATE games SET pip = 1 WHERE id = ?1", [id])?;
    }
    save(store, id, record, 0)?;
    Ok(id)
}

/// Saves a game whose first `kept` moves are stored as they are.
pub fn save(store: &mut Store, id: GameId, record: &GameRecord, kept: usize) -> Result<()> {
    store.write("DELETE FROM moves WHERE game = ?1 AND ply > ?2", (id, kept as i64))?;
    for index in kept..record.plies() {
        let sql = "INSERT INTO moves (game, ply, uci, clock_ms) VALUES (?1, ?2, ?3, ?4)";
        let uci = lan::write(record.game.moves()[index], true);
        store.write(sql, (id, index as i64 + 1, uci, record.notes[index].clock.map(millis)))?;
    }
    let sql = "UPDATE games SET fen = ?2, plies = ?3, turn_spent_ms = ?4, assist = ?5, reactions = ?6,
                                draw_offer = ?7, ending = ?8, winner = ?9, rematch = ?10
               WHERE id = ?1";
    let values = (
        id,
        fen::write(record.game.position()),
        record.plies() as i64,
        millis(record.turn_spent),
        record.aids.assist,
        record.aids.reactions,
        color_word(record.draw_offer),
        record.finish.map(|finish| Word(finish.ending)),
        color_word(record.finish.and_then(|finish| finish.winner)),
        record.rematch,
    );
    store.write(sql, values)
}

pub fn load(database: &Database, id: GameId) -> Result<Option<GameRecord>> {
    let sql = "SELECT *, (SELECT id FROM games WHERE id = game.rematch AND ending IS NULL) AS running_rematch
               FROM games AS game WHERE id = ?1";
    let Some((mut record, start)) = database.find(sql, [id], read_game)? else { return Ok(None) };
    record.game = Game::new(fen::parse(&start).map_err(|_| StoreError::Damaged(id))?);
    let sql = "SELECT * FROM moves LEFT JOIN judgements USING (game, ply) WHERE game = ?1 ORDER BY ply";
    for (uci, clock, judgement) in database.find_all(sql, [id], read_move)? {
        let before = *record.game.position();
        let mv = lan::parse(&before, &uci).ok().filter(|&mv| record.game.play(mv).is_ok());
        let mv = mv.ok_or(StoreError::Damaged(id))?;
        record.notes.push(Note { clock, judgement: judgement.of_move(before, mv) });
    }
    Ok(Some(record))
}

pub fn delete(store: &mut Store, id: GameId) -> Result<()> {
    store.write("DELETE FROM moves WHERE game = ?1", [id])?;
    store.write("DELETE FROM games WHERE id = ?1", [id])
}

/// The name of a person, or a rated computer, against whom a player has an unfinished game.
pub fn present_opponent(database: &Database, player: Option<PlayerId>) -> Result<Option<String>> {
    let sql = "SELECT iif(white = ?1, black_name, white_name) FROM games
               WHERE (white = ?1 OR black = ?1) AND ending IS NULL AND mode != 'practice'";
    database.find(sql, [player], |row| row.get(0))
}

/// Puts a new name on a player's side of every game that they played here.
pub fn relabel(store: &mut Store, Person { id, name }: &Person) -> Result<()> {
    store.write("UPDATE games SET white_name = ?2 WHERE white = ?1 AND mode != 'imported'", (id, name))?;
    store.write("UPDATE games SET black_name = ?2 WHERE black = ?1 AND mode != 'imported'", (id, name))
}

/// Deletes the games that concern nobody but a player, and aborts their others that are unfinished.
pub fn withdraw(store: &mut Store, player: PlayerId) -> Result<()> {
    let theirs = "SELECT id FROM games WHERE (white = ?1 OR black = ?1)";
    let private = format!("{theirs} AND mode IN ('practice', 'imported')");
    store.write(&format!("DELETE FROM moves WHERE game IN ({private})"), [player])?;
    store.write(&format!("DELETE FROM games WHERE id IN ({private})"), [player])?;
    let abort = "UPDATE games SET ending = 'aborted', draw_offer = NULL";
    store.write(&format!("{abort} WHERE id IN ({theirs} AND ending IS NULL)"), [player])
}

/// The unfinished games with a clock that waits for nobody.
pub fn on_the_clock(database: &Database) -> Result<Vec<GameId>> {
    let sql = "SELECT id FROM games WHERE ending IS NULL AND mode != 'practice' AND base IS NOT NULL";
    database.find_all(sql, [], |row| row.get(0))
}

pub fn count_running(database: &Database, player: PlayerId) -> Result<u32> {
    database.count("SELECT count(*) FROM games WHERE (white = ?1 OR black = ?1) AND ending IS NULL", [player])
}

/// The game that a player began with a key.
pub fn find_by_key(
    database: &Database,
    player: Option<PlayerId>,
    key: Option<&str>,
) -> Result<Option<GameId>> {
    let sql = "SELECT id FROM games WHERE (white = ?1 OR black = ?1) AND start_key = ?2";
    database.find(sql, (player, key), |row| row.get(0))
}

pub fn set_key(store: &mut Store, id: GameId, key: Option<&str>) -> Result<()> {
    store.write("UPDATE games SET start_key = ?2 WHERE id = ?1", (id, key))
}

/// A game without its moves, and the FEN from which they start.
fn read_game(row: &Row) -> rusqlite::Result<(GameRecord, String)> {
    let Word::<Mode>(mode) = row.get("mode")?;
    let seat = |player, name| match row.get(player)? {
        Some(id) => row.get(name).map(|name| Seat::Person(Person { id, name })),
        None if row.get("pip")? => Ok(Seat::Pip),
        None => match (row.get("level")?, row.get("bot_rating")?) {
            (_, Some(rating)) if !mode.is_rated() => Ok(Seat::Sparring { rating }),
            (Some(level), rating) => Ok(Seat::Bot { level, rating }),
            (None, _) => row.get(name).map(|name| Seat::Stranger { name }),
        },
    };
    let seats = [seat("white", "white_name")?, seat("black", "black_name")?];
    let white_halves: Option<u32> = row.get("white_halves")?;
    let record = GameRecord {
        aids: Aids { assist: row.get("assist")?, reactions: row.get("reactions")? },
        turn_spent: duration(row.get("turn_spent_ms")?),
        draw_offer: read_color(row, "draw_offer")?,
        finish: read_finish(row)?,
        rematch: row.get("running_rematch")?,
        earlier_halves: white_halves.zip(row.get("black_halves")?).map(Into::into),
        ..GameRecord::new(seats, mode, Position::start(), read_clock(row)?, row.get("started")?)
    };
    Ok((record, row.get("start_fen")?))
}

fn read_move(row: &Row) -> rusqlite::Result<(String, Option<Duration>, StoredJudgement)> {
    Ok((row.get("uci")?, row.get::<_, Option<u32>>("clock_ms")?.map(duration), StoredJudgement::read(row)?))
}

/// The longest clock, after the longest game, fits with room to spare.
fn millis(time: Duration) -> u32 {
    time.as_millis().try_into().unwrap_or(u32::MAX)
}

fn duration(ms: u32) -> Duration {
    Duration::from_millis(ms.into())
}
