//! Saving and loading one game.

use std::time::Duration;

use rusqlite::Row;

use super::columns::{Word, color_word, read_color, read_finish, read_pace};
use super::{Result, Store, StoreError, verdicts};
use crate::chess::{Game, Position};
use crate::notation::{fen, lan};
use crate::play::player::Identity;
use crate::play::record::{GameId, GameRecord, Note, Seat};
use crate::play::terms::Aids;
use crate::review::Judgement;

impl Store {
    /// Adds a game with no moves, whose people are enrolled already.
    pub fn add_game(&self, record: &GameRecord) -> Result<GameId> {
        let sql = "INSERT INTO games
                     (white, black, white_name, black_name, level, base, increment, start_fen, fen, started)
                   VALUES ((SELECT id FROM players WHERE token_hash = ?1),
                           (SELECT id FROM players WHERE token_hash = ?2),
                           ?3, ?4, ?5, ?6, ?7, ?8, ?8, ?9)";
        let [white, black] = &record.seats;
        let hash = |seat: &Seat| seat.identity.map(|identity| identity.0);
        let (base, increment) = record.pace.map(|pace| (pace.base, pace.increment)).unzip();
        let start = fen::write(record.game.start());
        let (level, started) = (record.level, record.started);
        self.write(
            sql,
            (hash(white), hash(black), &white.name, &black.name, level, base, increment, start, started),
        )?;
        let id = self.connection.last_insert_rowid();
        self.save_game(id, record, 0)?;
        Ok(id)
    }

    /// Saves a game whose first `kept` moves are stored as they are.
    pub fn save_game(&self, id: GameId, record: &GameRecord, kept: usize) -> Result<()> {
        self.write("DELETE FROM moves WHERE game = ?1 AND ply > ?2", (id, kept as i64))?;
        for index in kept..record.plies() {
            let sql = "INSERT INTO moves (game, ply, uci, clock_ms) VALUES (?1, ?2, ?3, ?4)";
            let uci = lan::write(record.game.moves()[index], true);
            self.write(sql, (id, index as i64 + 1, uci, record.notes[index].clock.map(millis)))?;
        }
        let sql = "UPDATE games SET fen = ?2, plies = ?3, turn_spent_ms = ?4, assist = ?5, reactions = ?6,
                   draw_offer = ?7, ending = ?8, winner = ?9, rematch = ?10 WHERE id = ?1";
        let values = (
            id,
            fen::write(record.game.position()),
            record.plies() as i64,
            millis(record.turn_spent),
            record.aids.assist,
            record.aids.reactions,
            color_word(record.offer.filter(|_| record.is_running())),
            record.finish.map(|finish| Word(finish.ending)),
            color_word(record.finish.and_then(|finish| finish.winner)),
            record.rematch,
        );
        self.write(sql, values)
    }

    pub fn save_verdict(&self, id: GameId, index: usize, verdict: &Judgement) -> Result<()> {
        let sql = "UPDATE moves SET verdict = ?3 WHERE game = ?1 AND ply = ?2";
        self.write(sql, (id, index as i64 + 1, verdicts::write(verdict)))
    }

    pub fn load_game(&self, id: GameId) -> Result<Option<GameRecord>> {
        let sql = "SELECT *,
                     (SELECT token_hash FROM players WHERE id = game.white) AS white_hash,
                     (SELECT token_hash FROM players WHERE id = game.black) AS black_hash,
                     (SELECT id FROM games WHERE id = game.rematch AND ending IS NULL) AS running_rematch
                   FROM games AS game WHERE id = ?1";
        let Some((mut record, start)) = self.find(sql, [id], read_game)? else { return Ok(None) };
        record.game = Game::new(fen::parse(&start).map_err(|_| StoreError::Damaged(id))?);
        let sql = "SELECT uci, clock_ms, verdict FROM moves WHERE game = ?1 ORDER BY ply";
        let moves: Vec<(String, Option<u32>, Option<String>)> =
            self.find_all(sql, [id], |row| row.try_into())?;
        for (uci, clock_ms, verdict) in moves {
            let before = *record.game.position();
            let mv = lan::parse(&before, &uci).ok().filter(|&mv| record.game.play(mv).is_ok());
            let mv = mv.ok_or(StoreError::Damaged(id))?;
            // A verdict that cannot be read is simply made again.
            let verdict = verdict.and_then(|json| verdicts::read(&json, before, mv));
            record.notes.push(Note { clock: clock_ms.map(duration), verdict });
        }
        Ok(Some(record))
    }
}

/// A game without its moves, and the FEN from which they start.
fn read_game(row: &Row) -> rusqlite::Result<(GameRecord, String)> {
    let seat = |hash, name| -> rusqlite::Result<Seat> {
        Ok(Seat { identity: row.get::<_, Option<[u8; 32]>>(hash)?.map(Identity), name: row.get(name)? })
    };
    let seats = [seat("white_hash", "white_name")?, seat("black_hash", "black_name")?];
    let record = GameRecord {
        level: row.get("level")?,
        aids: Aids { assist: row.get("assist")?, reactions: row.get("reactions")? },
        turn_spent: duration(row.get("turn_spent_ms")?),
        offer: read_color(row, "draw_offer")?,
        finish: read_finish(row)?,
        rematch: row.get("running_rematch")?,
        started: row.get("started")?,
        ..GameRecord::new(seats, Position::start(), read_pace(row)?)
    };
    Ok((record, row.get("start_fen")?))
}

/// The longest clock, after the longest game, fits with room to spare.
fn millis(time: Duration) -> u32 {
    time.as_millis().try_into().unwrap_or(u32::MAX)
}

fn duration(ms: u32) -> Duration {
    Duration::from_millis(ms.into())
}
