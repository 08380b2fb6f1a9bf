//! `tabiya puzzles rate`, and the reading of CSV.

use super::{FORK, MATE, puzzles};
use crate::run::tabiya;
use crate::support::{gzip, utf16};

fn ratings(file: impl Into<Vec<u8>>) -> Vec<u16> {
    let run = tabiya("puzzles rate -", file);
    assert_eq!((run.code, run.errors.as_str()), (0, ""));
    puzzles(&run.out).iter().map(|puzzle| puzzle.rating()).collect()
}

#[test]
fn only_the_rating_changes_and_it_comes_from_the_position_and_moves() {
    let [mate, fork] = ratings(format!("FEN,Moves\n{MATE}\n{FORK}\n")).try_into().unwrap();
    let file = |first, second| {
        format!(
            "Note,Rating,FEN,Moves,Themes\n\"a \"\"b\"\",\n\nc\",{first},{MATE},zugzwang\né,{second},{FORK},\n"
        )
    };
    assert_eq!(tabiya("puzzles rate -", file(2999, 0)).out, file(mate, fork));
    assert_eq!(
        tabiya("puzzles rate -", format!("FEN,Moves\n{MATE}")).out,
        format!("FEN,Moves,Rating\n{MATE},{mate}\n")
    );
}

#[test]
fn a_quiet_sacrifice_is_far_harder_than_a_mate_on_the_back_rank() {
    // The pawns' breakthrough: 1. b6 axb6 2. c6 bxc6 3. a6.
    let breakthrough = "6k1/ppp5/8/PPP5/8/8/8/7K b,g8h8 b5b6 a7b6 c5c6 b7c6 a5a6 h8g7 a6a7 g7f6 a7a8q";
    let [easy, hard] = ratings(format!("FEN,Moves\n{MATE}\n{breakthrough}\n")).try_into().unwrap();
    assert!(easy < 1000 && hard > easy + 500, "{easy} {hard}");
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let rows = format!("a,{MATE},1500\nb,{FORK},1500\n");
    let clean = format!("PuzzleId,FEN,Moves,Rating\n{rows}");
    let quoted = clean.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\"")));
    let variants = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        format!("sep=;\nMy puzzles;;\n\n{};;;\n", clean.replace(',', ";")).into_bytes(),
        utf16(&format!("\u{feff}{}", clean.replace(',', "\t")), u16::to_le_bytes),
        format!("Puzzle id, fen, moves, rating\n{}", rows.replace(',', " , ")).into_bytes(),
        quoted.collect::<String>().into_bytes(),
        clean.replace("\nb,", "\nPuzzleId,FEN,Moves,Rating\nb,").into_bytes(),
        gzip(&clean),
        rows.into_bytes(),
    ];
    let expected = ratings(clean);
    for (index, variant) in variants.into_iter().enumerate() {
        assert_eq!(ratings(variant), expected, "variant {index}");
    }
}

#[test]
fn a_bad_row_is_named_by_its_line_and_spoils_no_other() {
    let fen = "6k1/5ppp/8/8/8/8/8/R3K3 b";
    let long = "x".repeat(100_000);
    let file = format!(
        "FEN,Moves\n\n{fen},g8h8 a1b8\n{fen},g8h8\n\"{fen},g8h8 a1a8\n{MATE}\nchess,e2e4 e7e5\n{long}\n{FORK}"
    );
    let run = tabiya("puzzles rate -", file);
    let causes = [
        "line 3: Moves: 'a1b8' is an illegal move",
        "line 4: Moves: it has 1, but needs an even number",
        "line 5: the row ends before the column Moves",
        "line 7: FEN: ",
        "line 8: the row is longer than 65536 bytes",
    ];
    assert_eq!((run.code, run.errors.lines().count()), (1, causes.len()), "{}", run.errors);
    for (line, cause) in run.errors.lines().zip(causes) {
        assert!(line.starts_with(&format!("standard input: {cause}")), "{line}");
    }
    let is_rated = Vec::from_iter(run.out.lines().skip(1).map(|row| !row.ends_with(',')));
    assert_eq!(is_rated, [false, false, false, true, false, false, true]);

    tabiya("puzzles rate -", "1. e4 e5 *").assert_refused("no header with the columns FEN and Moves");
    tabiya("puzzles rate missing.csv", "").assert_refused("cannot open missing.csv");
}
