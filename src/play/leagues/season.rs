//! A season: a calendar month in UTC.

use std::fmt;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use rusqlite::ToSql;
use rusqlite::types::{Assign, FromSql, FromSqlResult, ValueRef};
use serde::{Deserialize, Serialize};

/// The year times 100, plus the month.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Season(i32);

impl Season {
    /// The season of a date in seconds since 1970.
    pub fn of(date: i64) -> Self {
        let day = TimeZone::UTC.to_datetime(Timestamp::from_second(date).unwrap_or_default());
        Self(i32::from(day.year()) * 100 + i32::from(day.month()))
    }

    pub fn next(self) -> Self {
        Self(if self.0 % 100 == 12 { self.0 - 11 + 100 } else { self.0 + 1 })
    }

    /// The first second of the next one.
    pub fn end(self) -> i64 {
        let Self(next) = self.next();
        let day = Date::new((next / 100) as i16, (next % 100) as i8, 1).unwrap_or(Date::MAX);
        TimeZone::UTC.to_timestamp(day.into()).unwrap_or(Timestamp::MAX).as_second()
    }
}

impl fmt::Display for Season {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:02}", self.0 / 100, self.0 % 100)
    }
}

impl ToSql for Season {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        self.0.to_sql(column)
    }
}

impl FromSql for Season {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        i32::column_result(value).map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_season_ends_at_midnight_in_utc() {
        let second = |text: &str| text.parse::<Timestamp>().unwrap().as_second();
        for (last_second, season, next) in
            [("2026-12-31T23:59:59Z", 202_612, 202_701), ("2028-02-29T23:59:59Z", 202_802, 202_803)]
        {
            let date = second(last_second);
            assert_eq!([Season::of(date), Season::of(date + 1)], [Season(season), Season(next)]);
            assert_eq!((Season(season).end(), Season(season).next()), (date + 1, Season(next)));
        }
    }
}
