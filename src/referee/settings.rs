//! Everything that decides how a match is played.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Value, json};

use super::stats::{Sprt, Unit};
use super::{Adjudication, Book, MatchError, PgnStyle, Saving, Schedule};
use crate::chess::{FlagRule, TimeControl};
use crate::notation::time_control;
use crate::uci::client::{Launch, Log};

/// A match.
#[derive(Clone)]
pub struct Settings {
    /// Two engines or more.
    pub entrants: Vec<Entrant>,
    /// Who plays whom, and how often.
    pub schedule: Schedule,
    /// Where the openings come from; without a book, the referee makes its own.
    pub book: Option<Book>,
    /// Whether the game is Chess960.
    pub chess960: bool,
    /// Decides all that is random. Without one, the referee picks one.
    pub seed: Option<u64>,
    /// When to end a game before the rules do.
    pub adjudication: Adjudication,
    /// When a fallen flag is a draw.
    pub flag_rule: FlagRule,
    /// The test that may end the match early.
    pub sprt: Option<Sprt>,
    /// Whether statistics count pairs of games, where the schedule has pairs.
    pub count_pairs: bool,
    /// How many games run at once.
    pub concurrency: usize,
    /// The rest between one game and the next.
    pub pause: Duration,
    /// How long an engine may stay silent when no clock is running.
    pub timeout: Duration,
    /// How long one move may take when there is no limit on time.
    pub move_timeout: Duration,
    /// The file that games are appended to.
    pub pgn: Option<PathBuf>,
    /// Whether a new match empties that file first.
    pub replace_pgn: bool,
    /// How games are written.
    pub pgn_style: PgnStyle,
    /// The file that final positions are appended to.
    pub epd: Option<PathBuf>,
    /// Whether a new match empties that file first.
    pub replace_epd: bool,
    /// Where to keep what is needed to resume.
    pub saving: Option<Saving>,
    /// Where to record what is said to and by the engines.
    pub log: Option<Log>,
    /// Whether to report each move as an event.
    pub report_moves: bool,
}

/// One engine in a match.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entrant {
    /// Its name in the results, if not the one it gives itself.
    pub name: Option<String>,
    /// How to start it.
    pub launch: Launch,
    /// UCI options, set in this order.
    pub options: Vec<(String, String)>,
    /// How long it may think.
    pub limits: MoveLimits,
    /// Whether it thinks on its opponent's time.
    pub ponder: bool,
    /// Whether each game gets a new process.
    pub restart: bool,
}

/// The limits on an engine's thinking. All that are set apply.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoveLimits {
    /// Its clock.
    pub clock: Option<TimeControl>,
    /// A fixed time for each move, in place of a clock.
    pub move_time: Option<Duration>,
    /// Plies for each move.
    pub depth: Option<u32>,
    /// Nodes for each move.
    pub nodes: Option<u64>,
    /// How far it may overrun its time; see [`margin`](Self::margin).
    pub margin: Option<Duration>,
}

impl MoveLimits {
    /// The margin in force. An engine with a fixed time stops only when that is up, so it needs one.
    pub fn margin(&self) -> Duration {
        self.margin.unwrap_or(Duration::from_millis(if self.move_time.is_some() { 250 } else { 0 }))
    }

    /// Whether the engine alone decides when to stop.
    pub fn is_unlimited(&self) -> bool {
        matches!(self, Self { clock: None, move_time: None, depth: None, nodes: None, .. })
    }

    fn problem(&self) -> Option<&'static str> {
        match self {
            Self { clock: Some(_), move_time: Some(_), .. } => {
                Some("has both a clock and a fixed time a move")
            }

            Self { depth: Some(0 | 256..), .. } => Some("needs a depth from 1 to 255"),
            Self { nodes: Some(0), .. } | Self { move_time: Some(Duration::ZERO), .. } => {
                Some("has a limit of zero")
            }
            _ => None,
        }
    }
}

impl Entrant {
    /// What to call it before it has said its name.
    pub fn label(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.launch.command.display().to_string())
    }

    fn terms(&self) -> Value {
        let MoveLimits { clock, move_time, depth, nodes, .. } = self.limits;
        json!({
            "name": self.name,
            "command": self.launch.command.to_string_lossy(),
            "args": self.launch.args,
            "dir": self.launch.dir.as_ref().map(|dir| dir.to_string_lossy()),
            "options": self.options,
            "clock": clock.as_ref().map(time_control::write),
            "move_time_ms": move_time.map(|time| time.as_millis()),
            "depth": depth,
            "nodes": nodes,
            "margin_ms": self.limits.margin().as_millis(),
            "ponder": self.ponder,
        })
    }
}

impl Settings {
    /// The default for [`timeout`](Self::timeout).
    pub const TIMEOUT: Duration = Duration::from_secs(15);
    /// The default for [`move_timeout`](Self::move_timeout).
    pub const MOVE_TIMEOUT: Duration = Duration::from_secs(3600);

    /// Two rounds of two games between each two of `entrants`, with nothing written to disk.
    pub fn new(entrants: Vec<Entrant>) -> Self {
        Self {
            entrants,
            schedule: Schedule::default(),
            book: None,
            chess960: false,
            seed: None,
            adjudication: Adjudication::default(),
            flag_rule: FlagRule::Simple,
            sprt: None,
            count_pairs: true,
            concurrency: 1,
            pause: Duration::ZERO,
            timeout: Self::TIMEOUT,
            move_timeout: Self::MOVE_TIMEOUT,
            pgn: None,
            replace_pgn: false,
            pgn_style: PgnStyle::default(),
            epd: None,
            replace_epd: false,
            saving: None,
            log: None,
            report_moves: false,
        }
    }

    /// What the statistics take for one trial.
    pub fn unit(&self) -> Unit {
        if self.count_pairs && self.schedule.has_pairs() { Unit::Pair } else { Unit::Game }
    }

    /// The number of games in the schedule.
    pub fn total_games(&self) -> u64 {
        self.schedule.total(self.entrants.len())
    }

    /// What the games depend on. A match can be resumed only on the same terms.
    pub fn terms(&self) -> Value {
        json!({
            "engines": self.entrants.iter().map(Entrant::terms).collect::<Vec<_>>(),
            "schedule": self.schedule,
            "variant": if self.chess960 { "chess960" } else { "standard" },
            "adjudication": self.adjudication,
            "flag_rule": if self.flag_rule == FlagRule::Fide { "fide" } else { "simple" },
        })
    }

    pub(super) fn validate(&self) -> Result<(), MatchError> {
        let Schedule { games_per_pairing, games_per_round, games_per_opening, .. } = self.schedule;
        let files: Vec<_> =
            self.pgn.iter().chain(&self.epd).chain(self.saving.as_ref().map(|s| &s.path)).collect();
        let shares_a_file =
            (0..files.len()).any(|i| files[..i].contains(&files[i]) && !files[i].starts_with("/dev"));
        let problems = [
            (self.entrants.len() < 2, "a match needs at least two engines"),
            (self.entrants.len() > 2 && self.sprt.is_some(), "an SPRT needs exactly two engines"),
            (
                [games_per_pairing, games_per_round, games_per_opening].contains(&0),
                "a match needs at least one game",
            ),
            (!(1..=4096).contains(&self.concurrency), "the concurrency must be from 1 to 4096"),
            (self.timeout.is_zero() || self.move_timeout.is_zero(), "a timeout must be above zero"),
            (shares_a_file, "the PGN, the EPD and the saved state each need a file of their own"),
        ];
        let general = problems.iter().find(|(found, _)| *found).map(|(_, problem)| problem.to_string());
        let of_entrant =
            |entrant: &Entrant| Some(format!("{} {}", entrant.label(), entrant.limits.problem()?));
        general
            .or_else(|| self.entrants.iter().find_map(of_entrant))
            .map_or(Ok(()), |p| Err(MatchError::Settings(p)))
    }
}
