//! Opening books in EPD and PGN.

use std::fs::File;
use std::io::{BufRead, Read};
use std::path::PathBuf;

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::sniff;
use crate::chess::{Game, Move};
use crate::notation::text::TextReader;
use crate::notation::{epd, fen, pgn};
use crate::referee::MatchError;
use crate::referee::game::ruling;

/// A file of openings, and how to go through it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Book {
    /// The file.
    pub path: PathBuf,
    /// What it holds; without this, its name or else its first line decides.
    pub format: Option<BookFormat>,
    /// Whether to take the openings in random order.
    pub shuffle: bool,
    /// How many plies of each game to play at most.
    pub plies: Option<usize>,
    /// How many openings to pass over at the start.
    pub skip: usize,
}

/// The kinds of book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BookFormat {
    /// A position on each line, as EPD or FEN.
    Epd,
    /// Games.
    Pgn,
}

/// A checked opening. Books have millions, and a FEN takes less room than a position.
pub(super) struct Opening {
    fen: Box<str>,
    moves: Box<[Move]>,
}

impl Opening {
    fn new(game: &Game, chess960: bool) -> Result<Self, String> {
        if let Some(ending) = ruling(game) {
            return Err(format!("the game is over already ({ending})"));
        }
        if !chess960 && fen::needs_chess960(game.start()) {
            return Err("this is a Chess960 position, but the match is of standard chess".into());
        }
        Ok(Self { fen: fen::write(game.start()).into(), moves: game.moves().into() })
    }

    pub fn game(&self) -> Game {
        let mut game = Game::new(fen::parse(&self.fen).expect("a FEN that we wrote"));
        self.moves.iter().for_each(|&mv| game.play(mv).expect("a move that was legal before"));
        game
    }
}

impl Book {
    pub(super) fn load(&self, chess960: bool, rng: &mut ChaCha8Rng) -> Result<Vec<Opening>, MatchError> {
        let mut openings =
            self.read(chess960).map_err(|problem| MatchError::Book { path: self.path.clone(), problem })?;
        if self.shuffle {
            openings.shuffle(rng);
        }
        let start = self.skip % openings.len();
        openings.rotate_left(start);
        Ok(openings)
    }

    fn read(&self, chess960: bool) -> Result<Vec<Opening>, String> {
        let mut file = File::open(&self.path).map_err(|error| error.to_string())?;
        let mut head = Vec::new();
        (&mut file).take(sniff::HEAD_BYTES).read_to_end(&mut head).map_err(|error| error.to_string())?;
        let apparent = sniff::format(&head)?;
        let format = self.format.or(self.format_by_name()).or(apparent).unwrap_or(BookFormat::Pgn);
        let text = TextReader::new(head.as_slice().chain(file));
        let openings = match format {
            BookFormat::Epd => read_epd(text, chess960),
            BookFormat::Pgn => read_pgn(text, self.plies.unwrap_or(usize::MAX), chess960),
        };
        match (openings, apparent.filter(|&apparent| apparent != format)) {
            (Ok(openings), _) if !openings.is_empty() => Ok(openings),
            (_, Some(apparent)) => Err(self.mislabelled(apparent)),
            (openings, None) => Err(openings.err().unwrap_or_else(|| "it has no openings".into())),
        }
    }

    fn format_by_name(&self) -> Option<BookFormat> {
        match self.path.extension()?.to_ascii_lowercase().to_str()? {
            "pgn" => Some(BookFormat::Pgn),
            "epd" | "fen" => Some(BookFormat::Epd),
            _ => None,
        }
    }

    fn mislabelled(&self, apparent: BookFormat) -> String {
        let (content, name) = match apparent {
            BookFormat::Epd => ("EPD, not PGN", "epd"),
            BookFormat::Pgn => ("PGN, not EPD", "pgn"),
        };
        match self.format {
            Some(_) => format!("it holds {content}; give format={name}"),
            None => format!("it holds {content}; end its name in .{name}"),
        }
    }
}

fn read_epd(text: impl BufRead, chess960: bool) -> Result<Vec<Opening>, String> {
    let mut openings = Vec::new();
    for (line, number) in text.lines().zip(1u64..) {
        let line = line.map_err(|error| error.to_string())?;
        let line = line.trim();
        if !line.is_empty() && !line.starts_with('#') {
            let epd = epd::parse(line).map_err(|error| error.to_string());
            let opening = epd.and_then(|epd| Opening::new(&Game::new(epd.position), chess960));
            openings.push(opening.map_err(|problem| format!("line {number}: {problem}"))?);
        }
    }
    Ok(openings)
}

fn read_pgn(text: impl Read, plies: usize, chess960: bool) -> Result<Vec<Opening>, String> {
    let (mut reader, mut openings) = (pgn::Reader::new(text), Vec::new());
    while let Some(record) = reader.next() {
        let mut record = record.map_err(|error| error.to_string())?;
        record.main_line.nodes.truncate(plies);
        let game = record.game();
        let opening = match game.moves().len() < record.main_line.nodes.len() {
            true => Err("it has a null move".into()),
            false => Opening::new(&game, chess960),
        };
        let locate =
            |problem| format!("game {}, line {}: {problem}", reader.game_number(), reader.line_number());
        openings.push(opening.map_err(locate)?);
    }
    Ok(openings)
}
