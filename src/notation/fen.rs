//! Forsyth-Edwards Notation, with the castling fields of X-FEN and Shredder for Chess960.

use std::fmt::{self, Write as _};
use std::str::FromStr;

use super::excerpt;
use crate::chess::{Bitboard, Color, File, Piece, Position, Rank, Role, Setup, SetupError, Square};

/// The standard starting position.
pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Why text is not the FEN of a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum FenError {
    #[error("the FEN has no {0}")]
    MissingField(&'static str),
    #[error("the board needs 8 ranks, and has {0}")]
    RankCount(usize),
    #[error("rank {rank} needs 8 squares, and has {squares}")]
    RankLength { rank: char, squares: usize },
    #[error("{0:?} is not a piece")]
    UnknownPiece(char),
    #[error("the {field} cannot be '{text}'")]
    BadField { field: &'static str, text: String },
    #[error("'{0}' follows the last field of the FEN")]
    TrailingText(String),
    #[error(transparent)]
    Illegal(#[from] SetupError),
}

/// Reads a FEN, as [`fen::parse`](parse) does.
impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        parse(text)
    }
}

/// Writes a FEN, as [`fen::write`](write()) does.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&write(self))
    }
}

fn bad_field(field: &'static str, text: &str) -> FenError {
    FenError::BadField { field, text: excerpt(text) }
}

/// Reads a FEN. The fields after the side to move may be left out, and rights that cannot exist are dropped.
///
/// ```
/// use tabiya::{Square, fen};
///
/// assert_eq!(fen::parse("4k3/8/8/8/8/8/8/4K2R w K")?.castling_rooks(), Square::H1.bitboard());
/// assert_eq!(fen::parse("8/8/8/8/8/8/8/4K3 w").unwrap_err().to_string(), "Black has no king");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// When the text is not a FEN, or the position cannot be played from.
pub fn parse(text: &str) -> Result<Position, FenError> {
    parse_with_notes(text).map(|(position, _)| position)
}

/// Like [`parse`], with a note for each right that was dropped.
///
/// ```
/// let (position, notes) = tabiya::fen::parse_with_notes("4k3/8/8/8/8/8/8/4K3 w KQkq - 0 1")?;
/// assert!(position.castling_rooks().is_empty() && notes[0].contains("KQkq"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As for [`parse`].
pub fn parse_with_notes(text: &str) -> Result<(Position, Vec<String>), FenError> {
    let mut fields = text.trim_start_matches('\u{FEFF}').split_whitespace();
    let squares = read_board(fields.next().ok_or(FenError::MissingField("board"))?)?;
    let side_to_move = match fields.next().ok_or(FenError::MissingField("side to move"))? {
        "w" | "W" => Color::White,
        "b" | "B" => Color::Black,
        other => return Err(bad_field("side to move", other)),
    };
    let claims = read_castling(fields.next().unwrap_or("-"), &squares)?;
    let en_passant = match fields.next().unwrap_or("-") {
        dash if is_dash(dash) => None,
        name => Some(Square::from_name(name).ok_or_else(|| bad_field("en passant square", name))?),
    };
    let halfmove_clock = read_counter(fields.next(), "halfmove clock")?;
    let fullmove_number = read_counter(fields.next(), "move number")?;
    if let Some(extra) = fields.next() {
        return Err(FenError::TrailingText(excerpt(extra)));
    }

    let castling_rooks = claims.iter().filter_map(|&(_, rook)| rook).collect();
    let setup = Setup { squares, side_to_move, castling_rooks, en_passant, halfmove_clock, fullmove_number };
    let position = setup.position()?;

    let mut notes = Vec::new();
    let is_kept = |rook: Option<Square>| rook.is_some_and(|rook| position.castling_rooks().contains(rook));
    let dropped: String =
        claims.iter().filter(|&&(_, rook)| !is_kept(rook)).map(|&(letter, _)| letter).collect();
    if !dropped.is_empty() {
        notes.push(format!(
            "dropped the castling rights '{}': the king or rook is not at home",
            excerpt(&dropped)
        ));
    }
    // Most programs name the square after every double step, so only an impossible one is worth a note.
    if let Some(target) = en_passant.filter(|&target| !setup.could_have_passed(target)) {
        notes.push(format!("dropped the en passant square {target}: no pawn has just passed it"));
    }
    Ok((position, notes))
}

/// Word processors turn a lone hyphen into a longer dash.
fn is_dash(field: &str) -> bool {
    matches!(field, "-" | "–" | "—")
}

fn read_counter(text: Option<&str>, field: &'static str) -> Result<u32, FenError> {
    text.filter(|text| !is_dash(text)).map_or(Ok(0), |text| text.parse().map_err(|_| bad_field(field, text)))
}

/// Reads the first field, which need not be a position that can be played from.
pub(crate) fn read_board(text: &str) -> Result<[Option<Piece>; 64], FenError> {
    let rows = text.split('/');
    if rows.clone().count() != 8 {
        return Err(FenError::RankCount(rows.count()));
    }
    let mut squares = [None; 64];
    for (rank, row) in Rank::ALL.into_iter().rev().zip(rows) {
        let mut filled = 0;
        for symbol in row.chars() {
            if let Some(empty @ 1..) = symbol.to_digit(10) {
                filled += empty as usize;
                continue;
            }
            let piece = Piece::from_char(symbol).ok_or(FenError::UnknownPiece(symbol))?;
            if let Some(file) = File::from_index(filled) {
                squares[Square::new(file, rank).index()] = Some(piece);
            }
            filled += 1;
        }
        if filled != 8 {
            return Err(FenError::RankLength { rank: rank.to_char(), squares: filled });
        }
    }
    Ok(squares)
}

/// Each letter of the castling field, with the rook that it names if there is one.
fn read_castling(text: &str, squares: &[Option<Piece>; 64]) -> Result<Vec<(char, Option<Square>)>, FenError> {
    let claim = |letter: char| {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let home = Rank::First.relative_to(color);
        let at_home = |role| -> Bitboard {
            let piece = Some(Piece::new(color, role));
            home.bitboard().into_iter().filter(|square| squares[square.index()] == piece).collect()
        };
        let (king, rooks) = (at_home(Role::King).first(), at_home(Role::Rook));
        let rook = match letter.to_ascii_lowercase() {
            'k' => rooks.last().filter(|&rook| king.is_some_and(|king| rook > king)),
            'q' => rooks.first().filter(|&rook| king.is_some_and(|king| rook < king)),
            file => Some(Square::new(
                File::from_char(file).ok_or_else(|| bad_field("castling rights", text))?,
                home,
            )),
        };
        Ok((letter, rook))
    };
    if is_dash(text) { Ok(Vec::new()) } else { text.chars().map(claim).collect() }
}

/// Writes a FEN. Castling is in X-FEN: `KQkq`, and a file only for a rook that is not the outermost.
///
/// ```
/// use tabiya::{Position, fen};
///
/// assert_eq!(fen::write(&Position::start()), fen::START);
/// ```
pub fn write(position: &Position) -> String {
    with_counters(write_fields(position, false), position)
}

/// Writes a Shredder-FEN, which names each castling rook by its file.
///
/// ```
/// assert!(tabiya::fen::write_shredder(&tabiya::Position::start()).ends_with(" w HAha - 0 1"));
/// ```
pub fn write_shredder(position: &Position) -> String {
    with_counters(write_fields(position, true), position)
}

fn with_counters(mut text: String, position: &Position) -> String {
    let _ = write!(text, " {} {}", position.halfmove_clock(), position.fullmove_number());
    text
}

/// The four fields that FEN and EPD share.
pub(super) fn write_fields(position: &Position, shredder: bool) -> String {
    let board = write_board(|square| position.piece_at(square));
    let side = if position.side_to_move() == Color::White { 'w' } else { 'b' };
    let mut castling: String =
        Color::ALL.into_iter().flat_map(|color| castling_letters(position, color, shredder)).collect();
    if castling.is_empty() {
        castling.push('-');
    }
    let en_passant = position.en_passant().map_or("-".to_owned(), |square| square.to_string());
    format!("{board} {side} {castling} {en_passant}")
}

/// Writes the first field.
pub(crate) fn write_board(piece_at: impl Fn(Square) -> Option<Piece>) -> String {
    let rank = |rank| write_rank(File::ALL.map(|file| piece_at(Square::new(file, rank))));
    Rank::ALL.into_iter().rev().map(rank).collect::<Vec<_>>().join("/")
}

fn write_rank(pieces: [Option<Piece>; 8]) -> String {
    let runs = pieces.chunk_by(|left, right| left.is_none() && right.is_none());
    runs.map(|run| run[0].map_or(char::from(b'0' + run.len() as u8), Piece::to_char)).collect()
}

fn castling_letters(position: &Position, color: Color, shredder: bool) -> impl Iterator<Item = char> {
    let king = position.king(color);
    let rooks = position.pieces(color, Role::Rook) & king.rank().bitboard();
    let rights = position.castling_rooks() & rooks;
    let sides = [
        (rights.last().filter(|&rook| rook > king), rooks.last(), 'k'),
        (rights.first().filter(|&rook| rook < king), rooks.first(), 'q'),
    ];
    sides.into_iter().filter_map(move |(rook, outermost, side)| {
        let letter =
            if shredder || rook != outermost { rook?.file().to_char() } else { rook.and(Some(side))? };
        Some(if color == Color::White { letter.to_ascii_uppercase() } else { letter })
    })
}

/// Whether the castling rights are ones that only Chess960 has.
///
/// ```
/// use tabiya::{Position, fen};
///
/// assert!(fen::needs_chess960(&Position::chess960(0)) && !fen::needs_chess960(&Position::start()));
/// ```
pub fn needs_chess960(position: &Position) -> bool {
    position.castling_rooks().into_iter().any(|rook| {
        let color = if rook.rank() == Rank::First { Color::White } else { Color::Black };
        !matches!(rook.file(), File::A | File::H) || position.king(color).file() != File::E
    })
}
