//! Judging moves and games by the winning chances that they give away.
//!
//! [`Judge`] weighs one move. [`Reviewer`] weighs every move of a game on several threads and returns a
//! [`GameReview`], which [`report`], [`to_json`] and [`GameReview::annotate`] present. `coach` says why a move
//! earned its mark, and `player` adds up many games.

mod annotate;
mod coach;
mod effort;
mod evaluation;
mod game;
mod graph;
mod json;
mod judge;
mod layout;
mod mark;
mod player;
mod report;
mod reviewer;

pub use coach::{Arrow, ArrowKind, Reason};
pub use effort::Effort;
pub(crate) use evaluation::on_review_scale;
pub use evaluation::{Evaluation, win_percent};
pub use game::GameReview;
pub use json::{summary_to_json, to_json};
pub use judge::{Judge, Judgement};
pub use mark::Mark;
pub use player::{
    ByColor, ByMotif, ByOpening, ByPhase, MoveRef, MoveTally, Phase, PlayerGame, PlayerSummary, Practice,
    Results, TimeTrouble, Topic,
};
pub use report::report;
pub use reviewer::{MAX_PLIES, ReviewError, Reviewer};
