use tabiya::unstable::chess::{Color, Outcome};
use tabiya::unstable::search::{Score, Searcher};

use crate::{best_line, game, nodes, search};

#[test]
fn basic_wins_end_in_mate() {
    for (fen, effort) in [
        ("8/8/8/4k3/8/8/8/KQ6 w", 10_000),
        ("8/8/8/4k3/8/8/8/KR6 w", 10_000),
        ("8/8/8/4k3/8/8/8/KBB5 w", 20_000),
        ("8/8/8/4k3/8/8/8/KBN5 w", 60_000),
        ("8/8/3k4/8/3K4/8/3P4/8 w", 30_000),
    ] {
        let (mut game, mut searcher) = (game(fen, ""), Searcher::new());
        while game.outcome().is_none() {
            game.play(search(&mut searcher, &game, &nodes(effort), 1).0.best.unwrap()).unwrap();
        }
        assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner: Color::White }), "{fen}");
    }
}

#[test]
fn a_lead_that_cannot_win_scores_near_zero() {
    for fen in [
        "8/8/8/4k3/8/8/8/KN6 w",
        "8/8/8/4k3/8/8/8/KNN5 w",
        "8/7p/6k1/8/8/8/6K1/2B5 w",
        "7k/8/7P/6K1/8/3B4/8/8 w",
        "8/5k2/8/8/7P/3B2K1/8/8 b",
    ] {
        let score = best_line(fen, &nodes(50_000)).score;
        assert!(matches!(score, Score::Centipawns(-20..=20)), "{fen}: {score:?}");
    }
}
