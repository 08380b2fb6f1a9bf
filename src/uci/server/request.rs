//! A line of input: a UCI command, or one of the extras that people and tools type.

use super::advice::advice;
use super::genfens;
use crate::uci::wire::{Command, CommandError, Line, MAX_LINE_BYTES, excerpt, split_word};

/// Deeper counts would overflow, long after everyone stopped waiting.
const MAX_PERFT_DEPTH: u32 = 20;
const MAX_BENCH_DEPTH: u32 = 64;

/// What a line of input asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// A command of the protocol.
    Uci(Command),
    /// A command beyond it.
    Extra(Extra),
    /// A line that cannot be followed.
    Refused {
        /// Why not.
        reason: String,
        /// It was meant to set the position, so the old one must not be searched in its place.
        voids_position: bool,
    },
}

/// The commands beyond the protocol.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Extra {
    /// `d`
    Diagram,
    /// `eval`
    Eval,
    /// `policy`
    Policy,
    /// `help`
    Help,
    /// `go perft DEPTH`
    Perft(u32),
    /// `bench [DEPTH]`
    Bench(Option<u32>),
    /// `genfens COUNT seed SEED book PATH`
    GenFens(genfens::Order),
    /// `spsa`
    #[cfg(feature = "tune")]
    Spsa,
}

impl Request {
    /// Reads a line. Blank lines and `#` comments give `None`.
    pub fn parse(line: &Line) -> Option<Self> {
        let (Line::Text(text) | Line::TooLong(text)) = line;
        let text = text.trim_start_matches('\u{feff}').trim();
        if matches!(line, Line::TooLong(_)) {
            let reason = format!("ignored a line of more than {MAX_LINE_BYTES} bytes: '{}'", excerpt(text));
            let voids_position =
                matches!(Command::parse(text), Ok(Command::Position(_)) | Err(CommandError::Position));
            return Some(Self::Refused { reason, voids_position });
        }
        if text.is_empty() || text.starts_with('#') {
            return None;
        }
        let refused = |reason| Self::Refused { reason, voids_position: false };
        Some(match parse_extra(text) {
            Some(extra) => extra.map_or_else(refused, Self::Extra),
            None => match Command::parse(text) {
                Ok(command) => Self::Uci(command),
                Err(CommandError::Unknown(_)) if text.eq_ignore_ascii_case("exit") => {
                    Self::Uci(Command::Quit)
                }
                Err(error @ CommandError::Unknown(_)) => refused(format!("{error}; {}", advice(text))),
                Err(error) => Self::Refused {
                    reason: error.to_string(),
                    voids_position: error == CommandError::Position,
                },
            },
        })
    }
}

/// Whether the first word of `text` is a command.
pub fn starts_command(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or_default();
    parse_extra(word).is_some() || !matches!(Command::parse(word), Err(CommandError::Unknown(_)))
}

fn parse_extra(text: &str) -> Option<Result<Extra, String>> {
    let (word, rest) = first_word(text);
    let perft = |rest| parse_depth("perft", rest, MAX_PERFT_DEPTH).map(Extra::Perft);
    Some(match word.as_str() {
        "d" => Ok(Extra::Diagram),
        "eval" => Ok(Extra::Eval),
        "policy" => Ok(Extra::Policy),
        "help" => Ok(Extra::Help),
        "perft" => perft(rest),
        "go" if first_word(rest).0 == "perft" => perft(first_word(rest).1),
        "bench" if rest.is_empty() => Ok(Extra::Bench(None)),
        "bench" => parse_depth("bench", rest, MAX_BENCH_DEPTH).map(Some).map(Extra::Bench),
        "genfens" => genfens::Order::parse(rest).map(Extra::GenFens),
        #[cfg(feature = "tune")]
        "spsa" => Ok(Extra::Spsa),
        _ => return None,
    })
}

/// The first word in lower case, and the rest.
pub(super) fn first_word(text: &str) -> (String, &str) {
    let (word, rest) = split_word(text);
    (word.to_ascii_lowercase(), rest)
}

fn parse_depth(command: &str, text: &str, max: u32) -> Result<u32, String> {
    let depth = text.parse().ok().filter(|depth| (1..=max).contains(depth));
    depth.ok_or_else(|| format!("{command} takes a depth from 1 to {max}, not '{}'", excerpt(text)))
}
