//! Reads the chess in the course's files, so that a fault in it is reported with its line.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::chess::{Bitboard, Game, Piece, Position, Square};
use crate::notation::san;

pub fn parsed<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(field: D) -> Result<T, D::Error> {
    String::deserialize(field)?.parse().map_err(D::Error::custom)
}

pub fn some_parsed<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    field: D,
) -> Result<Option<T>, D::Error> {
    parsed(field).map(Some)
}

/// Such as `"a1 h8"`.
pub fn squares<'de, D: Deserializer<'de>>(field: D) -> Result<Bitboard, D::Error> {
    let text = String::deserialize(field)?;
    text.split_whitespace().map(|name| name.parse::<Square>().map_err(D::Error::custom)).collect()
}

/// A letter, as in a FEN.
pub fn piece<'de, D: Deserializer<'de>>(field: D) -> Result<Piece, D::Error> {
    Piece::from_char(char::deserialize(field)?)
        .ok_or_else(|| D::Error::custom("that letter is not a piece's"))
}

pub fn some_piece<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Piece>, D::Error> {
    piece(field).map(Some)
}

/// A FEN or `start`, and then after a semicolon any moves in SAN.
pub fn game<'de, D: Deserializer<'de>>(field: D) -> Result<Game, D::Error> {
    read_game(&String::deserialize(field)?).map_err(D::Error::custom)
}

pub fn read_game(text: &str) -> anyhow::Result<Game> {
    let (start, moves) = text.split_once(';').unwrap_or((text, ""));
    let mut game = Game::new(if start == "start" { Position::start() } else { start.parse()? });
    for word in moves.split_whitespace() {
        game.play(san::parse(game.position(), word)?)?;
    }
    Ok(game)
}

pub fn names(squares: Bitboard) -> Vec<String> {
    squares.into_iter().map(|square| square.to_string()).collect()
}
