//! What is to be solved: a puzzle of the collection, or a position from the player's own game.

use rusqlite::Row;
use rusqlite::types::FromSqlError;

use crate::chess::{Color, Game};
use crate::notation::{fen, lan};
use crate::puzzles::{Puzzle, Theme};

pub struct Task {
    /// The solver has its last move. So it opens with the opponent's if, and only if, its length is even.
    pub line: Game,
    /// A player's own mistake has no id, rating or themes.
    pub id: Option<String>,
    pub rating: Option<u16>,
    pub themes: Vec<Theme>,
}

impl From<Puzzle> for Task {
    fn from(puzzle: Puzzle) -> Self {
        Self {
            line: puzzle.line().clone(),
            id: Some(puzzle.id().into()),
            rating: Some(puzzle.rating()),
            themes: puzzle.themes().iter().collect(),
        }
    }
}

impl Task {
    /// How many moves come before the solver's first.
    pub fn lead_in(&self) -> usize {
        usize::from(self.line.moves().len().is_multiple_of(2))
    }

    pub fn solver(&self) -> Color {
        !self.line.position().side_to_move()
    }

    /// The columns `fen`, `moves` and `themes`.
    pub fn columns(&self) -> [String; 3] {
        let moves = Vec::from_iter(self.line.moves().iter().map(|&mv| lan::write(mv, true)));
        let themes = Vec::from_iter(self.themes.iter().map(|theme| theme.name()));
        [fen::write(self.line.start()), moves.join(" "), themes.join(" ")]
    }

    pub fn read(row: &Row) -> rusqlite::Result<Self> {
        let [start, moves, themes]: [String; 3] = [row.get("fen")?, row.get("moves")?, row.get("themes")?];
        let mut line = Game::new(fen::parse(&start).map_err(FromSqlError::other)?);
        // With `split`, no moves at all are one move that cannot be read.
        for text in moves.split(' ') {
            let mv = lan::parse(line.position(), text).map_err(FromSqlError::other)?;
            line.play(mv).map_err(FromSqlError::other)?;
        }
        let themes = themes.split(' ').filter_map(|name| name.parse().ok()).collect();
        Ok(Self { line, id: row.get("puzzle")?, rating: row.get("rating")?, themes })
    }
}
