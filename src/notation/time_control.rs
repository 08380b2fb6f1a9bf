//! Time controls as text: `[MOVES/]BASE[+INCREMENT]`.
//!
//! Players count the base in minutes (`3+2`); PGN and match runners count it in seconds (`180+2`).
//! The increment is always in seconds, and a base such as `2:30` is minutes and seconds in both.

use std::time::Duration;

use super::excerpt;
use crate::chess::TimeControl;

/// No time is longer than a year, which keeps all sums of times far from overflow.
const MAX_SECONDS: f64 = 366.0 * 86_400.0;

/// Text that is not a time control, or gives no time at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{text}' is not a time control such as {examples}")]
pub struct TimeControlError {
    text: String,
    examples: &'static str,
}

/// Reads a time control whose base is in minutes, as players write it.
pub fn parse_minutes(text: &str) -> Result<TimeControl, TimeControlError> {
    let examples = "3+2 (minutes, plus seconds a move), 0:10+0.1 or 40/90";
    parse(text, 60.0).ok_or_else(|| TimeControlError { text: excerpt(text), examples })
}

/// Reads a time control whose base is in seconds, as PGN and match runners write it.
pub fn parse_seconds(text: &str) -> Result<TimeControl, TimeControlError> {
    let examples = "10+0.1 (seconds, plus seconds a move), 2:30+1 or 40/60";
    parse(text, 1.0).ok_or_else(|| TimeControlError { text: excerpt(text), examples })
}

/// Writes a time control in seconds, as PGN's `TimeControl` tag has it.
pub fn write(control: &TimeControl) -> String {
    let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
    let period = control.moves_per_period.map_or(String::new(), |moves| format!("{moves}/"));
    let increment = seconds(control.increment);
    let increment = if increment > 0.0 { format!("+{increment}") } else { String::new() };
    format!("{period}{}{increment}", seconds(control.base))
}

/// Reads a length of time, to the millisecond. A number with no `ms` or `s` after it counts
/// `unit_seconds` each.
pub fn parse_duration(text: &str, unit_seconds: f64) -> Option<Duration> {
    let text = text.trim();
    let suffixed = [("ms", 0.001), ("s", 1.0)]
        .into_iter()
        .find_map(|(name, unit)| Some((text.strip_suffix(name)?, unit)));
    let (number, unit) = suffixed.unwrap_or((text, unit_seconds));
    let is_plain = number.chars().all(|c| c.is_ascii_digit() || c == '.');
    let seconds = number.parse::<f64>().ok().filter(|_| is_plain)? * unit;
    (seconds <= MAX_SECONDS).then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
}

fn parse(text: &str, base_unit_seconds: f64) -> Option<TimeControl> {
    let (moves_per_period, times) = match text.split_once('/') {
        Some((moves, times)) => (Some(moves.trim().parse().ok()?), times),
        None => (None, text),
    };
    let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
    let increment = parse_duration(increment, 1.0)?;
    let base = match base.split_once(':') {
        Some((minutes, seconds)) => parse_duration(minutes, 60.0)? + parse_duration(seconds, 1.0)?,
        None => parse_duration(base, base_unit_seconds)?,
    };
    // With `0+2` there would be no time for the first move.
    let base = if base.is_zero() { increment } else { base };
    (!base.is_zero()).then_some(TimeControl { base, increment, moves_per_period })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_both_units_and_writes_seconds() {
        for (text, as_minutes, as_seconds) in [
            ("3+2", "180+2", "3+2"),
            ("1+0", "60", "1"),
            ("0.5+0.01", "30+0.01", "0.5+0.01"),
            ("2:30+1", "150+1", "150+1"),
            ("40/60", "40/3600", "40/60"),
            (" 40/1:30.5 + 30 ", "40/90.5+30", "40/90.5+30"),
            ("10s+100ms", "10+0.1", "10+0.1"),
            ("0+2", "2+2", "2+2"),
        ] {
            assert_eq!(write(&parse_minutes(text).unwrap()), as_minutes);
            assert_eq!(write(&parse_seconds(text).unwrap()), as_seconds);
        }
    }

    #[test]
    fn refuses_what_is_not_a_time() {
        for text in
            ["", "0", "0+0", "-1+1", "1+-1", "nan", "inf", "1e9", "99999999999", "0/60", "3+", "1:2:3", "1,5"]
        {
            assert!(parse_seconds(text).unwrap_err().to_string().contains(&format!("'{text}'")));
        }
    }
}
