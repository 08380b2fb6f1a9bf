//! What the database keeps, and what happens when it cannot.

use std::fs;

use serde_json::json;
use tabiya::unstable::play::Server;
use tempfile::TempDir;

use crate::client::{Site, config, friends, play_in_turn};

/// The fixture knows its first player by the hash of this token.
const FIXTURE_COOKIE: &str = "tabiya_player=1111111111111111111111111111111111111111111111111111111111111111";

#[test]
fn a_database_of_version_1_still_reads() {
    let mut site = Site::new();
    site.stop();
    site.folder = TempDir::new().unwrap();
    site.database().execute_batch(include_str!("fixtures/v1.sql")).unwrap();
    site.database().execute("UPDATE rooms SET touched = unixepoch()", []).unwrap();
    site.start(|_| {});

    let mut player = site.revisit(FIXTURE_COOKIE);
    assert_eq!(player.greeting["name"], "Host");
    let list = player.list();
    assert_eq!((&list["past"][0]["opponent"], &list["running"][0]["game"]), (&json!("Guest"), &json!(2)));

    player.open_game(&json!(1));
    assert_eq!(player.moves(), ["f3", "e5", "g4", "Qh4#"]);
    assert_eq!(player.game["result"]["text"], "Black wins by checkmate");
    let verdict = &player.frames()[3]["verdict"];
    assert_eq!((&verdict["mark"], &verdict["score"]), (&json!("blunder"), &json!("#-1")));
    assert_eq!(verdict["line"], json!(["Nc3", "Nc6"]));

    player.open_game(&json!(2));
    assert_eq!(player.moves(), ["O-O", "Kd7"]);
    assert_eq!((&player.game["level"], &player.game["assist"]), (&json!(3), &json!(true)));
    assert_eq!(player.game["clocks_ms"], json!({"white": 900_000, "black": 909_500, "running": "white"}));

    player.ask(json!({"type": "open_room", "code": "BCDFGH"}));
    assert_eq!(player.last("started")["game"], 1);
}

#[test]
fn a_restart_keeps_seats_moves_offers_and_the_time_used() {
    let mut site = Site::new();
    let [mut white, mut black] = friends(&site);
    play_in_turn(&mut white, &mut black, "e4 e5");
    std::thread::sleep(std::time::Duration::from_millis(100));
    black.ask(json!({"type": "draw", "agree": true}));
    site.restart();
    let mut again = site.revisit(&black.cookie);
    again.open_game(&black.game["game"]);
    for field in ["you", "frames", "offer"] {
        assert_eq!(again.game[field], black.game[field], "{field}");
    }
    assert_eq!(again.game["clocks_ms"]["black"], black.game["clocks_ms"]["black"]);
    assert!(again.game["clocks_ms"]["white"].as_u64() <= black.game["clocks_ms"]["white"].as_u64());
}

#[test]
fn a_move_that_cannot_be_stored_is_refused_and_never_seen() {
    let site = Site::new();
    let [mut white, mut black] = friends(&site);
    play_in_turn(&mut white, &mut black, "e4 e5");
    let other_writer = site.database();
    other_writer.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert_eq!(white.refusal(json!({"type": "move", "ply": 2, "move": "Ke2"})), "storage");
    other_writer.execute_batch("ROLLBACK").unwrap();
    play_in_turn(&mut white, &mut black, "Nf3");
    assert_eq!(black.moves(), ["e4", "e5", "Nf3"]);
}

#[test]
fn a_damaged_game_spoils_no_other() {
    let mut site = Site::new();
    let [mut white, mut black] = friends(&site);
    play_in_turn(&mut white, &mut black, "e4");
    site.stop();
    site.database().execute("UPDATE moves SET uci = 'e2e5'", []).unwrap();
    site.start(|_| {});
    let mut again = site.revisit(&white.cookie);
    assert_eq!(again.refusal(json!({"type": "open", "game": 1})), "storage");
    assert_eq!(again.challenge(json!({})), 2);
}

#[test]
fn a_database_that_is_not_ours_to_change_is_left_alone() {
    let mut site = Site::new();
    let file = site.folder.path().join("play.sqlite3");
    let complaint = || Server::start(config(file.parent().unwrap())).err().unwrap().to_string();
    assert!(complaint().contains("another `tabiya play`"));
    site.stop();
    let expect_untouched = |cause: &str| {
        let before = fs::read(&file).unwrap();
        assert!(complaint().contains(cause), "{}", complaint());
        assert!(fs::read(&file).unwrap() == before);
    };
    site.database().execute_batch("PRAGMA user_version = 999").unwrap();
    expect_untouched("format 999, from a newer Tabiya");
    site.database().execute_batch("PRAGMA application_id = 7").unwrap();
    expect_untouched("belongs to another program");
    fs::write(&file, "Not a database at all. ".repeat(20)).unwrap();
    expect_untouched("not a database");
}
