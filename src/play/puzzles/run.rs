//! One run of Puzzle Rush, and its row in the table `rushes`.

use std::time::Duration;

use rusqlite::Row;

use super::attempt::RunId;
use super::attempts::read_word;
use super::messages::{RushEnding, RushMode};
use crate::play::model::{Moment, PlayerId};
use crate::play::store::columns::Word;
use crate::play::store::{Database, Result, Store};

const LIVES: u32 = 3;
const FIRST_RATING: u32 = 500;
const RATING_STEP: u32 = 50;
const TOP_RATING: u32 = 2600;

impl RushMode {
    pub const ALL: [Self; 3] = [Self::ThreeMinutes, Self::FiveMinutes, Self::Survival];

    fn time(self) -> Option<Duration> {
        match self {
            Self::ThreeMinutes => Some(Duration::from_secs(180)),
            Self::FiveMinutes => Some(Duration::from_secs(300)),
            Self::Survival => None,
        }
    }
}

pub struct Run {
    pub id: RunId,
    pub player: PlayerId,
    pub mode: RushMode,
    pub score: u32,
    pub misses: u32,
    /// `None` with no clock, and once it has ended.
    pub ends_at: Option<Moment>,
    /// What the clock showed when the run was last saved.
    left: Option<Duration>,
    pub ending: Option<RushEnding>,
}

impl Run {
    /// `date` is in seconds since 1970.
    pub fn add(store: &mut Store, player: PlayerId, mode: RushMode, date: i64, now: Moment) -> Result<Self> {
        let sql = "INSERT INTO rushes (player, mode, started) VALUES (?1, ?2, ?3)";
        let id = store.insert(sql, (player, Word(mode), date))?;
        let mut run =
            Self { id, player, mode, score: 0, misses: 0, ends_at: None, left: mode.time(), ending: None };
        run.restart_clock(now);
        Ok(run)
    }

    pub fn find(database: &Database, id: RunId) -> Result<Option<Self>> {
        database.find("SELECT * FROM rushes WHERE id = ?1", [id], Self::read)
    }

    /// A player has at most one for each mode.
    pub fn running(database: &Database, player: Option<PlayerId>, mode: RushMode) -> Result<Option<Self>> {
        let sql = "SELECT * FROM rushes WHERE player = ?1 AND mode = ?2 AND ending IS NULL";
        database.find(sql, (player, Word(mode)), Self::read)
    }

    pub fn all_on_the_clock(database: &Database) -> Result<Vec<Self>> {
        database.find_all("SELECT * FROM rushes WHERE ending IS NULL AND left_ms NOT NULL", [], Self::read)
    }

    pub fn lives(&self) -> u32 {
        LIVES.saturating_sub(self.misses)
    }

    /// How hard a puzzle should be that comes after so many others.
    pub fn rating_at(index: u32) -> u16 {
        (FIRST_RATING + RATING_STEP * index).min(TOP_RATING) as u16
    }

    /// Lets the clock run on from what it last showed.
    pub fn restart_clock(&mut self, now: Moment) {
        self.ends_at = self.left.map(|left| now + left);
    }

    pub fn end(&mut self, ending: RushEnding) {
        (self.ending, self.ends_at) = (Some(ending), None);
    }

    pub fn save(&self, store: &mut Store, now: Moment) -> Result<()> {
        let sql = "UPDATE rushes SET score = ?2, misses = ?3, left_ms = ?4, ends_at_ms = ?5, ending = ?6 WHERE id = ?1";
        let (left, ends_at) =
            self.ends_at.map(|end| ((end - now).as_millis() as i64, end.millis() as i64)).unzip();
        store.write(sql, (self.id, self.score, self.misses, left, ends_at, self.ending.map(Word)))
    }

    fn read(row: &Row) -> rusqlite::Result<Self> {
        let span = |column| -> rusqlite::Result<_> {
            Ok(row.get::<_, Option<i64>>(column)?.map(|ms| Duration::from_millis(ms.unsigned_abs())))
        };
        Ok(Self {
            id: row.get("id")?,
            player: row.get("player")?,
            mode: row.get::<_, Word<_>>("mode")?.0,
            score: row.get("score")?,
            misses: row.get("misses")?,
            ends_at: span("ends_at_ms")?.map(|span| Moment::default() + span),
            left: span("left_ms")?,
            ending: read_word(row, "ending")?,
        })
    }
}
