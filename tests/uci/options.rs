//! `setoption`.

use std::fs;

use tabiya::unstable::engine::{Engine, OptionKind};

use crate::process::{Process, run};
use crate::tablebase::real_folder;

#[test]
fn the_promised_options_are_declared() {
    let said = run("uci");
    for declaration in [
        "Hash type spin default 16 min 1 max 1048576",
        "Clear Hash type button",
        "Threads type spin default 1 min 1 max 1024",
        "MultiPV type spin default 1 min 1 max 256",
        "Ponder type check default false",
        "Move Overhead type spin default 10 min 0 max 10000",
        "UCI_Chess960 type check default false",
        "Level type spin default 0 min 0 max 5",
        "UCI_Elo type spin default 1500 min 400 max 3000",
        "EloScale type combo default Engine var Engine var People",
        "SyzygyPath type string default <empty>",
    ] {
        assert!(said.after("option name ").contains(&declaration), "{declaration}");
    }
}

#[test]
fn every_option_takes_its_default_and_is_in_the_manual() {
    let manual = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/uci.md")).unwrap();
    let mut engine = Engine::new();
    for option in Engine::options() {
        let default = match option.kind {
            OptionKind::Check(default) => default.to_string(),
            OptionKind::Spin { default, .. } => default.to_string(),
            OptionKind::Combo { default, .. } => default.into(),
            _ => String::new(),
        };
        assert_eq!(engine.set_option(&option.name.to_lowercase(), &default), Ok(()));
        assert!(cfg!(feature = "tune") || manual.contains(&format!("`{}`", option.name)), "{}", option.name);
    }
}

#[test]
fn a_bad_value_keeps_the_old_one_and_settings_outlive_a_game() {
    let refused = [
        "Colour value red",
        "MultiPV value many",
        "MultiPV value 0",
        "MultiPV",
        "Ponder value 2",
        "Threads value 99999",
    ];
    let script: String = refused.iter().map(|setting| format!("setoption name {setting};")).collect();
    let said = run(&format!(
        "setoption name move overhead value 20;setoption name multipv value 3;{script}ucinewgame;go depth 2"
    ));
    assert_eq!(said.messages().len(), refused.len());
    for (message, setting) in said.messages().into_iter().zip(refused) {
        assert!(message.contains(setting.split(' ').next().unwrap()), "{message}");
    }
    assert_eq!(said.last_report().multipv, Some(3));
}

#[test]
#[cfg(target_os = "linux")]
fn more_hash_than_memory_is_refused() {
    let said = run("setoption name Hash value 1048576;go depth 3");
    assert!(said.messages()[0].starts_with("Hash is unchanged"), "{said:#?}");
    assert_eq!(said.last_report().depth, Some(3));
}

#[test]
fn a_bad_file_is_named_and_play_goes_on_as_before() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("junk"), "neither a network nor a book").unwrap();
    let untouched = run("go depth 4").last_report();
    for option in ["EvalFile", "BookFile", "SyzygyPath"] {
        for name in ["junk", "missing"] {
            let path = folder.path().join(name);
            let said = run(&format!("setoption name {option} value {};go depth 4", path.display()));
            assert!(said.messages()[0].contains(option) && said.messages()[0].contains(name), "{said:#?}");
            assert_eq!((said.last_report().nodes, &said.last_report().pv), (untouched.nodes, &untouched.pv));
        }
    }
}

#[test]
fn clearing_the_table_makes_a_search_repeat() {
    let mut engine = Process::start();
    let mut nodes =
        |script: &str| engine.ask(&format!("{script};go depth 7"), "bestmove").last_report().nodes;
    let fresh = nodes("");
    assert_ne!(nodes(""), fresh);
    assert_eq!(nodes("setoption name Clear Hash"), fresh);
    assert_eq!(nodes("ucinewgame"), fresh);
}

#[test]
fn a_bare_go_answers_at_every_level() {
    let mut engine = Process::start();
    for level in 1..=5 {
        assert_ne!(
            engine.ask(&format!("setoption name Level value {level};go"), "bestmove").best_moves(),
            ["0000"]
        );
    }
}

#[test]
fn a_seed_repeats_the_run_and_none_varies_it() {
    let games = "ucinewgame;go;".repeat(12);
    let moves = |seed| {
        run(&format!("setoption name Level value 1;setoption name Seed value {seed};{games}"))
            .best_moves()
            .concat()
    };
    assert_eq!(moves(7), moves(7));
    assert_ne!(moves(7), moves(8));
    assert_ne!(moves(0), moves(0));
}

#[test]
fn a_rating_limit_wins_over_the_level() {
    let games = "ucinewgame;go;".repeat(6);
    let rated = "setoption name Seed value 1;setoption name UCI_LimitStrength value true";
    let moves =
        |level| run(&format!("{rated};setoption name Level value {level};{games}")).best_moves().concat();
    assert_eq!(moves(0), moves(1));
}

#[test]
fn policy_lists_every_move_at_the_setting_and_scale() {
    let rated = "setoption name UCI_LimitStrength value true;position startpos moves e2e4";
    let policy = |scale: &str| run(&format!("{rated};setoption name EloScale value {scale};policy"));
    let (people, engine, unknown) = (policy("people"), policy("Engine"), policy("FIDE"));
    let lines: Vec<(&str, f64)> = (people.after("").into_iter())
        .map(|line| line.split_once(' ').map(|(mv, share)| (mv, share.parse().unwrap())).unwrap())
        .collect();
    assert_eq!((lines.len(), lines[0].0), (20, "e7e5"));
    assert!(lines.is_sorted_by(|a, b| a.1 >= b.1));
    assert!((lines.iter().map(|line| line.1).sum::<f64>() - 1.0).abs() < 1e-4);
    assert_ne!(people.after(""), engine.after(""));
    assert_eq!(unknown.messages(), ["EloScale takes Engine or People, not 'FIDE'"]);
    assert_eq!(unknown.after("e7e5"), engine.after("e7e5"));

    let mated = run("position startpos moves f2f3 e7e5 g2g4 d8h4;policy");
    assert_eq!(mated.messages(), ["there is no legal move"]);
}

#[test]
fn the_book_plays_but_does_not_analyse() {
    // The start's key, a2a3, a weight of 1, and nothing learned.
    let entry = [0x463b_9618_1691_fc9c_u64, 0x0210_0001_0000_0000].map(u64::to_be_bytes).concat();
    let book = tempfile::NamedTempFile::new().unwrap();
    fs::write(&book, entry).unwrap();
    let mut engine = Process::start();
    let open = format!("setoption name BookFile value \"{}\"", book.path().display());
    assert!(engine.ask(&format!("{open};go depth 1"), "bestmove").messages().is_empty());
    engine.send("setoption name OwnBook value true;go ponder movetime 50");
    assert!(engine.listen().best_moves().is_empty());
    assert_eq!(engine.ask("ponderhit", "bestmove").0, ["info string book move", "bestmove a2a3"]);
    assert_eq!(engine.ask("go depth 1 searchmoves h2h3", "bestmove").best_moves(), ["h2h3"]);
}

#[test]
fn another_network_is_used_until_the_path_is_cleared() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/search/network-v1.nnue");
    let load = |path: &str| format!("setoption name EvalFile value {path};eval");
    let loads = [file, "missing", "<empty>"].map(load).join(";");
    let said = run(&format!("position startpos moves e2e4 d7d5 e4d5;eval;{loads}"));
    let [before, other, kept, after] = said.after("Evaluation: ")[..] else { panic!("{said:#?}") };
    assert!(before != other && other == kept && before == after, "{said:#?}");
}

#[test]
#[ignore = "needs Syzygy tables"]
fn tables_are_found_under_any_name() {
    let probes = |name: &str, encode: fn(&str) -> Vec<u8>| {
        let folder = tempfile::Builder::new().prefix(name).tempdir().unwrap();
        fs::copy(real_folder().join("KQvK.rtbw"), folder.path().join("KQvK.rtbw")).unwrap();
        let mut engine = Process::start();
        engine.send_bytes(&encode(&format!("setoption name SyzygyPath value {}\n", folder.path().display())));
        let said = engine.ask("position fen 7k/8/8/8/8/8/8/1Q2K3 w - - 0 1;go depth 2", "bestmove");
        assert!(said.last_report().tbhits > Some(0), "{said:#?}");
    };
    probes("Эндшпиль 终局", |text| text.into());
    probes("Échecs", |text| encoding_rs::WINDOWS_1252.encode(text).0.into());
}

#[test]
#[ignore = "needs Syzygy tables"]
fn tables_decide_at_the_root_and_in_the_search() {
    let tables = format!("setoption name SyzygyPath value {}", real_folder().display());
    let only_a_rook_wins = "position fen 8/1P6/k7/8/K7/8/8/8 w - - 0 1";
    let said =
        run(&format!("{tables};setoption name SyzygyPath value missing;{only_a_rook_wins};go depth 1"));
    assert_eq!(said.best_moves(), ["b7b8r"]);

    let five_pieces = "position fen 8/8/4k3/3r4/4P3/8/3R4/4K3 w - - 0 1;go depth 6";
    assert!(run(&format!("{tables};{five_pieces}")).last_report().tbhits > Some(0));
    for off in ["SyzygyProbeLimit value 0", "SyzygyPath value <empty>"] {
        assert_eq!(
            run(&format!("{tables};setoption name {off};{five_pieces}")).last_report().tbhits,
            Some(0)
        );
    }
}
