//! What every kind of exercise does: it takes steps, answers each, and shows how things stand.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::diagram::Diagram;
use crate::chess::{Move, Position, Role, Square};
use crate::play::model::{ArrowView, Code, Refusal};

pub trait Attempt: Send {
    /// A slip changes nothing.
    fn take(&mut self, step: Step) -> Feedback;

    fn scene(&self) -> Scene;

    /// A step on a shortest way to the goal, if there still is one.
    fn hint(&self) -> Option<Step>;
}

/// A move that the learner tries or, with both ends on one square, a tap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub from: Square,
    pub to: Square,
    pub promotion: Option<Role>,
}

impl Step {
    pub fn new(from: Square, to: Square) -> Self {
        Self { from, to, promotion: None }
    }
}

impl From<Move> for Step {
    fn from(mv: Move) -> Self {
        Self { from: mv.from(), to: mv.destination(), promotion: mv.promotion() }
    }
}

impl FromStr for Step {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let read = || {
            let from = Square::from_name(text.get(..2)?)?;
            let to = if text.len() == 2 { from } else { Square::from_name(text.get(2..4)?)? };
            let promotion = match text.get(4..).unwrap_or("") {
                "" => None,
                letter @ ("q" | "r" | "b" | "n") => letter.chars().next().and_then(Role::from_char),
                _ => return None,
            };
            Some(Self { from, to, promotion })
        };
        read()
            .ok_or_else(|| Code::BadMove.because("A step is a square, such as e4, or a move, such as e7e8q."))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let promotion = String::from_iter(self.promotion.map(|role| role.to_char().to_ascii_lowercase()));
        if self.from == self.to {
            write!(f, "{}", self.to)
        } else {
            write!(f, "{}{}{promotion}", self.from, self.to)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "LessonStatus", rename_all = "snake_case")]
pub enum Status {
    Open,
    /// The last step was not allowed, and does not count.
    Slip,
    Failed,
    Solved,
}

impl Status {
    pub fn is_final(self) -> bool {
        matches!(self, Self::Failed | Self::Solved)
    }
}

/// The answer to a step.
pub struct Feedback {
    pub status: Status,
    /// With `None`, the exercise's own words serve.
    pub text: Option<String>,
    pub arrows: Vec<ArrowView>,
}

impl Feedback {
    pub fn open() -> Self {
        Self { status: Status::Open, text: None, arrows: Vec::new() }
    }

    pub fn solved() -> Self {
        Self { status: Status::Solved, ..Self::open() }
    }

    pub fn note(text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..Self::open() }
    }

    pub fn slip(text: impl Into<String>) -> Self {
        Self { status: Status::Slip, ..Self::note(text) }
    }

    pub fn failed(text: impl Into<String>) -> Self {
        Self { status: Status::Failed, ..Self::note(text) }
    }

    pub fn showing(mut self, arrow: ArrowView) -> Self {
        self.arrows.push(arrow);
        self
    }

    pub fn ringing(self, square: Square) -> Self {
        self.showing(ArrowView::threat(square, square))
    }
}

/// What to draw, and what may be done.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "LessonScene")]
pub struct Scene {
    /// To be shown in turn: how the exercise came about, or the last step and Black's reply.
    pub frames: Vec<Frame>,
    /// Whether the steps are taps.
    pub taps: bool,
    /// Moves in UCI. Castling is there twice: to the king's square, and onto the rook.
    pub legal: Vec<String>,
    pub stars: Vec<String>,
    /// The squares that were rightly tapped.
    pub found: Vec<String>,
    /// Null when there is no limit, or only one move to make.
    pub moves_left: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "LessonFrame")]
pub struct Frame {
    /// The first field of a FEN.
    board: String,
    /// The step that led here.
    last: Option<String>,
    check: Option<String>,
}

impl Frame {
    pub fn of_diagram(diagram: &Diagram, last: Option<Step>) -> Self {
        Self { board: diagram.to_string(), last: last.map(|step| step.to_string()), check: None }
    }

    pub fn of_position(position: &Position, last: Option<Move>) -> Self {
        let check = position.in_check().then(|| position.king(position.side_to_move()).to_string());
        Self { check, ..Self::of_diagram(&position.into(), last.map(Step::from)) }
    }
}
