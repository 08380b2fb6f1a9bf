//! The subcommands that belong to the engine, and UCI commands as arguments.

use std::fs;

use assert_cmd::Command;
use tabiya::unstable::cpu::Isa;
use tabiya::unstable::notation::fen;

use crate::process::PATIENCE;

struct Outcome {
    code: i32,
    out: String,
    errors: String,
}

fn tabiya_at(isa: &str, arguments: &[&str]) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya"));
    let output = command.args(arguments).env("TABIYA_ISA", isa).timeout(PATIENCE).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { code: output.status.code().unwrap(), out: text(output.stdout), errors: text(output.stderr) }
}

fn tabiya(arguments: &[&str]) -> Outcome {
    tabiya_at("", arguments)
}

#[test]
fn perft_counts_the_same_every_way() {
    assert_eq!(tabiya(&["perft", "4"]).out, "Nodes searched: 197281\n");
    assert_eq!(tabiya(&["perft", "4", "--threads", "3", "--hash", "1"]).out, "Nodes searched: 197281\n");
    let divided = tabiya(&["perft", "2", "--divide", "--fen", "k7/8/8/8/8/8/8/7K w - -"]);
    assert_eq!(divided.out, "h1g1: 3\nh1g2: 3\nh1h2: 3\n\nNodes searched: 9\n");
}

#[test]
fn a_suite_tells_a_wrong_count_from_a_bad_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("suite.epd");
    let check = |counts: &str, depth: &str| {
        fs::write(&path, format!("\u{feff}# The start\r\n\r\n{} {counts}\r\n", fen::START)).unwrap();
        tabiya(&["perft", depth, "--suite", path.to_str().unwrap()])
    };
    assert_eq!(check(";D1 20 ;D2 400", "9").out, "2 of 2 counts are right\n");
    assert_eq!(check(";D1 20 ;D2 401", "1").code, 0);
    let wrong = check(";D1 20 ;D2 401", "9");
    assert!(wrong.code == 1 && wrong.out.starts_with("line 3, depth 2: expected 401, counted 400"));
    for counts in [";D1 twenty", ""] {
        let bad = check(counts, "9");
        assert!(bad.code == 2 && bad.errors.contains("line 3"), "{}", bad.errors);
    }
    assert_eq!(check(";D2 400", "1").code, 2);
}

#[test]
fn bad_use_exits_with_two() {
    for arguments in [
        &["perft"][..],
        &["perft", "1", "--fen", "8/8"],
        &["perft", "--suite", "missing"],
        &["bench", "0"],
        &["frobnicate"],
    ] {
        let outcome = tabiya(arguments);
        assert!(outcome.code == 2 && outcome.errors.starts_with("error"), "{arguments:?}");
    }
    assert!(tabiya_at("z80", &["--version"]).errors.contains("TABIYA_ISA"));
}

#[test]
fn bench_counts_the_same_on_every_instruction_set() {
    let count = |outcome: Outcome| match outcome.out.lines().last().unwrap().split(' ').collect::<Vec<_>>()[..]
    {
        [nodes, "nodes", speed, "nps"] if speed.parse::<u64>().is_ok() => nodes.parse::<u64>().unwrap(),
        _ => panic!("{}", outcome.out),
    };
    let expected = count(tabiya(&["setoption name Level value 1", "bench 3", "quit"]));
    for isa in Isa::available().into_iter().map(Isa::name) {
        assert!(tabiya_at(isa, &["--version"]).out.ends_with(&format!(" ({isa})\n")));
        assert_eq!(count(tabiya_at(isa, &["bench", "3"])), expected);
    }
}

#[test]
fn help_has_examples_and_completions_know_the_flags() {
    for arguments in
        [&["--help"][..], &["help"], &["help", "perft"], &["bench", "--help"], &["completions", "-h"]]
    {
        assert!(tabiya(arguments).out.contains("Examples:"), "{arguments:?}");
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(tabiya(&["completions", shell]).out.contains("divide"), "{shell}");
    }
}

#[test]
fn arguments_run_as_a_script_to_its_end() {
    assert!(tabiya(&["position startpos moves e2e4", "go depth 6", "quit"]).out.contains("info depth 6 "));
    assert!(tabiya(&["go", "perft", "2"]).out.ends_with("Nodes searched: 400\n"));
}

fn openings(order: &str) -> Vec<String> {
    let out = tabiya(&[order, "quit"]).out;
    out.lines().map(|line| line.strip_prefix("info string genfens ").expect(line).to_owned()).collect()
}

#[test]
fn genfens_follows_its_seed() {
    let first = openings("genfens 5 seed 18446744073709551615 book None");
    assert_eq!(first.len(), 5);
    assert!(first.iter().all(|text| fen::parse(text).unwrap().fullmove_number() == 5));
    assert_eq!(openings("genfens 5 seed 18446744073709551615 book None"), first);
    assert_ne!(openings("genfens 5 seed 1 book None"), first);
}

#[test]
fn genfens_starts_from_a_book() {
    let folder = tempfile::tempdir().unwrap();
    for (name, content, move_number) in
        [("a book.epd", "4k3/pppp4/8/8/8/8/PPPP4/4K3 w - - 0 30\n", 30), ("a book.pgn", "1. e4 e5 *\n", 2)]
    {
        let path = folder.path().join(name);
        fs::write(&path, content).unwrap();
        let made = openings(&format!("genfens 3 seed 1 book {} plies 0", path.display()));
        assert_eq!(
            made.iter().map(|text| fen::parse(text).unwrap().fullmove_number()).collect::<Vec<_>>(),
            [move_number; 3]
        );
    }
    assert!(tabiya(&["genfens 1 seed 1 book missing.epd"]).out.contains("cannot use missing.epd"));
}
