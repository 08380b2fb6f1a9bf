//! Where games start.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use tabiya::unstable::chess::{Game, Position};
use tabiya::unstable::notation::{epd, text};

use super::moves::wander;
use crate::files;

/// The share of Chess960 among the games that do not come from a book.
const CHESS960_CHANCE: f64 = 0.2;

pub struct Openings {
    books: Vec<Vec<Position>>,
    book_share: f64,
}

impl Openings {
    pub fn load(books: &[PathBuf], book_share: f32) -> Result<Self> {
        let read = |path: &PathBuf| read_book(path).with_context(|| files::cannot_read(path));
        Ok(Self { books: books.iter().map(read).collect::<Result<_>>()?, book_share: book_share.into() })
    }

    /// A start position followed by a few random moves.
    pub fn pick(&self, rng: &mut impl Rng) -> Position {
        loop {
            let (start, plies) = match self.books.choose(rng) {
                Some(book) if rng.random_bool(self.book_share) => {
                    (book[rng.random_range(0..book.len())], 0..4)
                }
                _ if rng.random_bool(CHESS960_CHANCE) => (Position::chess960(rng.random_range(0..960)), 1..5),
                _ => (Position::start(), 2..9),
            };
            if let Some(position) = wander(&start, rng.random_range(plies), rng) {
                return position;
            }
        }
    }
}

fn read_book(path: &Path) -> Result<Vec<Position>> {
    let text = text::decode(&std::fs::read(path)?);
    let mut positions = Vec::new();
    for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
        positions.push(epd::parse(line).with_context(|| format!("line {}", index + 1))?.position);
    }
    positions.retain(|&position| Game::new(position).outcome().is_none());
    ensure!(!positions.is_empty(), "it holds no position to play from");
    Ok(positions)
}
