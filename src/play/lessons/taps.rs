//! Exercises that are answered by tapping squares.

use serde::Deserialize;

use super::attempt::{Attempt, Feedback, Frame, Scene, Step};
use super::diagram::Diagram;
use super::fields;
use crate::chess::{Bitboard, Piece};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Taps {
    #[serde(deserialize_with = "fields::parsed")]
    board: Diagram,
    #[serde(deserialize_with = "fields::squares")]
    squares: Bitboard,
    /// Whether one of them is enough.
    #[serde(default)]
    any: bool,
    /// What a right tap puts on its square.
    #[serde(default, deserialize_with = "fields::some_piece")]
    puts: Option<Piece>,
    /// The board once all is done, if more belongs on it.
    #[serde(default, deserialize_with = "fields::some_parsed")]
    then: Option<Diagram>,
    /// Said after a wrong tap.
    tip: String,
}

pub struct TapAttempt {
    rules: &'static Taps,
    found: Bitboard,
}

impl TapAttempt {
    pub fn new(rules: &'static Taps) -> Self {
        Self { rules, found: Bitboard::EMPTY }
    }

    fn is_done(&self) -> bool {
        self.found == self.rules.squares || self.rules.any && self.found.any()
    }
}

impl Attempt for TapAttempt {
    fn take(&mut self, Step { to, .. }: Step) -> Feedback {
        if !self.rules.squares.contains(to) {
            let (file, rank, tip) = (to.file().to_char(), to.rank().to_char(), &self.rules.tip);
            return Feedback::slip(format!("That is {to}: file {file}, rank {rank}. {tip}")).ringing(to);
        }
        self.found |= to.bitboard();
        if self.is_done() {
            return Feedback::solved();
        }
        Feedback::note(format!("Yes, {to}! {} more to find.", (self.rules.squares ^ self.found).count()))
    }

    fn scene(&self) -> Scene {
        let mut board = self.rules.board;
        for square in self.found {
            board.put(square, self.rules.puts.or(board.at(square)));
        }
        let is_done = self.is_done();
        Scene {
            frames: vec![Frame::of_diagram(&self.rules.then.filter(|_| is_done).unwrap_or(board), None)],
            taps: true,
            // All that would have done, which shows the whole of a file.
            found: fields::names(if is_done { self.rules.squares } else { self.found }),
            ..Scene::default()
        }
    }

    fn hint(&self) -> Option<Step> {
        (self.rules.squares ^ self.found).first().map(|square| Step::new(square, square))
    }
}
