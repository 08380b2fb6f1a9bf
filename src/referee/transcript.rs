//! A finished game as PGN and EPD.

use std::time::Duration;

use jiff::tz::TimeZone;

use super::game::Played;
use super::{Fixture, MoveLimits, Ply, Settings};
use crate::chess::{Move, Position};
use crate::notation::pgn::Record;
use crate::notation::{epd, fen, lan, san, time_control};
use crate::uci::wire::Score;

/// How games are written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PgnStyle {
    /// The `Event` tag.
    pub event: Option<String>,
    /// The `Site` tag.
    pub site: Option<String>,
    /// Whether to leave out comments, and the tags that are not needed to replay a game.
    pub minimal: bool,
    /// How moves are spelled.
    pub notation: Notation,
    /// What to say of each move beyond its score, depth and time.
    pub details: Vec<Detail>,
}

/// A way to spell moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// `Nxf3+`, as the standard asks.
    #[default]
    San,
    /// `Ng1xf3+`
    Lan,
    /// `g1f3`
    Uci,
}

/// A further field of a move's comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the protocol's own words")]
pub enum Detail {
    TimeLeft,
    Nodes,
    SelDepth,
    Nps,
    HashFull,
    TbHits,
    Pv,
}

/// A score in pawns, such as `+0.31`, or a mate in plies, such as `-M4`.
pub fn score_text(score: Score) -> String {
    match score {
        Score::Centipawns(0) => "0.00".into(),
        Score::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
        Score::Mate(moves @ 1..) => format!("+M{}", 2 * i64::from(moves) - 1),
        Score::Mate(moves) => format!("-M{}", -2 * i64::from(moves)),
    }
}

pub(super) fn epd(played: &Played) -> String {
    epd::write(&epd::Epd { position: *played.game.position(), operations: Vec::new() }) + "\n"
}

pub(super) fn pgn(played: &Played, fixture: Fixture, names: &[String], settings: &Settings) -> String {
    let style = &settings.pgn_style;
    let started = played.started.to_zoned_datetime(TimeZone::system());
    let mut record = Record::from_game(&played.game)
        .with_tag("Event", style.event.as_deref().unwrap_or("Engine match"))
        .with_tag("Site", style.site.as_deref().unwrap_or("?"))
        .with_tag("Date", started.strftime("%Y.%m.%d").to_string())
        .with_tag("Round", fixture.round.to_string())
        .with_tag("White", &names[fixture.players[0]])
        .with_tag("Black", &names[fixture.players[1]]);
    record.set_result(played.ending.result());
    if settings.chess960 {
        record = record.with_tag("Variant", "Chess960").with_tag("FEN", fen::write(played.game.start()));
    }
    if !style.minimal {
        let seconds = played.duration.as_secs();
        record = with_time_controls(record, fixture.players.map(|player| settings.entrants[player].limits))
            .with_tag("GameNumber", fixture.number.to_string())
            .with_tag("GameStartTime", started.strftime("%Y-%m-%dT%H:%M:%S%.3f%:z").to_string())
            .with_tag(
                "GameDuration",
                format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
            )
            .with_tag("PlyCount", played.game.moves().len().to_string())
            .with_tag("Termination", played.ending.termination());
        record = with_comments(record, played, &style.details);
    }
    match style.notation {
        Notation::San => record.to_string(),
        Notation::Lan => record.spelled_with(&long_algebraic),
        Notation::Uci => record.spelled_with(&|_, mv| lan::write(mv, settings.chess960)),
    }
}

fn with_time_controls(record: Record, limits: [MoveLimits; 2]) -> Record {
    let [white, black] = limits.map(|limits| match (limits.clock, limits.move_time) {
        (Some(clock), _) => time_control::write(&clock),
        (None, Some(time)) => format!("{}/move", time.as_secs_f64()),
        (None, None) => "-".into(),
    });
    if white == black {
        record.with_tag("TimeControl", white)
    } else {
        record.with_tag("WhiteTimeControl", white).with_tag("BlackTimeControl", black)
    }
}

fn with_comments(record: Record, played: &Played, details: &[Detail]) -> Record {
    let mut comments = vec!["book".to_owned(); played.game.moves().len() - played.plies.len()];
    comments.extend(played.plies.iter().map(|ply| comment(ply, details)));
    match comments.last_mut() {
        Some(last) => *last += &format!(", {}", played.ending),
        None => {
            let mut record = record;
            record.main_line.push_comment(played.ending.to_string());
            return record;
        }
    }
    record.with_comments(comments)
}

/// Such as `+0.31/12 0.104s, n=51200`.
fn comment(ply: &Ply, details: &[Detail]) -> String {
    let info = ply.info.as_deref();
    let mut text = match info.and_then(|info| Some((info.score?, info.depth.unwrap_or(0)))) {
        Some((score, depth)) => format!("{}/{depth} {}", score_text(score), seconds(ply.elapsed)),
        None => seconds(ply.elapsed),
    };
    text.extend(details.iter().filter_map(|detail| match detail {
        Detail::TimeLeft => Some(format!(", tl={}", seconds(ply.time_left?))),
        Detail::Nodes => Some(format!(", n={}", info?.nodes?)),
        Detail::SelDepth => Some(format!(", sd={}", info?.seldepth?)),
        Detail::Nps => Some(format!(", nps={}", info?.nps?)),
        Detail::HashFull => Some(format!(", hashfull={}", info?.hashfull?)),
        Detail::TbHits => Some(format!(", tbhits={}", info?.tbhits?)),
        Detail::Pv => Some(format!(", pv=\"{}\"", info?.pv.join(" "))),
    }));
    text
}

fn seconds(time: Duration) -> String {
    format!("{}.{:03}s", time.as_secs(), time.subsec_millis())
}

/// SAN with the whole of the square left in place of as little as will do.
fn long_algebraic(position: &Position, mv: Move) -> String {
    let short = san::write(position, mv);
    let Some(target) = short.rfind(&mv.destination().to_string()) else { return short };
    let piece = if short.starts_with(char::is_uppercase) { &short[..1] } else { "" };
    format!("{piece}{}{}{}", mv.from(), if mv.is_capture() { "x" } else { "" }, &short[target..])
}
