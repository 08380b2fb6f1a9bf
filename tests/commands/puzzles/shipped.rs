//! The puzzles that come with the program, as `tabiya puzzles export` prints them.

use std::collections::HashSet;

use tabiya::unstable::puzzles::{Puzzle, shipped};

use super::puzzles;
use crate::run::tabiya;

#[test]
fn every_puzzle_is_legal_and_unique_and_labelled_as_the_code_would() {
    let exported = puzzles(&tabiya("puzzles export", "").out);
    assert_eq!(exported.len(), shipped::all().len());
    let (mut ids, mut positions) = (HashSet::new(), HashSet::new());
    for puzzle in &exported {
        assert!(ids.insert(puzzle.id()) && positions.insert(puzzle.position().hash()), "{}", puzzle.id());
        // After a change to the motifs or the estimate, `tools/puzzles/make_set.py --relabel` mends this.
        let fresh = Puzzle::new(puzzle.line().clone()).unwrap();
        assert_eq!(
            (fresh.id(), fresh.themes(), fresh.rating()),
            (puzzle.id(), puzzle.themes(), puzzle.rating())
        );
    }
    let last = exported.last().unwrap();
    assert_eq!(shipped::find(last.id()).unwrap().puzzle().fen(), last.fen());
}
