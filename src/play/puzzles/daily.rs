//! The Daily Puzzle. A date has one puzzle for everyone, and each player has their own midnight.

use jiff::civil::{Date, Time};
use jiff::tz::Offset;
use jiff::{Timestamp, ToSpan};

use super::attempt::{Attempt, AttemptEnding, Source};
use super::attempts::{self, read_date};
use super::messages::{DailyRecord, DailyResult};
use super::task::Task;
use crate::notation::fen;
use crate::play::hub::{Asker, Context, Outcome};
use crate::play::model::{Code, PlayerId, Refusal};
use crate::play::players;
use crate::play::store::columns::Word;
use crate::play::store::{self, Database, Store};
use crate::puzzles::shipped::{self, Entry};

/// From Monday to Sunday.
const RATINGS: [u16; 7] = [1000, 1150, 1300, 1450, 1600, 1750, 1900];
/// Within this of its day's rating, any puzzle is as good as another.
const REACH: u16 = 75;
const DAYS_BACK: i32 = 365;

/// The calendar of someone whose clocks are so many minutes ahead of UTC.
pub struct Calendar {
    offset: Offset,
    today: Date,
}

impl Calendar {
    pub fn new(now: Timestamp, utc_offset: Option<i32>) -> Result<Self, Refusal> {
        let minutes = Some(utc_offset.unwrap_or(0)).filter(|minutes| (-12 * 60..=14 * 60).contains(minutes));
        let offset = minutes.and_then(|minutes| Offset::from_seconds(minutes * 60).ok());
        let offset =
            offset.ok_or_else(|| Code::BadRequest.because("A utc_offset is from -720 to 840 minutes."))?;
        Ok(Self { offset, today: offset.to_datetime(now).date() })
    }

    fn first(&self) -> Date {
        self.today.saturating_sub(DAYS_BACK.days())
    }

    /// The midnight after a date, in seconds since 1970.
    fn end_of(&self, date: Date) -> i64 {
        let midnight = date.saturating_add(1.day()).to_datetime(Time::midnight());
        self.offset.to_timestamp(midnight).map_or(i64::MAX, Timestamp::as_second)
    }

    fn read(&self, text: &str) -> Result<Date, Refusal> {
        match text.parse() {
            Err(_) => Err(Code::BadRequest.because("That is not a date such as 2027-01-15.")),
            Ok(date) if date > self.today => Err(Code::NotFound.because("That day has not come yet.")),
            Ok(date) if date < self.first() => Err(Code::NotFound.because("Daily puzzles go back one year.")),
            Ok(date) => Ok(date),
        }
    }
}

/// The asker's attempt at the puzzle of a date, or of today.
pub fn open(cx: &mut Context, asker: Asker, calendar: &Calendar, date: Option<&str>) -> Outcome<Attempt> {
    let date = date.map_or(Ok(calendar.today), |text| calendar.read(text))?;
    let sql = "SELECT * FROM puzzle_attempts WHERE player = ?1 AND date = ?2";
    if let Some(attempt) = cx.store.find(sql, (asker.player, date.to_string()), attempts::read)? {
        return Ok(attempt);
    }
    players::count_newcomer(cx, asker)?;
    let (task, player) = (puzzle_of(&mut cx.store, date)?, players::enrol(cx, asker)?);
    Ok(attempts::add(&mut cx.store, player, Source::Daily { date, day_end: calendar.end_of(date) }, task)?)
}

pub fn record(cx: &mut Context, player: Option<PlayerId>, calendar: &Calendar) -> Outcome<DailyRecord> {
    let (today, task) = (calendar.today, puzzle_of(&mut cx.store, calendar.today)?);
    let days = days_of(&cx.store, player)?;
    let streaks = streaks(&days);
    // Until midnight, yesterday's streak can still go on.
    let alive = streaks.last().filter(|&&(last, _)| last.saturating_add(1.day()) >= today);
    let shown = days.iter().filter(|day| day.date >= calendar.first());
    Ok(DailyRecord {
        today: today.to_string(),
        first: calendar.first().to_string(),
        next_in: calendar.end_of(today) - cx.date(),
        fen: fen::write(&task.line.positions()[task.lead_in()]),
        you: task.solver().into(),
        streak: alive.map_or(0, |&(_, length)| length),
        best_streak: streaks.iter().map(|&(_, length)| length).max().unwrap_or(0),
        days: shown
            .map(|&Day { date, ending, is_on_time }| DailyResult {
                date: date.to_string(),
                ending,
                is_on_time,
            })
            .collect(),
    })
}

/// The streak that a player had on solving a date's puzzle, if that counted.
pub fn streak_on(database: &Database, player: PlayerId, date: Date) -> store::Result<u32> {
    let streaks = streaks(&days_of(database, Some(player))?);
    Ok(streaks.into_iter().find(|&(day, _)| day == date).map_or(0, |(_, length)| length))
}

struct Day {
    date: Date,
    ending: AttemptEnding,
    is_on_time: bool,
}

fn days_of(database: &Database, player: Option<PlayerId>) -> store::Result<Vec<Day>> {
    let sql = "SELECT date, ending, ended < day_end FROM puzzle_attempts
               WHERE player = ?1 AND date NOT NULL AND ending NOT NULL ORDER BY date";
    database.find_all(sql, [player], |row| {
        Ok(Day { date: read_date(row)?, ending: row.get::<_, Word<_>>(1)?.0, is_on_time: row.get(2)? })
    })
}

/// Each date whose puzzle was solved on the day, with the length of the streak up to it.
fn streaks(days: &[Day]) -> Vec<(Date, u32)> {
    let mut streaks: Vec<(Date, u32)> = Vec::new();
    for day in days.iter().filter(|day| day.is_on_time && day.ending == AttemptEnding::Solved) {
        let before = streaks.last().filter(|&&(last, _)| last.saturating_add(1.day()) == day.date);
        streaks.push((day.date, before.map_or(1, |&(_, length)| length + 1)));
    }
    streaks
}

/// The first look at a date fixes its puzzle for good.
fn puzzle_of(store: &mut Store, date: Date) -> Outcome<Task> {
    let key = date.to_string();
    if let Some(task) = store.find("SELECT * FROM daily_puzzles WHERE date = ?1", [&key], Task::read)? {
        return Ok(task);
    }
    let entry = choose(date).ok_or_else(|| Code::NotFound.because("This build has no puzzles."))?;
    let task = Task::from(entry.puzzle());
    let sql = "INSERT INTO daily_puzzles (date, puzzle, fen, moves, rating, themes) VALUES (?1, ?2, ?3, ?4, ?5, ?6)";
    let [fen, moves, themes] = task.columns();
    store.write(sql, (key, entry.id(), fen, moves, entry.rating(), themes))?;
    Ok(task)
}

/// It depends on the date and the shipped set alone, so every server of a release agrees. Each weekday goes
/// through the puzzles of its own band, a week at a time, and none comes again before all have come.
fn choose(date: Date) -> Option<&'static Entry> {
    let rating = RATINGS[date.weekday().to_monday_zero_offset() as usize];
    let distance = |entry: &Entry| entry.rating().abs_diff(rating);
    let too_short = "oneMove".parse().ok()?;
    let worthy = shipped::all().iter().filter(|entry| !entry.themes().contains(too_short));
    let reach = worthy.clone().map(distance).min()?.max(REACH - 1);
    let mut band = Vec::from_iter(worthy.filter(|entry| distance(entry) <= reach));
    band.sort_by_cached_key(|entry| crc32fast::hash(entry.id().as_bytes()));
    let week = date.duration_since(Date::ZERO).as_hours() / (7 * 24);
    Some(band[week.rem_euclid(band.len() as i64) as usize])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fortnight_repeats_no_puzzle_and_each_week_grows_harder() {
        let monday = jiff::civil::date(2027, 1, 4);
        let days = Vec::from_iter(monday.series(1.day()).take(14).map(|date| choose(date).unwrap()));
        assert_eq!(std::collections::HashSet::<&str>::from_iter(days.iter().map(|it| it.id())).len(), 14);
        assert!(days.iter().all(|entry| entry.puzzle().solution().len() > 1));
        assert!(days.chunks(7).all(|week| week.is_sorted_by_key(|entry| entry.rating())));
    }
}
