//! Opening books in the Polyglot format.
//!
//! A book is a file of 16-byte entries sorted by position key. It is searched on disk, so its size
//! costs neither memory nor start-up time.

mod key;
mod randoms;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::chess::{Move, Position};
pub use key::{move_code, position_key};

const ENTRY_BYTES: u64 = 16;
/// How many entries, spread over the file, are checked for order on opening.
const SAMPLES: u64 = 256;
/// No position has more moves than this, so a longer run of one key is damage.
const MAX_ENTRIES_PER_POSITION: u64 = 1024;

/// Why a file cannot serve as a book.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// The file cannot be read.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The path names a folder or a device.
    #[error("not a file")]
    NotAFile,
    /// The file has no entries.
    #[error("the file is empty")]
    Empty,
    /// The file is cut short, or of another format.
    #[error("not a Polyglot book, or cut short: {0} bytes is not a whole number of 16-byte entries")]
    Size(u64),
    /// The file is damaged, or of another format.
    #[error("not a Polyglot book: its entries are not sorted")]
    Unsorted,
}

/// An open Polyglot book.
#[derive(Debug)]
pub struct Book {
    file: Mutex<File>,
    entries: u64,
}

struct Entry {
    key: u64,
    move_code: u16,
    weight: u16,
}

impl Book {
    /// Opens a book and checks that it looks like one.
    pub fn open(path: &Path) -> Result<Self, BookError> {
        // Asked before opening, because opening a named pipe would block.
        let metadata = path.metadata()?;
        let entries = match metadata.len() {
            _ if !metadata.is_file() => return Err(BookError::NotAFile),
            0 => return Err(BookError::Empty),
            size if !size.is_multiple_of(ENTRY_BYTES) => return Err(BookError::Size(size)),
            size => size / ENTRY_BYTES,
        };
        let book = Self { file: Mutex::new(File::open(path)?), entries };
        let sampled = (0..entries).step_by(entries.div_ceil(SAMPLES) as usize);
        let keys = sampled.map(|index| Ok(book.entry(index)?.key)).collect::<io::Result<Vec<_>>>()?;
        if keys.is_sorted() { Ok(book) } else { Err(BookError::Unsorted) }
    }

    /// A book move, drawn in proportion to the weights. `None` out of book, or if the file has gone bad.
    pub fn pick(&self, position: &Position, rng: &mut impl Rng) -> Option<Move> {
        let moves = self.moves(position).ok()?;
        moves.choose_weighted(rng, |&(_, weight)| u32::from(weight)).ok().map(|&(mv, _)| mv)
    }

    /// The book's legal moves in `position` with their weights. Weight 0 means "never play this".
    pub fn moves(&self, position: &Position) -> io::Result<Vec<(Move, u16)>> {
        for key in key::possible_keys(position) {
            let moves = self.moves_under(key, position)?;
            if !moves.is_empty() {
                return Ok(moves);
            }
        }
        Ok(Vec::new())
    }

    fn moves_under(&self, key: u64, position: &Position) -> io::Result<Vec<(Move, u16)>> {
        let first = self.first_index_of(key)?;
        let legal = position.legal_moves();
        let mut moves = Vec::new();
        for index in first..self.entries.min(first + MAX_ENTRIES_PER_POSITION) {
            let entry = self.entry(index)?;
            if entry.key != key {
                break;
            }
            let named = legal.iter().find(|&&mv| key::move_code(mv) == entry.move_code);
            moves.extend(named.map(|&mv| (mv, entry.weight)));
        }
        Ok(moves)
    }

    fn first_index_of(&self, key: u64) -> io::Result<u64> {
        let (mut low, mut high) = (0, self.entries);
        while low < high {
            let middle = low.midpoint(high);
            if self.entry(middle)?.key < key {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        Ok(low)
    }

    fn entry(&self, index: u64) -> io::Result<Entry> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = [0; ENTRY_BYTES as usize];
        file.seek(SeekFrom::Start(index * ENTRY_BYTES))?;
        file.read_exact(&mut bytes)?;
        let bits = u128::from_be_bytes(bytes);
        Ok(Entry { key: (bits >> 64) as u64, move_code: (bits >> 48) as u16, weight: (bits >> 32) as u16 })
    }
}
