//! The rules and their notations.

mod endings;
mod exchanges;
mod notation;
mod oracle;
mod perft;

use tabiya::unstable::chess::{Game, Position};
use tabiya::unstable::notation::{fen, lan};

fn position(fen: &str) -> Position {
    fen::parse(fen).unwrap()
}

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(position(fen));
    for text in moves.split_whitespace() {
        game.play(lan::parse(game.position(), text).unwrap()).unwrap();
    }
    game
}
