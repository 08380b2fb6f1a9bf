//! The puzzles that come with the program, as `tabiya puzzles export` prints them.

use std::collections::HashSet;
use std::fs;

use tabiya::unstable::puzzles::{Puzzle, shipped};

use super::puzzles;
use crate::run::tabiya;

#[test]
fn the_export_has_every_puzzle_once() {
    let exported = puzzles(&tabiya("puzzles export", "").out);
    assert_eq!(exported.len(), shipped::all().len());
    let (mut ids, mut positions) = (HashSet::new(), HashSet::new());
    for puzzle in &exported {
        assert!(ids.insert(puzzle.id()) && positions.insert(puzzle.position().hash()), "{}", puzzle.id());
    }
    let last = exported.last().unwrap();
    assert_eq!(shipped::find(last.id()).unwrap().puzzle().fen(), last.fen());
}

#[test]
fn the_set_has_every_band_of_rating_and_the_common_motifs() {
    for band in (500..2500).step_by(250) {
        assert!(shipped::all().iter().any(|entry| (band..band + 250).contains(&entry.rating())), "{band}");
    }
    for name in
        ["hangingPiece", "fork", "pin", "skewer", "discoveredAttack", "sacrifice", "mateIn2", "mateIn3"]
    {
        let theme = name.parse().unwrap();
        assert!(shipped::all().iter().filter(|entry| entry.themes().contains(theme)).count() >= 30, "{name}");
    }
}

/// After a change to the motifs or the estimate, it fails once and leaves the right file.
#[test]
fn the_set_is_labelled_as_the_code_would_label_it() {
    let mut wanted = String::from("FEN,Moves,Rating,Themes\n");
    for entry in shipped::all() {
        let fresh = Puzzle::new(entry.puzzle().line().clone()).unwrap();
        assert_eq!(fresh.id(), entry.id());
        wanted += &format!("{},{},{},{}\n", fresh.fen(), fresh.moves_text(), fresh.rating(), fresh.themes());
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/puzzles/shipped.csv");
    if !wanted.lines().eq(fs::read_to_string(path).unwrap().lines()) {
        fs::write(path, wanted).unwrap();
        panic!("{path} was out of date, and has been written again");
    }
}
