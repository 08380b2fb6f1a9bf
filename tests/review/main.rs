//! PGN, text decoding, weakened play, opening books and game review.

mod book;
mod command;
mod judge;
mod levels;
mod peers;
mod pgn_errors;
mod pgn_properties;
mod pgn_reading;
mod pgn_writing;
mod presentation;
mod support;
mod text;
