//! Arrows that the server has a page draw.

use serde::Serialize;

use crate::chess::{Move, Square};

/// A ring, when both ends are one square.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "BoardArrow")]
pub struct ArrowView {
    from: String,
    to: String,
    #[cfg_attr(test, ts(type = r#""hint" | "threat""#))]
    kind: &'static str,
}

impl ArrowView {
    pub fn hint(from: Square, to: Square) -> Self {
        Self { from: from.to_string(), to: to.to_string(), kind: "hint" }
    }

    pub fn threat(from: Square, to: Square) -> Self {
        Self { kind: "threat", ..Self::hint(from, to) }
    }

    /// A move that the other side could make.
    pub fn reply(mv: Move) -> Self {
        Self::threat(mv.from(), mv.destination())
    }
}
