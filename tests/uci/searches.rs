//! What `go` answers.

use std::time::Duration;

use tabiya::unstable::chess::Game;
use tabiya::unstable::notation::{fen, lan};
use tabiya::unstable::uci::wire::Score;

use crate::process::{Process, run};

/// Plays a line, which must be legal and must stop where the game ends.
fn play_out(start: &str, line: &[impl AsRef<str>]) -> Game {
    let mut game = Game::new(fen::parse(start).unwrap());
    for text in line.iter().map(AsRef::as_ref) {
        assert!(game.moves().is_empty() || game.outcome().is_none(), "{text} follows the end, from {start}");
        game.play(lan::parse(game.position(), text).unwrap()).unwrap();
    }
    game
}

/// An engine that read "no time" as "no clock", or spent an increment early, would think for
/// minutes here. So a wide margin still catches it, and a loaded machine does not fail.
#[test]
fn the_clock_bounds_the_thinking() {
    for clocks in [
        "wtime 9000000 btime -900",
        "wtime 0 btime 0 winc 20 binc 20",
        "wtime 200 btime 200 movestogo 1",
        "wtime 80 btime 80 winc 9000000 binc 9000000",
        "wtime 9000000 btime 9000000 movetime 20",
        "btime 100 movetime 9000000 depth 200",
        "wtime 100",
    ] {
        let said = run(&format!("position startpos moves e2e4;go {clocks}"));
        play_out(fen::START, &["e2e4", said.best_moves()[0]]);
        assert!(said.reports().iter().all(|report| report.time < Some(Duration::from_secs(20))), "{clocks}");
    }
}

#[test]
fn the_overhead_comes_off_the_clock() {
    let said = run("setoption name Move Overhead value 10000;go wtime 10000 btime 10000 movestogo 1");
    assert!(said.last_report().nodes < Some(10_000), "{said:#?}");
}

#[test]
fn the_first_limit_reached_wins() {
    assert_eq!(run("go depth 3 nodes 90000000 movetime 9000000").last_report().depth, Some(3));
    assert!(run("go depth 300 nodes 3000").last_report().nodes < Some(6_000));
    let mate = run("position fen 7k/8/5K2/8/8/8/8/R7 w - - 0 1;go mate 2");
    assert_eq!(mate.last_report().score, Some(Score::Mate(2)));
    assert_eq!(run("go mate 1;go depth 0;go nodes 0;go movetime 0").best_moves().len(), 4);
}

#[test]
fn one_node_gives_a_move_of_the_new_position() {
    let ending = "8/8/4k3/8/8/8/1p6/4K3 b - - 0 1";
    let said = run(&format!("go depth 6;position fen {ending};go nodes 1"));
    assert_eq!(play_out(ending, &said.best_moves()[1..]).moves().len(), 1);
}

#[test]
fn a_finished_game_gets_a_score_and_no_move() {
    for (start, score) in [
        ("R5k1/5ppp/8/8/8/8/8/4K3 b - -", Score::Mate(0)),
        ("7k/5Q2/8/8/8/8/8/4K3 b - -", Score::Centipawns(0)),
    ] {
        for level in [0, 1, 3] {
            let mut engine = Process::start();
            let said = engine
                .ask(&format!("setoption name Level value {level};position fen {start};go"), "bestmove");
            assert_eq!((said.last_report().score, said.best_moves()), (Some(score), vec!["0000"]));
        }
    }
}

#[test]
fn a_drawn_game_still_gets_a_move() {
    let threefold = format!("startpos moves{}", " g1f3 g8f6 f3g1 f6g8".repeat(2));
    for position in [&threefold, "fen 7k/8/8/8/8/8/8/R3K3 w - - 120 90", "fen 6k1/8/8/8/8/8/8/B3K3 w - - 0 1"]
    {
        assert!(
            matches!(run(&format!("position {position};go depth 4")).best_moves()[..], [best] if best != "0000")
        );
    }
}

#[test]
fn every_line_is_legal_with_the_smallest_table() {
    for start in [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        "7k/8/8/8/8/8/8/R3K3 w - - 95 90",
        "6k1/6p1/8/7Q/8/8/qrr5/7K w - - 0 1",
        "8/8/8/3k4/8/2n5/3P4/3K4 w - - 0 1",
    ] {
        let said = run(&format!(
            "setoption name Hash value 1;setoption name MultiPV value 2;position fen {start};go nodes 60000"
        ));
        assert!(said.reports().len() > 4);
        for report in said.reports() {
            assert!(!play_out(start, &report.pv).moves().is_empty());
        }
    }
}

#[test]
fn a_mate_in_the_table_keeps_its_distance() {
    let mut engine = Process::start();
    let position = "position fen 7k/8/5K2/8/8/8/8/R7 w - - 0 1";
    let mut score = |script: String| engine.ask(&script, "bestmove").last_report().score;
    assert_eq!(score(format!("{position};go depth 10")), Some(Score::Mate(2)));
    assert_eq!(score(format!("{position} moves f6g6;go depth 10")), Some(Score::Mate(-1)));
}

#[test]
fn searchmoves_ends_at_the_next_keyword_and_always_answers() {
    assert_eq!(run("go searchmoves a2a3 movetime 100").best_moves(), ["a2a3"]);
    let said = run("go searchmoves e2e5 xyz depth 2");
    assert!(said.messages()[0].contains("e2e5 xyz"));
    assert_eq!(play_out(fen::START, &said.best_moves()).moves().len(), 1);
}

#[test]
fn the_search_knows_the_history() {
    let position =
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NB1KBN1 b kq - 0 1 moves b8c6 g1h3 c6b8 h3g1 b8c6 g1h3 c6b8";
    assert_eq!(run(&format!("position fen {position};go depth 8")).best_moves(), ["h3g1"]);
}

#[test]
fn info_carries_every_field() {
    let said = run("setoption name UCI_ShowWDL value true;go depth 5");
    let line = said.after("info ").pop().unwrap();
    let keywords: Vec<_> = line.split(' ').filter(|word| word.chars().all(char::is_alphabetic)).collect();
    assert_eq!(keywords.join(" "), "depth seldepth multipv score cp wdl nodes nps hashfull tbhits time pv");
    let report = said.last_report();
    assert_eq!(report.wdl.unwrap().iter().sum::<u32>(), 1000);
    assert_eq!(said.0.last().unwrap(), &format!("bestmove {} ponder {}", report.pv[0], report.pv[1]));
    assert_eq!(run("go depth 2").last_report().wdl, None);
}
