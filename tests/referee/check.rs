//! `--check`.

use serde_json::Value;

use crate::support::{Arena, FAKE, quoted};

/// Each rule that the engine broke, with what it did.
fn failures(rules: &str) -> Vec<String> {
    let engine = shlex::try_quote(&format!("{} {rules}", quoted(&FAKE))).unwrap().into_owned();
    let run = Arena::new().run(&format!("--check {engine} --json"));
    assert_eq!(run.code, Some(1), "{run:?}");
    let findings = run.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let describe =
        |finding: Value| ["rule", "detail"].map(|key| finding[key].as_str().unwrap().to_owned()).join(": ");
    findings.filter(|finding| finding["grade"] == "failure").map(describe).collect()
}

#[track_caller]
fn assert_found(failures: &[String], expected: &[&str]) {
    for text in expected {
        assert!(
            failures.iter().any(|failure| failure.contains(text)),
            "expected \"{text}\" in {failures:#?}"
        );
    }
}

#[test]
fn each_departure_is_named() {
    let found = failures(
        "moves=a8b8 'uci:say option name Hash type spin default 1 min 1 max 2' \
        'uci:say option name Skill type spin default 9 min 0 max 5' 'uci:say option name Broken' \
        'nonsense:warn no such command;exit 3' 'stop:say bestmove a8b8' 'go:say info depth 9 pv a8b8 a8b8' 'quit:exit 4'",
    );
    assert_found(
        &found,
        &[
            "\"Hash\" is declared twice",
            "\"Skill\" has a default outside its range",
            "`option name Broken` cannot be read",
            "an unknown command is ignored: it ",
            "it went to depth 9",
            "promotion are read: bestmove '0000'",
            "it played a8b8 where e1e2 was due",
            "`go infinite` lasts until `stop`: it sent `bestmove a8b8` unasked",
            "`stop` with no search does nothing: it sent `bestmove a8b8`",
            "`quit` ends the program: it ended badly",
            "its moves are legal: 'a8b8' is an illegal move",
        ],
    );
    assert!(
        !found.iter().any(|failure| failure.contains("`go nodes`") || failure.contains("`id`")),
        "{found:#?}"
    );
}

#[test]
fn an_early_answer_and_a_bad_score_are_named() {
    let found = failures("moves=a8b8 'go:say info score 12;say bestmove a8b8;mute'");
    assert_found(&found, &["it sent `bestmove a8b8` after `go infinite`", "`score` is followed by `12`"]);
}

#[test]
fn a_program_that_is_no_engine_fails_at_once() {
    assert_found(&failures("'uci:exit 0'"), &["`uci` is answered with `uciok`: it exited"]);
    Arena::new().run("--check ./nowhere").refused("no such program");
}

#[test]
#[ignore = "its time limits need the release build"]
fn our_own_engine_passes_every_check() {
    let engine = std::env::var("TABIYA").unwrap();
    let run = Arena::new().run(&format!("--check {}", quoted(engine.as_ref()))).succeeded();
    assert!(!run.said("warnings: 0, failures: 0").out.contains("skip "));
}
