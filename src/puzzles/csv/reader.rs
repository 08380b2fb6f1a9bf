//! Cuts a file into rows, so that a stray quotation mark spoils no row but its own.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use super::columns::{Columns, LICHESS, MAX_ROW_BYTES, Row};
use crate::notation::fen;
use crate::notation::text::TextReader;

/// A title and the like may stand above the header, on this many lines.
const LINES_ABOVE_HEADER: usize = 20;

/// Why a file of puzzles cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum CsvError {
    /// Its start has neither a header nor a puzzle.
    #[error("it has no header with the columns FEN and Moves, as in PuzzleId,FEN,Moves,Rating")]
    NoHeader,
    /// The system could not read it.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Yields each row that is not blank, in flat memory.
pub struct Reader<R> {
    lines: Lines<R>,
    delimiter: u8,
    columns: Columns,
}

struct Lines<R> {
    text: TextReader<R>,
    /// Lines that were looked at, but not yet taken.
    ahead: VecDeque<String>,
    taken: u64,
}

impl<R: Read> Reader<R> {
    /// Reads up to the header.
    pub fn new(source: R) -> Result<Self, CsvError> {
        let mut lines = Lines { text: TextReader::new(source), ahead: VecDeque::new(), taken: 0 };
        for above in 0..=LINES_ABOVE_HEADER {
            let Some(line) = lines.peek(above)? else { break };
            for delimiter in *b",;\t|" {
                let fields = split(line, delimiter);
                let is_puzzle = fields.get(1).is_some_and(|field| fen::parse(field).is_ok());
                let names = if is_puzzle { LICHESS.map(String::from).into() } else { fields };
                if let Some(columns) = Columns::new(names) {
                    if !is_puzzle {
                        lines.taken = lines.ahead.drain(..).count() as u64;
                    }
                    return Ok(Self { lines, delimiter, columns });
                }
            }
        }
        Err(CsvError::NoHeader)
    }

    /// What the rows hold.
    pub fn columns(&self) -> &Columns {
        &self.columns
    }

    fn read_row(&mut self) -> io::Result<Option<Row>> {
        while let Some(mut text) = self.lines.take()? {
            let line = self.lines.taken;
            // A quoted note may run over several lines, but not into the next puzzle.
            let mut is_quote_open = has_odd_quotes(&text);
            while is_quote_open
                && text.len() <= MAX_ROW_BYTES
                && self.lines.peek(0)?.is_some_and(|next| !starts_puzzle(next, self.delimiter))
                && let Some(next) = self.lines.take()?
            {
                is_quote_open ^= has_odd_quotes(&next);
                text.extend(["\n", &next]);
            }
            let fields = split(&text, self.delimiter);
            // Files that were joined repeat their header.
            if !fields.iter().all(String::is_empty) && fields != self.columns.names() {
                return Ok(Some(Row { line, fields, is_too_long: text.len() > MAX_ROW_BYTES }));
            }
        }
        Ok(None)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Row>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_row().transpose()
    }
}

impl<R: Read> Lines<R> {
    /// A line that is too long is cut just past the limit.
    fn peek(&mut self, index: usize) -> io::Result<Option<&str>> {
        while self.ahead.len() <= index {
            let mut bytes = Vec::new();
            if (&mut self.text).take(MAX_ROW_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
                return Ok(None);
            }
            if bytes.pop_if(|last| *last == b'\n').is_none() && bytes.len() > MAX_ROW_BYTES {
                self.text.skip_until(b'\n')?;
            }
            self.ahead.push_back(String::from_utf8_lossy(&bytes).into_owned());
        }
        Ok(Some(&self.ahead[index]))
    }

    fn take(&mut self) -> io::Result<Option<String>> {
        self.taken += u64::from(self.peek(0)?.is_some());
        Ok(self.ahead.pop_front())
    }
}

fn has_odd_quotes(line: &str) -> bool {
    line.matches('"').count() % 2 == 1
}

/// Whether a line has a board, and does not close a quoted field in front of it.
fn starts_puzzle(line: &str, delimiter: u8) -> bool {
    let mut closing_quotes = line.match_indices('"').step_by(2).map(|(index, _)| &line[index + 1..]);
    has_board(line) && !closing_quotes.any(|rest| rest.starts_with(char::from(delimiter)) && has_board(rest))
}

fn has_board(line: &str) -> bool {
    line.split_whitespace().any(|word| word.matches('/').count() >= 7)
}

fn split(row: &str, delimiter: u8) -> Vec<String> {
    let tidy = |field: &str| field.trim().to_owned();
    // Setting up a parser costs more than all else that is done with a row.
    if !row.contains('"') {
        return row.split(char::from(delimiter)).map(tidy).collect();
    }
    let parser =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).from_reader(row.as_bytes());
    parser.into_records().flatten().next().unwrap_or_default().iter().map(tidy).collect()
}
