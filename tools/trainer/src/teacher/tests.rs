use std::io::Write;
use std::process::{Command, Stdio};

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use tabiya::unstable::chess::Color;
use tabiya::unstable::notation::fen;

use super::*;

/// Stockfish prints scores in pawns of this many raw units.
const PAWN: f64 = 361.0;

/// The positions of some random games, in order, so that the cached sums are put to use.
fn positions() -> Vec<Position> {
    let mut rng = SmallRng::seed_from_u64(1);
    let mut next =
        |position: &Position| position.legal_moves().choose(&mut rng).map(|&mv| position.after(mv));
    let mut positions = Vec::new();
    for _ in 0..6 {
        positions.extend(std::iter::successors(Some(Position::start()), &mut next).take(600));
    }
    positions.retain(|position| !position.in_check());
    positions
}

#[test]
#[ignore = "needs Stockfish 15.1 on the PATH"]
fn the_teacher_agrees_with_stockfish() {
    let folder = tempfile::tempdir().unwrap();
    let positions = positions();
    let mut script = std::fs::File::create(folder.path().join("script")).unwrap();
    writeln!(script, "export_net teacher.nnue").unwrap();
    for position in &positions {
        writeln!(script, "position fen {}\neval", fen::write(position)).unwrap();
    }
    let input = Stdio::from(std::fs::File::open(folder.path().join("script")).unwrap());
    let output = Command::new("stockfish").current_dir(&folder).stdin(input).output().unwrap().stdout;
    let output = String::from_utf8(output).unwrap();
    let scores =
        output.lines().filter_map(|line| line.strip_prefix("NNUE evaluation")?.split_whitespace().next());
    let scores: Vec<f64> = scores.map(|score| score.parse().unwrap()).collect();
    assert_eq!(scores.len(), positions.len());

    let teacher = Teacher::load(&folder.path().join("teacher.nnue")).unwrap();
    let mut labeller = Labeller::new(&teacher);
    let mut heads_seen = [false; HEADS];
    for (position, theirs) in positions.iter().zip(scores) {
        let sign = if position.side_to_move() == Color::White { 1.0 } else { -1.0 };
        let ours = sign * f64::from(labeller.score(position)) / PAWN;
        assert!((ours - theirs).abs() < 0.00501, "{ours} against {theirs} in {}", fen::write(position));
        heads_seen[(position.occupied().count() as usize - 1) / 4] = true;
    }
    assert_eq!(heads_seen, [true; HEADS]);
}
