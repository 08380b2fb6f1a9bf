//! PGN, text decoding, weakened play, opening books and game review.

mod pgn_errors;
mod pgn_properties;
mod pgn_reading;
mod pgn_writing;
mod support;
mod text;
