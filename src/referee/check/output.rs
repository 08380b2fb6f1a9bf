//! Judges `info` lines by the letter, where a match would read what it can.

use crate::chess::{Game, Position};
use crate::notation::{excerpt, fen, lan};
use crate::uci::wire::{Info, Setup};

/// The keywords that a whole number must follow.
const COUNTED: [&str; 12] = [
    "depth",
    "seldepth",
    "time",
    "nodes",
    "multipv",
    "cp",
    "mate",
    "currmovenumber",
    "hashfull",
    "nps",
    "tbhits",
    "cpuload",
];

/// The game of one of our own `position` commands.
pub(super) fn game_of(setup: &Setup) -> Game {
    let mut game = Game::new(fen::parse(setup.fen().unwrap_or(fen::START)).expect("a probe's FEN is valid"));
    for word in setup.moves() {
        let mv = lan::parse(game.position(), word).expect("a probe's moves are legal");
        game.play(mv).expect("a parsed move is legal");
    }
    game
}

/// What is wrong with `line`, which was read as `info` and is about `position`.
pub(super) fn flaw(line: &str, info: &Info, position: &Position) -> Option<String> {
    let words: Vec<&str> = line.split_whitespace().take_while(|&word| word != "string").collect();
    let bad_word = words.iter().enumerate().find_map(|(index, &word)| {
        let next = words.get(index + 1).copied().unwrap_or_default();
        let fits = match word {
            "score" => matches!(next, "cp" | "mate" | "lowerbound" | "upperbound"),
            "pv" => next.is_empty() || !info.pv.is_empty() || !position.has_legal_move(),
            _ => !COUNTED.contains(&word) || next.parse::<i128>().is_ok(),
        };
        (!fits).then(|| format!("`{word}` is followed by `{}`", excerpt(next)))
    });
    let problem = bad_word.or_else(|| illegal_move(&info.pv, position))?;
    Some(format!("{problem}, in `{}`", line.chars().take(200).collect::<String>()))
}

fn illegal_move(line: &[String], position: &Position) -> Option<String> {
    let play = |position: Position, word: &String| lan::parse(&position, word).map(|mv| position.after(mv));
    line.iter().try_fold(*position, play).err().map(|error| error.to_string())
}
