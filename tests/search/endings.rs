use tabiya::unstable::chess::{Color, Outcome, Ruling};
use tabiya::unstable::notation::lan;
use tabiya::unstable::notation::pgn::{GameResult, Record};
use tabiya::unstable::search::{Control, Score, Searcher};
use tabiya::{Effort, Judge};

use crate::{best_line, depth, game, nodes, search};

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
        "6k1/6p1/5r2/8/8/2Q5/6K1/8 w",
        "8/1k6/6q1/8/8/3R4/2P5/2K5 b",
    ] {
        let score = best_line(fen, &nodes(50_000)).score;
        assert!(matches!(score, Score::Centipawns(-20..=20)), "{fen}: {score:?}");
    }
}

#[test]
fn a_rook_and_pawn_are_no_fortress_once_the_pawn_has_moved() {
    let score = best_line("8/4k3/4p3/3r4/8/2Q5/4K3/8 w", &nodes(50_000)).score;
    assert!(matches!(score, Score::Centipawns(100..) | Score::Mate(1..)), "{score:?}");
}

#[test]
fn a_dead_position_is_a_draw_to_the_search_the_review_and_the_record() {
    let locked = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/4B3/4K3 w - - 10 40";
    for limits in [depth(1), depth(12)] {
        let line = best_line(locked, &limits);
        assert_eq!((line.score, line.wdl.draw), (Score::Centipawns(0), 1000));
    }
    let game = game(locked, "");
    assert_eq!((game.ruling(), game.outcome()), (Some(Ruling::DeadPosition), None));
    assert_eq!(Record::from_game(&game).result(), GameResult::Draw);
    let played = lan::parse(game.position(), "e2d3").unwrap();
    let judged = Judge::new(Effort::Nodes(5000)).judge(&game, played, &Control::new()).unwrap();
    assert_eq!((judged.evaluation().to_string(), judged.mark), ("0.00".into(), None));
}

#[test]
fn a_losing_side_locks_the_pawns() {
    let start = "4k3/8/6p1/p1p1p3/P1P1P1P1/8/4B3/4K3 b - - 10 40";
    let mut game = game(start, "");
    let lock = lan::parse(game.position(), "g6g5").unwrap();
    let line = best_line(start, &depth(8));
    assert_eq!((line.pv, line.score), (vec![lock], Score::Centipawns(0)));
    assert_eq!(game.ruling(), None);
    game.play(lock).unwrap();
    assert_eq!(game.ruling(), Some(Ruling::DeadPosition));
}
