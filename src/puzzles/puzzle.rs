//! A position, the opponent's error in it, and the solution.

use super::rating;
use super::theme::Themes;
use crate::chess::{Game, Move, Position};
use crate::notation::fen::{self, FenError};
use crate::notation::lan::{self, LanError};

/// The most half-moves that a puzzle may have.
pub const MAX_PLIES: usize = 200;
/// The highest rating that a puzzle may have.
pub const MAX_RATING: u16 = 4000;

/// The opponent's error, and then the solver's moves and the replies in turn. The solver moves last.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) id: String,
    pub(super) line: Game,
    pub(super) rating: u16,
    pub(super) themes: Themes,
}

/// Why a position and moves are not a puzzle.
#[derive(Debug, thiserror::Error)]
pub enum PuzzleError {
    /// The position cannot be read.
    #[error("FEN: {0}")]
    Fen(FenError),
    /// A move cannot be read or played.
    #[error("Moves: {0}")]
    Move(LanError),
    /// The number of moves is odd, zero or too large.
    #[error(
        "Moves: it has {0}, but needs an even number from 2 to {MAX_PLIES}, with the opponent's error first"
    )]
    Length(usize),
}

impl Puzzle {
    /// The puzzle whose moves are those of `line`, with an estimate for its rating.
    pub fn new(line: Game) -> Result<Self, PuzzleError> {
        check_length(line.moves().len())?;
        Ok(Self { id: id_of(&line), rating: rating::estimate(&line), themes: Themes::of(&line), line })
    }

    /// The same from the columns `FEN` and `Moves`.
    pub fn parse(position: &str, moves: &str) -> Result<Self, PuzzleError> {
        Self::new(parse_line(position, moves)?)
    }

    /// The column `PuzzleId`. That of an imported puzzle may be any text.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// An estimate, unless the puzzle was imported with a rating.
    pub fn rating(&self) -> u16 {
        self.rating
    }

    /// What it is about.
    pub fn themes(&self) -> Themes {
        self.themes
    }

    /// It starts before the error.
    pub fn line(&self) -> &Game {
        &self.line
    }

    /// What the solver sees first.
    pub fn position(&self) -> &Position {
        &self.line.positions()[1]
    }

    /// The moves after the error.
    pub fn solution(&self) -> &[Move] {
        &self.line.moves()[1..]
    }

    /// The column `FEN`: the position before the error.
    pub fn fen(&self) -> String {
        fen::write(self.line.start())
    }

    /// The column `Moves`.
    pub fn moves_text(&self) -> String {
        moves_text(&self.line)
    }
}

/// Reads the columns `FEN` and `Moves`.
pub(super) fn parse_line(position: &str, moves: &str) -> Result<Game, PuzzleError> {
    let mut line = Game::new(fen::parse(position).map_err(PuzzleError::Fen)?);
    check_length(moves.split_whitespace().count())?;
    for text in moves.split_whitespace() {
        let mv = lan::parse(line.position(), text).map_err(PuzzleError::Move)?;
        line.play(mv).expect("a move that was read is legal");
    }
    Ok(line)
}

pub(super) fn id_of(line: &Game) -> String {
    id_of_columns(&fen::write(line.start()), &moves_text(line))
}

/// The same for the same puzzle, in any release. Lichess's ids are shorter, so none can clash with it.
pub(super) fn id_of_columns(position: &str, moves: &str) -> String {
    let [position, moves] = [position, moves].map(|text| crc32fast::hash(text.as_bytes()));
    format!("t{position:08x}{:04x}", moves as u16)
}

fn moves_text(line: &Game) -> String {
    let chess960 = fen::needs_chess960(line.start());
    Vec::from_iter(line.moves().iter().map(|&mv| lan::write(mv, chess960))).join(" ")
}

fn check_length(plies: usize) -> Result<(), PuzzleError> {
    let is_whole = plies.is_multiple_of(2) && (2..=MAX_PLIES).contains(&plies);
    if is_whole { Ok(()) } else { Err(PuzzleError::Length(plies)) }
}
