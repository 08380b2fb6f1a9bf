//! Dead positions, against a search of everything that can follow them.

use std::collections::HashSet;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tabiya::unstable::chess::dead::is_dead;
use tabiya::unstable::chess::{Position, Role};
use tabiya::unstable::notation::fen;

/// Visits every position that legal moves can reach. It gives up, with `true`, when a pawn is taken
/// or promoted: too much could follow, and no proof of ours allows for it.
fn might_end_in_mate(start: &Position) -> bool {
    let pawns = start.by_role(Role::Pawn).count();
    let (mut seen, mut open) = (HashSet::from([start.hash()]), vec![*start]);
    while let Some(position) = open.pop() {
        if position.is_checkmate() || position.by_role(Role::Pawn).count() != pawns {
            return true;
        }
        open.extend(
            position
                .legal_moves()
                .iter()
                .map(|&mv| position.after(mv))
                .filter(|next| seen.insert(next.hash())),
        );
    }
    false
}

#[test]
fn known_positions() {
    for (text, dead) in [
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 b - - 0 1", true),
        ("4k3/8/8/p1p1p1p1/P1P1P3/6P1/8/4K3 w - - 0 1", false),
        // A zigzag wall, bishops that can never meet a pawn, and spare moves behind the wall.
        ("4k3/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/4K3 w - - 0 1", true),
        ("2b1k3/8/8/p1p1p1p1/P1P1P1P1/8/8/2B1K3 w - - 0 1", false),
        ("3bk3/8/8/p1p1p1p1/P1P1P1P1/8/8/3BK3 w - - 0 1", true),
        ("4k3/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/3BK3 w - - 0 1", true),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/P7/4K3 w - - 0 1", true),
        // A gap, a king behind the lines, a knight, and a capture en passant.
        ("4k3/8/8/p1p1p3/P1P1P3/8/8/4K3 w - - 0 1", false),
        ("4k3/8/K7/p1p1p1p1/P1P1P1P1/8/8/8 w - - 0 1", false),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4KN2 w - - 0 1", false),
        ("4k3/8/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/4K3 b - b3 0 1", false),
        ("4k3/8/8/8/8/8/8/B1B1K3 w - - 0 1", true),
        (fen::START, false),
    ] {
        let position = fen::parse(text).unwrap();
        assert_eq!(is_dead(&position), dead, "{text}");
        // A second bishop makes the search too long for a test.
        let is_small = !position.by_role(Role::Bishop).has_several();
        assert!(!(dead && is_small && might_end_in_mate(&position)), "{text}");
    }
}

/// A wall of pawns with a few flaws, and kings, bishops and more pawns anywhere.
fn nearly_locked(rng: &mut ChaCha8Rng) -> Option<Position> {
    let mut board = [['1'; 8]; 8];
    let (mut row, mut file) = (rng.random_range(1..6), rng.random_range(0..2));
    while file < 8 {
        (board[row][file], board[row + 1][file]) = ('p', 'P');
        let step = *[1, 1, 2, 2, 2, 2, 3].choose(rng)?;
        if step == 1 || rng.random_bool(0.1) {
            row = if rng.random() { row + 1 } else { row - 1 }.clamp(1, 5);
        }
        file += step;
    }
    let extras = *["", "", "P", "p", "Pp", "PP", "B", "b", "Bp", "1", "1P"].choose(rng)?;
    for piece in extras.chars().chain(['K', 'k']) {
        board[rng.random_range(0..8)][rng.random_range(0..8)] = piece;
    }
    let mut rows = board.map(String::from_iter).join("/");
    for run in (2..=8).rev() {
        rows = rows.replace(&"1".repeat(run), &run.to_string());
    }
    fen::parse(&format!("{rows} {} - - 0 1", ["w", "b"].choose(rng)?)).ok()
}

#[test]
fn no_position_is_called_dead_from_which_a_mate_can_follow() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let (mut dead, mut with_bishop) = (0, 0);
    while dead < 2000 {
        let Some(position) = nearly_locked(&mut rng).filter(is_dead) else { continue };
        assert!(!might_end_in_mate(&position), "{}", fen::write(&position));
        dead += 1;
        with_bishop += u32::from(position.by_role(Role::Bishop).any());
    }
    assert!(with_bishop > 50, "only {with_bishop} had a bishop");
}
