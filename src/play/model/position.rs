//! Positions and moves, to and from a page. It holds no rules, so all that it shows is spelled out for it.

use serde::Serialize;

use super::refusal::{Code, Refusal};
use super::terms::Side;
use crate::chess::{Color, Move, Position, Role};
use crate::notation::{fen, lan, san};
use crate::openings::Opening;

pub fn read_fen(text: &str) -> Result<Position, Refusal> {
    fen::parse(text).map_err(|error| Code::BadRequest.because(format!("Bad FEN: {error}.")))
}

/// A legal move, written in UCI or in any spelling of SAN.
pub fn read_move(position: &Position, text: &str) -> Result<Move, Refusal> {
    let mv = lan::parse(position, text).or_else(|_| san::parse(position, text));
    mv.map_err(|error| Code::BadMove.because(format!("{error}.")))
}

/// What it takes to draw a position.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PositionView {
    fen: String,
    /// The square of a king in check.
    check: Option<String>,
    /// White's lead, in pawns.
    material: i32,
    /// The name of just this position, if it has one.
    opening: Option<OpeningView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "Opening")]
struct OpeningView {
    eco: &'static str,
    name: &'static str,
}

impl PositionView {
    pub fn new(position: &Position) -> Self {
        Self {
            fen: fen::write(position),
            check: position.in_check().then(|| position.king(position.side_to_move()).to_string()),
            material: material_lead(position),
            opening: Opening::of_position(position)
                .map(|Opening { eco, name, .. }| OpeningView { eco, name }),
        }
    }
}

/// By the count that players learn: 1, 3, 3, 5 and 9.
fn material_lead(position: &Position) -> i32 {
    let count = |color, role| position.pieces(color, role).count() as i32;
    let lead = |(role, worth)| worth * (count(Color::White, role) - count(Color::Black, role));
    Role::ALL.into_iter().zip([1, 3, 3, 5, 9]).map(lead).sum()
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename = "Move")]
pub struct MoveView {
    from: String,
    to: String,
    san: String,
    uci: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    promotion: Option<RoleName>,
    /// Where the rook stands, when the move castles.
    #[serde(skip_serializing_if = "Option::is_none")]
    rook: Option<String>,
}

impl MoveView {
    pub fn new(position: &Position, mv: Move) -> Self {
        Self {
            from: mv.from().to_string(),
            to: mv.destination().to_string(),
            san: san::write(position, mv),
            uci: lan::write(mv, fen::needs_chess960(position)),
            promotion: mv.promotion().map(RoleName::from),
            rook: mv.is_castling().then(|| mv.to().to_string()),
        }
    }

    pub fn all_legal(position: &Position) -> Vec<Self> {
        position.legal_moves().into_iter().map(|mv| Self::new(position, mv)).collect()
    }

    /// A mate then reads as any other check.
    pub fn hiding_mate(self) -> Self {
        Self { san: self.san.replace('#', "+"), ..self }
    }
}

/// A move as a list of moves shows it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayedMove {
    #[serde(flatten)]
    view: MoveView,
    color: Side,
    number: u32,
    captured: Option<RoleName>,
}

impl PlayedMove {
    pub fn new(before: &Position, mv: Move) -> Self {
        Self {
            view: MoveView::new(before, mv),
            color: before.side_to_move().into(),
            number: before.fullmove_number(),
            captured: before.captured_role(mv).map(RoleName::from),
        }
    }
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "Role", rename_all = "snake_case")]
enum RoleName {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl From<Role> for RoleName {
    fn from(role: Role) -> Self {
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King][role.index()]
    }
}

/// As a sentence has it.
pub fn role_name(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role.index()]
}
