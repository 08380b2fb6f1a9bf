//! Tabiya is a chess engine. This library has its rules of chess and Chess960, their notations, PGN, the
//! engine and the review of games. Later releases keep all that is documented here working.
//!
//! ```
//! use tabiya::{Color, Control, Engine, Game, Limits, Outcome, Score, san};
//!
//! let mut game = Game::default();
//! for text in ["f3", "e5", "g4"] {
//!     game.play(san::parse(game.position(), text)?)?;
//! }
//!
//! let limits = Limits { depth: Some(6), ..Limits::default() };
//! let answer = Engine::new().search(&game, &limits, &Control::new(), &mut |_| ());
//! let best = answer.best.expect("the game is not over");
//! assert_eq!(san::write(game.position(), best), "Qh4#");
//! assert_eq!(answer.lines[0].score, Score::Mate(1));
//!
//! game.play(best)?;
//! assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner: Color::Black }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! | --- | --- |
//! | Set up positions and play moves | [`Position`], [`Game`] |
//! | Read and write moves and positions | [`san`], [`lan`], [`fen`] |
//! | Read and write games | [`pgn`] |
//! | Search, at any strength | [`Engine`], [`Limits`], [`Strength`] |
//! | Judge a move or a whole game | [`Judge`], [`Reviewer`] |
//! | Say why a move was bad, and name tactics and openings | [`Judgement::reason`], [`motifs`], [`Opening`] |
//! | Sum up a player's games | [`summary`] |
//!
//! The crate's `examples` folder has a bot, a PGN filter and a reviewer. With `default-features = false` the
//! browser front end and its dependencies are left out.
//!
//! A search runs on the calling thread. In an unoptimised build, give that thread [`STACK_SIZE`].

mod chess;
mod cli;
mod cpu;
mod engine;
mod eval;
mod memory;
pub mod motifs;
mod notation;
mod openings;
#[cfg(feature = "play")]
mod play;
mod puzzles;
mod rating;
mod referee;
mod review;
mod search;
mod suite;
mod uci;

pub use chess::{
    Bitboard, Color, File, Game, IllegalMove, Move, MoveList, Outcome, Piece, Position, Rank, Role, Ruling,
    SetupError, Square, SquareError, Squares,
};
pub use engine::strength::Strength;
pub use engine::{Engine, OptionError, OptionInfo, OptionKind};
pub use notation::{fen, lan, san};
pub use openings::Opening;
pub use review::{
    Arrow, ArrowKind, Effort, Evaluation, GameReview, Judge, Judgement, Mark, Reason, ReviewError, Reviewer,
};
pub use search::{Bound, ClockLimit, Control, Limits, Report, STACK_SIZE, Score, SearchResult, Wdl};

/// Portable Game Notation: a streaming reader that takes PGN as people save it, and a strict writer.
///
/// A [`Reader`](pgn::Reader) yields a [`Record`](pgn::Record) for each game, which displays as standard PGN.
///
/// ```
/// use tabiya::pgn::Reader;
///
/// let saved = "[White \"Morphy\"]\r\n1.e2e4 e5 2.♘f3! {developing} d6 1-0";
/// for record in Reader::new(saved.as_bytes()) {
///     let record = record?;
///     assert_eq!(record.tags.get("White"), Some("Morphy"));
///     assert!(record.to_string().ends_with("1. e4 e5 2. Nf3 $1 {developing} 2... d6 1-0\n\n"));
/// }
/// # Ok::<(), tabiya::pgn::PgnError>(())
/// ```
pub mod pgn {
    pub use crate::notation::pgn::{
        GameResult, Line, MAX_GAME_BYTES, MAX_NESTING, Nag, Node, PgnError, Problem, Reader, Record, Tags,
    };
}

/// What many reviewed games say of one player.
///
/// A [`PlayerSummary`](summary::PlayerSummary) serialises with serde, and displays as tables.
///
/// ```
/// use tabiya::motifs::Motif;
/// use tabiya::summary::{PlayerGame, PlayerSummary};
/// use tabiya::{Color, Control, Effort, Reviewer, pgn};
///
/// let mut reviewer = Reviewer::new(Effort::Nodes(5000), 1);
/// let mut games = Vec::new();
/// for (id, record) in (1..).zip(pgn::Reader::new("1. f3 e5 2. g4 Qh4# 0-1".as_bytes())) {
///     let record = record?;
///     let review = reviewer.review_record(&record, &Control::new(), &|| ())?;
///     games.push(PlayerGame::new(id, Color::White, &record, &review));
/// }
/// let summary = PlayerSummary::of(&games);
/// assert_eq!(summary.results.losses, 1);
/// assert_eq!((summary.motifs[0].motif, &summary.motifs[0].play.games[..]), (Motif::Mate, &[1][..]));
/// assert!(summary.practice()[0].text.starts_with("Solve mating puzzles"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod summary {
    pub use crate::review::{
        ByColor, ByMotif, ByOpening, ByPhase, MoveRef, MoveTally, Phase, PlayerGame, PlayerSummary, Practice,
        Results, TimeTrouble, Topic,
    };
}

/// What the binary, tests, benches and tools need. Any release may change it.
#[doc(hidden)]
pub mod unstable {
    macro_rules! expose {
        ($($layer:ident),*) => {$(pub mod $layer { pub use crate::$layer::*; })*};
    }
    expose!(cpu, memory, chess, notation, eval, search, engine, uci, rating, referee, review, suite, cli);
    expose!(puzzles);
    #[cfg(feature = "play")]
    expose!(play);
}
