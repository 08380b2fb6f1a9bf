//! A game as PGN.

use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::notation::pgn::{GameResult, Record};
use crate::openings::Opening;
use crate::play::games::GameRecord;
use crate::play::imports;
use crate::play::model::{Ending, GameId};
use crate::play::store::{Database, Result};

/// An imported game is as it came. Any game gains the name of its opening.
pub fn read_pgn(database: &Database, id: GameId, record: &GameRecord) -> Result<Record> {
    let mut pgn = imports::original(database, id)?.unwrap_or_else(|| as_played(record));
    if let Some(opening) = Opening::of_game(&record.game) {
        opening.fill_tags(&mut pgn.tags);
    }
    Ok(pgn)
}

/// The moves with their clocks. The review's marks stay out: they would be help in a running game.
fn as_played(record: &GameRecord) -> Record {
    let started =
        Timestamp::from_second(record.started).unwrap_or_default().to_zoned_datetime(TimeZone::system());
    let time_control =
        record.clock_setting.map_or("-".into(), |clock| format!("{}+{}", clock.base, clock.increment));
    let termination = match record.finish.map(|finish| finish.ending) {
        None => "unterminated",
        Some(Ending::Timeout) => "time forfeit",
        Some(Ending::Abandonment | Ending::Aborted) => "abandoned",
        Some(_) => "normal",
    };
    let [white, black] = &record.seats;
    let mut pgn = Record::from_game(&record.game)
        .with_tag("Event", if record.mode.is_rated() { "Rated game" } else { "Casual game" })
        .with_tag("Site", "Tabiya")
        .with_tag("Date", started.strftime("%Y.%m.%d").to_string())
        .with_tag("Round", "-")
        .with_tag("White", white.name())
        .with_tag("Black", black.name())
        .with_tag("TimeControl", time_control)
        .with_tag("Termination", termination)
        .with_comments(record.notes.iter().map(|note| note.clock.map(clock_comment).unwrap_or_default()));
    pgn.set_result(record.finish.map_or(GameResult::Unknown, |finish| finish.result()));
    if let Some(finish) = record.finish {
        pgn.main_line.push_comment(finish.text());
    }
    pgn
}

fn clock_comment(left: Duration) -> String {
    let seconds = left.as_secs();
    let tenths = left.subsec_millis() / 100;
    format!("[%clk {}:{:02}:{:02}.{tenths}]", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
