//! The adapter around vampirc-uci, on every input known to trip that crate.

use std::io::BufReader;
use std::time::Duration;

use tabiya::unstable::uci::wire::{
    Bound, Command, CommandError, Go, Info, Line, LineReader, Reply, ReplyKind, Score, Setup,
};

fn go(line: &str) -> Go {
    match Command::parse(line) {
        Ok(Command::Go(go)) => go,
        other => panic!("{line}: {other:?}"),
    }
}

fn setup(line: &str) -> Setup {
    match Command::parse(line) {
        Ok(Command::Position(setup)) => setup,
        other => panic!("{line}: {other:?}"),
    }
}

fn info(line: &str) -> Info {
    match Reply::parse(line) {
        Some(Reply::Info(info)) => *info,
        other => panic!("{line}: {other:?}"),
    }
}

fn millis(count: u64) -> Option<Duration> {
    Some(Duration::from_millis(count))
}

#[test]
fn numbers_out_of_range_are_clamped() {
    assert_eq!(go("go depth 300").depth, Some(255));
    assert_eq!(go("go movestogo 300").moves_to_go, Some(255));
    assert_eq!(go("go depth 5 ").depth, Some(5));
    assert_eq!(go("go nodes 99999999999999999999999").nodes, Some(999_999_999_999));
    assert_eq!(go("go btime -900").black_time, millis(0));
    assert_eq!(go("go wtime 1500.75").white_time, millis(1500));
    assert_eq!(info("info depth 256").depth, Some(255));
}

#[test]
fn every_clause_of_go_is_kept() {
    let expected = Go {
        white_time: millis(1),
        black_time: millis(2),
        white_increment: millis(3),
        black_increment: millis(4),
        moves_to_go: Some(5),
        move_time: millis(6),
        depth: Some(7),
        nodes: Some(8),
        mate: Some(9),
        infinite: true,
        ponder: true,
        search_moves: vec!["a2a3".into(), "b7b8q".into()],
        complaints: Vec::new(),
    };
    let line = "go ponder wtime 1 btime 2 searchmoves a2a3 b7b8q winc 3 binc 4 movestogo 5 movetime 6 \
                depth 7 nodes 8 mate 9 infinite";
    assert_eq!(go(line), expected);
    assert_eq!(go(&expected.to_string()), expected);
}

#[test]
fn a_bad_clause_spoils_no_other() {
    let read = go("go depth movetime 5 soon");
    assert_eq!((read.depth, read.move_time), (None, millis(5)));
    assert_eq!(read.complaints, ["go: depth needs a number", "go: unknown word 'soon'"]);
}

#[test]
fn no_move_is_dropped() {
    let read = setup("position  startpos moves  e2e4\t0000 e7e5 ");
    assert_eq!(read.moves().collect::<Vec<_>>(), ["e2e4", "0000", "e7e5"]);
    assert_eq!(Command::parse("position startpos e2e4"), Err(CommandError::Position));
}

#[test]
fn a_fen_is_passed_on_as_text() {
    for fen in [
        "4k3/8/8/8/8/8/8/4K3 w - -",
        "4k3/8/8/8/8/8/8/4K3 w - - 0",
        "r3k2r/8/8/8/8/8/88888888/R3K2R w HAha - 0 1",
    ] {
        assert_eq!(setup(&format!("position fen {fen} moves e1e2")).fen(), Some(fen));
    }
}

#[test]
fn marks_and_unknown_first_words_are_skipped() {
    assert_eq!(Command::parse("\u{feff}uci"), Ok(Command::Uci));
    assert_eq!(Command::parse("joho debug on"), Ok(Command::Debug(true)));
    assert_eq!(Command::parse("joho there"), Err(CommandError::Unknown("joho".into())));
}

#[test]
fn a_null_best_move_is_no_move() {
    for line in ["bestmove (none)", "bestmove 0000", "bestmove", "bestmove 0000 ponder 0000"] {
        assert_eq!(Reply::parse(line), Some(Reply::BestMove { best: None, ponder: None }), "{line}");
    }
    assert_eq!(
        Reply::parse("bestmove Nf3 "),
        Some(Reply::BestMove { best: Some("Nf3".into()), ponder: None })
    );
}

#[test]
fn nothing_swallows_the_rest_of_an_info_line() {
    let read = info(
        "info depth 9 score mate 128 upperbound wdl 1 2 997 currmovenumber 4 ebf 1.5 pv e2e4 e7e5 nodes 7",
    );
    assert_eq!((read.score, read.bound), (Some(Score::Mate(128)), Bound::Upper));
    assert_eq!((read.wdl, read.currmovenumber, read.nodes), (Some([1, 2, 997]), Some(4), Some(7)));
    assert_eq!(read.pv, ["e2e4", "e7e5"]);
    assert_eq!(info("info string score cp 5"), Info { string: Some("score cp 5".into()), ..Info::default() });
}

#[test]
fn commands_are_written_as_they_are_read() {
    for line in [
        "uci",
        "debug off",
        "isready",
        "ucinewgame",
        "setoption name Clear Hash",
        "setoption name SyzygyPath value /my  tables/value",
        "setoption name BookFile value <empty>",
        "position startpos",
        "position fen 4k3/8/8/8/8/8/8/4K3 w - - moves e1e2 e8e7",
        "go",
        "go ponder wtime 1000 btime 0 winc 10 binc 10",
        "stop",
        "ponderhit",
        "quit",
    ] {
        assert_eq!(Command::parse(line).unwrap().to_string(), line);
    }
}

#[test]
fn replies_are_written_as_they_are_read() {
    for line in [
        "id name Some Engine 1.0",
        "id author Its authors",
        "option name Move Overhead type spin default 10 min -5 max 5000",
        "option name Ponder type check default false",
        "option name Clear Hash type button",
        "option name typeface type string default minimal  path",
        "option name BookFile type string default <empty>",
        "option name Style type combo default Very solid var Very solid var various",
        "uciok",
        "readyok",
        "info depth 3 seldepth 4 multipv 1 score cp -5 lowerbound nodes 9 nps 8 hashfull 7 tbhits 0 time 6 pv a2a3",
        "info score mate -200 currmove e2e4 currmovenumber 1",
        "bestmove e2e4 ponder e7e5",
        "bestmove 0000",
    ] {
        assert_eq!(Reply::parse(line).expect(line).to_string(), line);
    }
    assert_eq!(ReplyKind::of("information"), ReplyKind::Other);
}

#[test]
fn text_cannot_start_a_line_of_its_own() {
    assert_eq!(Reply::message("a\nbestmove e2e4").to_string(), "info string a bestmove e2e4");
    let command = Command::SetOption { name: "a".into(), value: Some("b\rquit".into()) };
    assert_eq!(command.to_string(), "setoption name a value b quit");
}

fn lines(bytes: &[u8]) -> Vec<Line> {
    LineReader::with_limit(BufReader::with_capacity(3, bytes), 10).collect()
}

#[test]
fn every_line_end_and_encoding_reads_alike() {
    let expected = [Line::Text("uci".into()), Line::Text("go".into())];
    let utf16: Vec<u8> = "\u{feff}uci\r\ngo\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [b"uci\ngo\n".as_slice(), b"uci\r\n\r\ngo", b"uci\rgo\r", &utf16] {
        assert_eq!(lines(bytes), expected);
    }
}

#[test]
fn a_long_line_is_cut_and_the_next_is_whole() {
    let expected = [Line::TooLong("0123456789".into()), Line::Text("0123456789".into())];
    assert_eq!(lines(b"0123456789abcdefghijklmnopqrstuvwxyz\n0123456789\n"), expected);
    assert_eq!(lines(b"0123456789a\n0123456789\n"), expected);
}
