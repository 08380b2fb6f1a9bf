//! The puzzles that come with the program. `tools/puzzles/make_set.py` mines them from games between its levels.

use once_cell::sync::Lazy;

use super::puzzle::{Puzzle, id_of_columns, parse_line};
use super::theme::Themes;

static ENTRIES: Lazy<Vec<Entry>> =
    Lazy::new(|| include_str!("shipped.csv").lines().skip(1).map(Entry::read).collect());

/// A puzzle whose moves have not been read yet.
#[derive(Debug)]
pub struct Entry {
    id: String,
    fen: &'static str,
    moves: &'static str,
    rating: u16,
    themes: Themes,
}

/// All of them, in an order that is the same in every copy of a release.
pub fn all() -> &'static [Entry] {
    &ENTRIES
}

/// The one with this id.
pub fn find(id: &str) -> Option<&'static Entry> {
    all().iter().find(|entry| entry.id == id)
}

impl Entry {
    fn read(row: &'static str) -> Self {
        let [fen, moves, rating, themes] = Vec::from_iter(row.split(',')).try_into().expect("four columns");
        let rating = rating.parse().expect("a rating");
        Self { id: id_of_columns(fen, moves), fen, moves, rating, themes: Themes::read(themes) }
    }

    /// See [`Puzzle::id`].
    pub fn id(&self) -> &str {
        &self.id
    }

    /// An estimate.
    pub fn rating(&self) -> u16 {
        self.rating
    }

    /// What it is about.
    pub fn themes(&self) -> Themes {
        self.themes
    }

    /// The whole puzzle.
    pub fn puzzle(&self) -> Puzzle {
        let line = parse_line(self.fen, self.moves).expect("a test reads every shipped puzzle");
        Puzzle { id: self.id.clone(), line, rating: self.rating, themes: self.themes }
    }
}
