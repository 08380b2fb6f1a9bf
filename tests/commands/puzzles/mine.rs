//! `tabiya puzzles mine`. The tactics here are so plain that any network finds them.

use super::puzzles;
use crate::run::{Outcome, saved, tabiya};

const SCHOLARS_MATE: &str =
    "[Site \"https://example.org/a,b\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n";

fn from(fen: &str, moves: &str) -> String {
    format!("[FEN \"{fen}\"]\n\n{moves} *\n\n")
}

fn mine(games: &str) -> Outcome {
    tabiya("puzzles mine - --nodes 30000 --scan-nodes 1000 --threads 1", games)
}

fn solutions(games: &str) -> Vec<String> {
    let run = mine(games);
    assert_eq!(run.code, 0, "{}", run.errors);
    puzzles(&run.out).iter().map(|puzzle| puzzle.moves_text()).collect()
}

#[test]
fn a_puzzle_is_a_row_of_lichess_csv_that_starts_with_the_error() {
    let run = mine(SCHOLARS_MATE);
    let [puzzle] = puzzles(&run.out).try_into().unwrap();
    let expected = format!(
        "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n\
         {},r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3,g8f6 h5f7,{},300,0,0,\
         mate mateIn1 oneMove opening,\"https://example.org/a,b\",\n",
        puzzle.id(),
        puzzle.rating()
    );
    assert_eq!((run.code, run.out, run.errors.as_str()), (0, expected, "Games: 1, puzzles: 1\n"));
    assert!(puzzle.rating() < 1200);
}

#[test]
fn a_solution_runs_to_mate_or_to_the_gain_though_the_game_missed_it() {
    let mate = from("2r3k1/5ppp/8/8/8/8/5PPP/R5K1 b - - 0 30", "30... Rc2 31. h3");
    assert_eq!(solutions(&mate), ["c8c2 a1a8 c2c8 a8c8"]);
    let fork = mine(&from("1q4k1/5pp1/7p/3N4/8/7P/5PP1/6K1 b - - 0 30", "30... Qc8"));
    let [fork] = puzzles(&fork.out).try_into().unwrap();
    let moves = fork.moves_text();
    assert!(
        moves.starts_with("b8c8 d5e7") && moves.ends_with("e7c8") && fork.solution().len() == 3,
        "{moves}"
    );
    assert!(fork.themes().contains("fork".parse().unwrap()));
}

#[test]
fn there_is_no_puzzle_without_an_error_or_with_two_ways_to_win() {
    let one_way = from("3q2k1/5pp1/7p/8/8/5N1P/5PP1/6K1 b - - 0 30", "30... Qd4");
    assert_eq!(solutions(&one_way), ["d8d4 f3d4"]);
    let two_ways = from("3q2k1/5pp1/7p/8/8/1N3N1P/5PP1/6K1 b - - 0 30", "30... Qd4");
    let lost_anyway = from("6k1/5ppp/8/8/8/8/8/RR2K3 b - - 0 30", "30... Kh8");
    let exchange = "1. e4 e5 2. d3 d6 3. d4 exd4 4. Qxd4 Qf6 5. Qxf6 Nxf6 *\n\n";
    assert_eq!(solutions(&format!("{two_ways}{lost_anyway}{exchange}")), [""; 0]);
}

#[test]
fn a_win_that_is_overlooked_move_after_move_makes_one_puzzle() {
    let game = from("3q2k1/5pp1/7p/8/8/5N1P/5PP1/6K1 b - - 0 30", "30... Qd4 31. Kh2 Kh8 32. Kg1 Kg8");
    assert_eq!(solutions(&game), ["d8d4 f3d4"]);
}

#[test]
fn traps_are_the_errors_that_nobody_played() {
    let traps = |games: &str| {
        let run = tabiya("puzzles mine - --traps --nodes 30000 --scan-nodes 1000 --threads 1", games);
        Vec::from_iter(puzzles(&run.out).iter().map(|puzzle| puzzle.moves_text()))
    };
    // Had White played Ra1, taking the pawn would have left the back rank.
    let game = from("2r3k1/5ppp/8/8/8/8/2P2PPP/1R4K1 w - - 0 30", "30. h3");
    assert_eq!(solutions(&game), [""; 0]);
    assert!(traps(&game).contains(&"c8c2 a1a8 c2c8 a8c8".to_owned()), "{:?}", traps(&game));
    assert!(traps(SCHOLARS_MATE).iter().any(|moves| moves.ends_with("h5f7")));
    assert_eq!(traps("1. Nf3 *"), [""; 0]);
}

#[test]
fn threads_change_nothing_and_no_position_comes_twice() {
    let games = format!("{SCHOLARS_MATE}1. f3 e5 2. g4 Qh4# 0-1\n\n").repeat(3);
    assert_eq!(solutions(&games), ["g8f6 h5f7", "g2g4 d8h4"]);
    assert_eq!(
        tabiya("puzzles mine - --nodes 30000 --scan-nodes 1000 --threads 3", games.as_str()).out,
        mine(&games).out
    );
}

#[test]
fn bad_games_are_named_and_bad_use_is_refused() {
    let run = mine(&format!("1. e4 e5 2. Ke3 *\n\n{SCHOLARS_MATE}"));
    assert_eq!((run.code, puzzles(&run.out).len()), (1, 1));
    assert!(run.errors.contains("Ke3"), "{}", run.errors);

    mine("").assert_refused("holds no games");
    let folder = tempfile::tempdir().unwrap();
    let games = saved(&folder, "games.pgn", SCHOLARS_MATE);
    let missing = tabiya(&format!("puzzles mine {games} missing.pgn"), "");
    missing.assert_refused("cannot open missing.pgn");
    assert_eq!(missing.out, "");
    tabiya("puzzles mine - --nodes 0", "").assert_refused("--nodes");
}
