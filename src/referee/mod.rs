//! Matches between UCI engines: scheduling, rulings, records and statistics.
//!
//! [`Match`] takes [`Settings`] and reports [`Event`]s. It prints nothing itself.

mod adjudication;
mod archive;
pub mod check;
mod ending;
mod error;
mod game;
mod journal;
mod ledger;
mod openings;
mod player;
mod runner;
mod schedule;
mod settings;
mod standings;
pub mod stats;
mod transcript;
mod worker;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use ending::{Ending, Reason};
pub use error::MatchError;
pub use game::{MoveReport, Ply};
pub use journal::{Invocation, Saving};
pub use openings::{Book, BookFormat, Openings};
pub use runner::{Conclusion, Event, Match, Progress};
pub use schedule::{Fixture, Format, Schedule};
pub use settings::{Entrant, MoveLimits, Settings};
pub use standings::{Faults, Standings};
pub use transcript::{Detail, Notation, PgnStyle, score_text};
