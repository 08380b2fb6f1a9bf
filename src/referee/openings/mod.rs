//! The positions that games start from.

mod book;
mod sniff;
mod varied;

pub use book::{Book, BookFormat};

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::{MatchError, Schedule};
use crate::chess::{Game, Position};
use crate::notation::fen;
use book::Opening;
use varied::Varied;

/// An endless list of openings that depends only on the book and the seed.
pub struct Openings(Source);

enum Source {
    Book(Vec<Opening>),
    Varied(Varied),
    Chess960(Vec<u32>),
}

impl Openings {
    /// Reads and checks the whole of `book`. With none, the openings are the referee's own.
    pub fn load(book: Option<&Book>, chess960: bool, seed: u64) -> Result<Self, MatchError> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        Ok(Self(match book {
            Some(book) => Source::Book(book.load(chess960, &mut rng)?),
            None if chess960 => {
                let mut numbers: Vec<u32> = (0..960).collect();
                numbers.shuffle(&mut rng);
                Source::Chess960(numbers)
            }
            None => Source::Varied(Varied::new(&mut rng)),
        }))
    }

    /// The opening at `index`. After the end of a book comes its start.
    pub fn get(&self, index: u32) -> Game {
        let index = index as usize;
        match &self.0 {
            Source::Book(openings) => openings[index % openings.len()].game(),
            Source::Varied(varied) => varied.get(index),
            Source::Chess960(numbers) => Game::new(Position::chess960(numbers[index % numbers.len()])),
        }
    }

    /// A warning, if the schedule must use openings again.
    pub(super) fn shortage(&self, schedule: &Schedule) -> Option<String> {
        let Source::Book(openings) = &self.0 else { return None };
        let (available, needed) =
            (openings.len(), schedule.games_per_pairing.div_ceil(schedule.games_per_opening));
        (available < needed as usize).then(|| {
            format!(
                "the schedule has room for {needed} openings and the book has {available}, so they repeat"
            )
        })
    }

    /// Tells a different book, order or seed from this one.
    pub(super) fn checksum(&self) -> u32 {
        let sample: String = (0..256).map(|index| fen::write(self.get(index).position())).collect();
        crc32fast::hash(sample.as_bytes())
    }
}
