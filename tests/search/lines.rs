use std::collections::HashSet;

use tabiya::unstable::chess::{Game, Outcome};
use tabiya::unstable::notation::{fen, lan};
use tabiya::unstable::search::{Bound, Control, Limits, Noise, Report, Score, Searcher, Settings, bench};

use crate::{best_line, depth, game, nodes, search};

/// The line is legal, stops where the game would, and shows any mate that it claims.
fn assert_sound(game: &Game, report: &Report) {
    let mut line = game.clone();
    for &mv in &report.pv {
        assert_eq!(line.outcome(), None, "{report:?}");
        line.play(mv).unwrap();
    }
    if let Score::Mate(moves) = report.score {
        assert!(matches!(line.outcome(), Some(Outcome::Checkmate { .. })), "{report:?}");
        assert_eq!(report.pv.len() as i32, if moves > 0 { 2 * moves - 1 } else { -2 * moves }, "{report:?}");
    }
}

#[test]
fn every_line_of_a_whole_game_is_sound_with_a_tiny_table_on_one_thread_or_two() {
    for (threads, start) in [(1, fen::START), (2, "6k1/5ppp/8/8/8/8/5PPP/3Q2K1 w - - 0 1")] {
        let mut searcher = Searcher::new();
        searcher.set_hash(1).unwrap();
        searcher.set_threads(threads).unwrap();
        let mut game = game(start, "");
        while game.outcome().is_none() {
            let (result, reports) = search(&mut searcher, &game, &nodes(4000), 1);
            reports.iter().for_each(|report| assert_sound(&game, report));
            assert_eq!(reports.last().unwrap().pv.first(), result.best.as_ref());
            game.play(result.best.unwrap()).unwrap();
        }
    }
}

#[test]
fn short_mates_are_found_at_their_true_distance() {
    for (fen, moves) in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80", 1),
        ("7k/8/5K2/8/8/8/8/R7 w - - 0 1", 2),
        ("7k/8/6K1/8/8/8/8/R7 b - - 0 1", -1),
        ("7k/8/8/4K3/8/8/R7/1R6 w - - 0 1", 2),
    ] {
        let line = best_line(fen, &depth(14));
        assert_eq!(line.score, Score::Mate(moves), "{fen}");
        assert_sound(&game(fen, ""), &line);
    }
}

#[test]
fn a_side_that_wins_anyway_still_finds_the_sacrifice_that_mates() {
    for (fen, moves) in
        [("r6k/6pp/8/6N1/2Q5/8/8/6K1 w - - 0 1", 4), ("1k6/8/8/5q2/1n6/8/PP6/K6R b - - 0 1", 4)]
    {
        // How soon it is found varies widely with the network: from 8,000 nodes to 250,000.
        let line = best_line(fen, &nodes(500_000));
        assert_eq!(line.score, Score::Mate(moves), "{fen}");
        assert_sound(&game(fen, ""), &line);
    }
}

/// Ottó Bláthy's lone pawn against sixteen men, where pruning sees only a draw.
const BLATHY: &str = "8/8/8/2p5/1pp5/brpp4/qpprp2P/1nkbK3 b - -";

#[test]
fn proof_numbers_find_a_long_zugzwang_for_either_colour_and_the_depth_never_falls() {
    for fen in [BLATHY, "1NKBk3/QPPRP2p/BRPP4/1PP5/2P5/8/8/8 w - -"] {
        let game = game(fen, "");
        let (result, reports) = search(&mut Searcher::new(), &game, &nodes(1_000_000), 1);
        assert_eq!(result.lines[0].score, Score::Mate(-15), "{fen}");
        assert!(reports.is_sorted_by_key(|report| report.depth), "{fen}");
        reports.iter().for_each(|report| assert_sound(&game, report));
    }
}

#[test]
fn proof_numbers_claim_no_mate_that_the_fifty_move_rule_spoils() {
    // The pawn has become a knight, and its first capture is four plies away.
    let knight = |clock| format!("5N2/8/8/2p5/1pp5/brpp4/qpprp3/1nkbK3 b - - {clock} 80");
    assert!(matches!(best_line(&knight(0), &nodes(200_000)).score, Score::Mate(..0)));
    assert_eq!(best_line(&knight(97), &nodes(200_000)).score, Score::Centipawns(0));
}

#[test]
fn a_mate_that_comes_after_the_fiftieth_move_is_a_draw() {
    assert_eq!(best_line("7k/8/5K2/8/8/8/8/R7 w - - 98 80", &depth(10)).score, Score::Centipawns(0));
}

#[test]
fn a_losing_side_takes_the_threefold_that_the_game_offers() {
    let game =
        game("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NB1KBN1 b kq - 0 1", "b8c6 g1h3 c6b8 h3g1 b8c6 g1h3 c6b8");
    let line = search(&mut Searcher::new(), &game, &depth(8), 1).0.lines.remove(0);
    assert_eq!(
        (line.pv, line.score),
        (vec![lan::parse(game.position(), "h3g1").unwrap()], Score::Centipawns(0))
    );
}

#[test]
fn several_lines_are_distinct_sorted_and_of_one_depth_even_when_cut_short() {
    for limit in [3000, 9000, 27_000] {
        let lines = search(&mut Searcher::new(), &game(bench::POSITIONS[5], ""), &nodes(limit), 4).0.lines;
        assert_eq!(lines.iter().map(|line| line.pv[0]).collect::<HashSet<_>>().len(), 4);
        assert!(lines.is_sorted_by_key(|line| -line.value));
        assert!(lines.iter().all(|line| line.depth == lines[0].depth && line.bound == Bound::Exact));
    }
}

#[test]
fn a_cleared_searcher_repeats_a_new_one() {
    let mut searcher = Searcher::new();
    let game = game(bench::POSITIONS[7], "");
    let mut run = || {
        let result = search(&mut searcher, &game, &depth(9), 1).0;
        searcher.clear();
        (result.nodes, result.lines[0].pv.clone())
    };
    assert_eq!(run(), run());
}

#[test]
fn a_node_limit_holds_even_where_captures_never_end() {
    let queens = "qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w - - 0 1";
    let result = search(&mut Searcher::new(), &game(queens, ""), &nodes(10_000), 1).0;
    assert!(result.best.is_some());
    assert_eq!(result.nodes, 10_000);
}

#[test]
fn the_first_iteration_is_shallow() {
    assert_eq!(best_line(fen::START, &depth(1)).seldepth, 1);
}

#[test]
fn a_mate_limit_ends_the_search() {
    let line = best_line("7k/8/5K2/8/8/8/8/R7 w - - 0 1", &Limits { mate: Some(2), ..Limits::default() });
    assert!(line.score == Score::Mate(2) && line.depth < 20, "{line:?}");
}

fn mate_in(moves: u32) -> Limits {
    Limits { mate: Some(moves), ..Limits::default() }
}

/// Quiet keys, sacrifices and zugzwangs, which pruning is apt to hide.
#[test]
fn a_mate_limit_misses_no_mate_on_any_number_of_threads_or_lines() {
    for (fen, moves, key) in [
        ("kbK5/pp6/1P6/8/8/8/8/R7 w", 2, "a1a6"),
        ("r7/8/8/8/8/1p6/PP6/KBk5 b", 2, "a8a3"),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 97 80", 2, "a1a6"),
    ] {
        for (threads, multi_pv) in [(1, 1), (2, 3)] {
            let (game, mut searcher) = (game(fen, ""), Searcher::new());
            searcher.set_threads(threads).unwrap();
            let (result, reports) = search(&mut searcher, &game, &mate_in(moves), multi_pv);
            assert_eq!(result.best, lan::parse(game.position(), key).ok(), "{fen}");
            assert_eq!(result.lines[0].score, Score::Mate(moves as i32), "{fen}");
            assert_eq!(result.lines.iter().map(|line| line.pv[0]).collect::<HashSet<_>>().len(), multi_pv);
            reports.iter().for_each(|report| assert_sound(&game, report));
        }
    }
}

#[test]
fn a_mate_limit_ends_without_a_mate_that_the_rules_or_the_moves_asked_for_forbid() {
    let problem = "kbK5/pp6/1P6/8/8/8/8/R7 w";
    let only = |text| vec![lan::parse(game(problem, "").position(), text).unwrap()];
    for (game, limits) in [
        (game(problem, ""), mate_in(1)),
        (game(problem, ""), Limits { search_moves: only("a1h1"), ..mate_in(2) }),
        (game("7k/8/5K2/8/8/8/8/R7 w - - 98 80", ""), mate_in(2)),
        (
            game(
                "7k/8/5K2/8/8/8/8/R7 w",
                "f6g6 h8g8 g6f6 g8h8 f6g6 h8g8 g6f6 g8h8 f6f7 h8h7 f7f6 h7h8 f6f7 h8h7 f7f6 h7h8",
            ),
            mate_in(2),
        ),
        (game("8/8/8/3k4/8/8/8/3KN3 w", ""), mate_in(200)),
        (game("4k3/8/8/p1p1p1p1/P1P1P1P1/8/4B3/4K3 w", ""), mate_in(200)),
    ] {
        let line = search(&mut Searcher::new(), &game, &limits, 1).0.lines.remove(0);
        let is_wanted = matches!(line.score, Score::Mate(moves @ 1..) if Some(moves as u32) <= limits.mate);
        assert!(!is_wanted && !line.pv.is_empty(), "{line:?}");
    }
}

#[test]
fn other_limits_end_a_mate_search() {
    let far =
        |limits| search(&mut Searcher::new(), &Game::default(), &Limits { mate: Some(30), ..limits }, 1).0;
    assert_eq!(far(nodes(50_000)).nodes, 50_000);
    assert_eq!(far(depth(4)).lines[0].depth, 4);
}

#[test]
fn noise_changes_the_choice_by_its_seed_alone() {
    let searcher = Searcher::new();
    let choose = |seed| {
        let settings = Settings { noise: Some(Noise { seed, amplitude: 150 }), ..Settings::default() };
        searcher.isolated().search(&Game::default(), &depth(2), &settings, &Control::new(), &mut |_| ()).best
    };
    assert_eq!(choose(1), choose(1));
    assert!((0..12).map(choose).collect::<HashSet<_>>().len() > 3);
}
