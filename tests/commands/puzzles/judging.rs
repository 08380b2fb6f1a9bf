//! What a solver's move earns.

use tabiya::lan;
use tabiya::unstable::puzzles::{Answer, Puzzle};

use super::FORK;

/// Judges a move that is read in the position of the solver's turn `at`.
fn judge(puzzle: &Puzzle, at: usize, turn: usize, text: &str) -> Answer {
    puzzle.judge(turn, lan::parse(&puzzle.line().positions()[2 * at + 1], text).unwrap())
}

#[test]
fn the_solution_earns_replies_and_any_other_move_is_wrong() {
    let (fen, moves) = FORK.split_once(',').unwrap();
    let puzzle = Puzzle::parse(fen, moves).unwrap();
    assert_eq!(judge(&puzzle, 0, 0, "d5c7"), Answer::Right { reply: puzzle.solution()[1] });
    assert_eq!(judge(&puzzle, 1, 1, "c7a8"), Answer::Solved);
    assert_eq!(judge(&puzzle, 0, 0, "d5f6"), Answer::Wrong);
    for turn in [0, 2, usize::MAX] {
        assert_eq!(judge(&puzzle, 1, turn, "c7a8"), Answer::Wrong);
    }
}

#[test]
fn any_mate_in_one_solves_even_before_the_end() {
    let start = "6k1/5ppp/8/8/8/8/8/RR2K3 b";
    for moves in ["g8h8 a1a8", "g8h8 a1a7 h8g8 a7a8"] {
        let puzzle = Puzzle::parse(start, moves).unwrap();
        assert_eq!(judge(&puzzle, 0, 0, "b1b8"), Answer::Solved);
        assert_eq!(judge(&puzzle, 0, 0, "b1b7"), Answer::Wrong);
    }
}
