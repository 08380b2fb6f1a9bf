//! What is asked and said about puzzles.

use serde::{Deserialize, Serialize};

use super::attempt::{AttemptEnding, AttemptId, Grade, RunId};
use crate::play::games::JudgementView;
use crate::play::model::{GameId, MoveView, PlayedMove, PositionView, Side};
use crate::puzzles::Theme;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    Puzzles { utc_offset: Option<i32> },
    DailyPuzzle { date: Option<String>, utc_offset: Option<i32> },
    Train { theme: Option<String> },
    Mistakes,
    NextMistake,
    OpenPuzzle { attempt: AttemptId },
    PuzzleMove { attempt: AttemptId, ply: usize, r#move: String },
    PuzzleHint { attempt: AttemptId },
    PuzzleSolution { attempt: AttemptId },
    StartRush { mode: RushMode },
    OpenRush { run: RunId },
    EndRush { run: RunId },
    RushScores { mode: RushMode },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    Puzzles(Box<PuzzleOverview>),
    Puzzle(Box<PuzzleView>),
    Mistakes(MistakeTally),
    Rush(Box<RushView>),
    RushScores(RushScores),
}

/// An attempt at a puzzle. Until it ends, it holds no move that is yet to be found.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "Puzzle")]
pub struct PuzzleView {
    pub attempt: AttemptId,
    pub source: SourceView,
    pub you: Side,
    #[cfg_attr(test, ts(type = "[PuzzleFrame, ...PuzzleFrame[]]"))]
    pub frames: Vec<PuzzleFrame>,
    /// The index of the frame that the player has reached.
    pub ply: usize,
    /// A mate among them is written as a check.
    pub legal: Vec<MoveView>,
    /// The square of the piece to move.
    pub hint: Option<String>,
    /// The first wrong move, in SAN.
    pub first_miss: Option<String>,
    pub grade: Option<Grade>,
    pub ending: Option<AttemptEnding>,
    /// Kept back until it ends.
    pub facts: Option<PuzzleFacts>,
    /// Only in the answer to a move.
    pub tried: Option<PuzzleTry>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleFrame {
    #[serde(flatten)]
    pub position: PositionView,
    pub r#move: Option<PlayedMove>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleFacts {
    pub id: String,
    pub rating: u16,
    pub themes: Vec<PuzzleTheme>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleTheme {
    /// As Lichess has it, such as "mateIn2".
    name: &'static str,
    words: &'static str,
}

impl From<Theme> for PuzzleTheme {
    fn from(theme: Theme) -> Self {
        Self { name: theme.name(), words: theme.words() }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleTry {
    pub is_right: bool,
    /// How a wrong move is punished, if the engine was asked.
    pub why: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "PuzzleSource", tag = "kind", rename_all = "snake_case")]
pub enum SourceView {
    /// `streak` is that which ends on this date.
    Daily {
        date: String,
        is_today: bool,
        streak: u32,
    },
    Training {
        theme: Option<PuzzleTheme>,
        change: Option<i32>,
        record: TrainingRecord,
    },
    Rush {
        run: RunId,
    },
    Mistake(Box<MistakeOrigin>),
}

/// The error that a puzzle was made of.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MistakeOrigin {
    pub game: GameId,
    pub ply: u32,
    pub opponent: String,
    pub played: PlayedMove,
    /// Kept back until the puzzle ends.
    pub verdict: Option<JudgementView>,
    /// Seconds until it comes back, once it is graded. Null when it is learnt.
    pub back_in: Option<i64>,
    /// How many are due now.
    pub due: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MistakeTally {
    pub due: u32,
    /// Those that will come back.
    pub waiting: u32,
    /// Seconds until the first of them does.
    pub next_in: Option<i64>,
    pub learnt: u32,
    /// Games that may hold more, once they are reviewed.
    pub unreviewed: Vec<GameId>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleOverview {
    pub daily: DailyRecord,
    pub training: TrainingRecord,
    pub rush: Vec<RushRecord>,
    /// Those that can be trained.
    pub themes: Vec<PuzzleTheme>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DailyRecord {
    /// The player's own date, such as "2027-01-15".
    pub today: String,
    /// The earliest that can be opened.
    pub first: String,
    /// Seconds until the player's midnight.
    pub next_in: i64,
    pub fen: String,
    pub you: Side,
    pub streak: u32,
    pub best_streak: u32,
    /// Those whose puzzle has ended, in order.
    pub days: Vec<DailyResult>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DailyResult {
    pub date: String,
    pub ending: AttemptEnding,
    pub is_on_time: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TrainingRecord {
    pub rating: i32,
    pub is_provisional: bool,
    pub solved: u32,
    pub failed: u32,
    /// The latest graded puzzles, the oldest first.
    pub recent: Vec<TrainingResult>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TrainingResult {
    pub attempt: AttemptId,
    pub grade: Grade,
    /// The player's, after it.
    pub rating: i32,
    pub change: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum RushMode {
    ThreeMinutes,
    FiveMinutes,
    Survival,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum RushEnding {
    Time,
    Misses,
    Stopped,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "Rush")]
pub struct RushView {
    pub run: RunId,
    pub mode: RushMode,
    pub score: u32,
    /// How many more misses end it.
    pub lives: u32,
    /// The player's best in this mode before this run.
    pub best: u32,
    /// On the server's steady clock. Null with no clock, and once it has ended.
    pub ends_at: Option<u128>,
    pub ending: Option<RushEnding>,
    pub results: Vec<RushResult>,
    /// The one to solve now.
    pub puzzle: Option<PuzzleView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RushResult {
    pub attempt: AttemptId,
    pub rating: u16,
    pub grade: Grade,
}

/// How a player stands in one mode.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RushRecord {
    pub mode: RushMode,
    pub best: u32,
    pub running: Option<RunId>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RushScores {
    pub record: RushRecord,
    /// The ten best players of the last seven days, and the asker.
    pub week: Vec<RushPlace>,
    pub all_time: Vec<RushPlace>,
    /// The asker's latest finished runs, the newest first.
    pub runs: Vec<PastRush>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RushPlace {
    pub place: u32,
    /// The public one, as in the arena. Null until the player has chosen a name.
    pub name: Option<String>,
    pub score: u32,
    pub is_you: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PastRush {
    pub run: RunId,
    pub score: u32,
    pub misses: u32,
    /// Seconds since 1970.
    pub started: i64,
}
