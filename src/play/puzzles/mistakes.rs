//! A player's own mistakes and blunders, which come back at growing intervals until they are learnt.
//!
//! They are read from the games' judgements, so they come and go with the games and their reviews.

use super::attempt::{Attempt, Grade, Source};
use super::attempts;
use super::messages::{MistakeOrigin, MistakeTally};
use super::task::Task;
use crate::chess::Game;
use crate::play::games::{self, GameRecord, JudgementView};
use crate::play::hub::{Asker, Context, Outcome};
use crate::play::insights;
use crate::play::model::{Code, GameId, PlayedMove, PlayerId};
use crate::play::store::{self, Database, Store, StoreError};
use crate::review::Judgement;

const HOUR: i64 = 3600;
const DAY: i64 = 24 * HOUR;
/// Someone who practises each evening should not find a mistake an hour short of due.
const SLACK: i64 = 4 * HOUR;
/// The wait after so many right answers in a row. After one more, the mistake is learnt.
const WAITS: [i64; 5] = [600, DAY - SLACK, 3 * DAY - SLACK, 7 * DAY - SLACK, 21 * DAY - SLACK];
/// How much of the better line is shown.
const LINE_PLIES: usize = 5;
/// So many errors whose records cannot be read are passed over.
const CANDIDATES: u32 = 10;

/// The errors of the player `?1` in finished games. One that was never tried is due at 0.
const ERRORS: &str = "
    (SELECT id AS game, judgements.ply AS ply, started, iif(streak IS NULL, 0, due) AS due
     FROM games CROSS JOIN judgements INDEXED BY errors_of_game
          ON judgements.game = id AND mark IN ('mistake', 'blunder')
     LEFT JOIN imports ON imports.game = id
     LEFT JOIN mistakes ON mistakes.game = id AND mistakes.ply = judgements.ply
     WHERE (white = ?1 OR black = ?1) AND ending != 'aborted' AND has_side IS NOT 0
           AND iif(judgements.ply % 2 = (instr(start_fen, ' w ') > 0), white, black) = ?1)";

/// One that has come back goes before a new one, and the new ones begin with the latest game.
pub fn open(cx: &mut Context, asker: Asker) -> Outcome<Attempt> {
    games::require_no_opponent(cx, asker)?;
    let none_is_due = || Code::NotFound.because("None of your mistakes is due.");
    let player = asker.player.ok_or_else(none_is_due)?;
    let sql = format!(
        "SELECT game, ply FROM {ERRORS} WHERE due <= ?2 ORDER BY due = 0, due, started DESC, game DESC, ply LIMIT ?3"
    );
    let due =
        cx.store.find_all(&sql, (player, cx.date(), CANDIDATES), |row| Ok((row.get(0)?, row.get(1)?)))?;
    for (game, ply) in due {
        let sql = "SELECT * FROM puzzle_attempts WHERE game = ?1 AND game_ply = ?2 AND grade IS NULL";
        if let Some(attempt) = cx.store.find(sql, (game, ply), attempts::read)? {
            return Ok(attempt);
        }
        if let Some(task) = GameError::load(&cx.store, game, ply)?.and_then(|error| error.task()) {
            cx.store.write("DELETE FROM puzzle_attempts WHERE game = ?1 AND game_ply = ?2", (game, ply))?;
            return Ok(attempts::add(&mut cx.store, player, Source::Mistake { game, ply }, task)?);
        }
    }
    Err(none_is_due().into())
}

/// Sets the time at which a mistake comes back. A hint is as good as a miss. `now` is in seconds since 1970.
pub fn schedule(store: &mut Store, attempt: &Attempt, game: GameId, ply: u32, now: i64) -> store::Result<()> {
    let before = store
        .count("SELECT ifnull(max(streak), 0) FROM mistakes WHERE game = ?1 AND ply = ?2", (game, ply))?;
    let streak = if attempt.grade == Some(Grade::Right) { before + 1 } else { 0 };
    let due = WAITS.get(streak as usize).map(|wait| now + wait);
    let sql = "INSERT OR REPLACE INTO mistakes (game, ply, player, streak, due) VALUES (?1, ?2, ?3, ?4, ?5)";
    store.write(sql, (game, ply, attempt.player, streak, due))
}

pub fn tally(database: &Database, player: Option<PlayerId>, now: i64) -> store::Result<MistakeTally> {
    let mut unreviewed = Vec::new();
    for game in insights::latest_games(database, player)? {
        let sql = "SELECT plies > (SELECT count(*) FROM judgements WHERE game = ?1) FROM games WHERE id = ?1";
        unreviewed.extend((database.count(sql, [game])? > 0).then_some(game));
    }
    let sql = format!(
        "SELECT count(*) FILTER (WHERE due <= ?2), count(*) FILTER (WHERE due > ?2),
                count(*) FILTER (WHERE due IS NULL), min(due - ?2) FILTER (WHERE due > ?2) FROM {ERRORS}"
    );
    let counts =
        database.find(&sql, (player, now), |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?)))?;
    let (due, waiting, learnt, next_in) = counts.unwrap_or_default();
    Ok(MistakeTally { due, waiting, learnt, next_in, unreviewed })
}

pub fn origin(cx: &Context, attempt: &Attempt, game: GameId, ply: u32) -> store::Result<MistakeOrigin> {
    let GameError { record, judgement, .. } =
        GameError::load(&cx.store, game, ply)?.ok_or(StoreError::Damaged(game))?;
    let (sql, now) = ("SELECT due - ?3 FROM mistakes WHERE game = ?1 AND ply = ?2", cx.date());
    let back_in = cx.store.find(sql, (game, ply, now), |row| row.get(0))?.flatten();
    Ok(MistakeOrigin {
        game,
        ply,
        opponent: record.seat(!judgement.mover()).name(),
        played: PlayedMove::new(&judgement.position, judgement.played),
        verdict: attempt.ending.map(|_| JudgementView::whole(&judgement)),
        back_in: attempt.grade.and(back_in),
        due: cx
            .store
            .count(&format!("SELECT count(*) FROM {ERRORS} WHERE due <= ?2"), (attempt.player, now))?,
    })
}

/// A judged move, in its game.
pub struct GameError {
    record: GameRecord,
    index: usize,
    pub judgement: Judgement,
}

impl GameError {
    /// `None` if the game or the judgement is gone, or cannot be read.
    pub fn load(database: &Database, game: GameId, ply: u32) -> store::Result<Option<Self>> {
        let record = match games::load(database, game) {
            Err(StoreError::Damaged(_)) => None,
            other => other?,
        };
        Ok(record.and_then(|record| {
            let index = (ply as usize).checked_sub(1)?;
            let judgement = record.notes.get(index)?.judgement.clone()?;
            Some(Self { record, index, judgement })
        }))
    }

    /// The game up to the error, so that a judge sees its repetitions.
    pub fn game_before(&self) -> Game {
        self.record.game_after(self.index)
    }

    /// The opponent's move before the error, if there was one, and then the better line.
    fn task(&self) -> Option<Task> {
        let (game, start) = (&self.record.game, self.index.saturating_sub(1));
        let better = &self.judgement.best_line;
        // The solver must have the last move.
        let last = better.len().min(LINE_PLIES).checked_sub(1)? / 2 * 2;
        let mut line = Game::new(game.positions()[start]);
        for &mv in game.moves()[start..self.index].iter().chain(&better[..=last]) {
            line.play(mv).ok()?;
        }
        Some(Task { line, id: None, rating: None, themes: Vec::new() })
    }
}
