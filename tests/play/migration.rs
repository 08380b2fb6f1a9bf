//! A database of each version opens whole. The fixtures all hold the same two games.

use std::process::Stdio;
use std::time::Duration;

use serde_json::json;

use crate::client::{Client, Site};
use crate::command::command;
use crate::ledger::{assert_admin, fetch};

const V1: &str = include_str!("fixtures/v1.sql");
const V2: &str = include_str!("fixtures/v2.sql");
const V3: &str = include_str!("fixtures/v3.sql");
/// The fixtures know their first player by the hash of this token.
const COOKIE: &str = "tabiya_player=1111111111111111111111111111111111111111111111111111111111111111";

fn number(site: &Site, sql: &str) -> u32 {
    site.database().query_row(sql, [], |row| row.get(0)).unwrap()
}

/// Starts the server, and looks for all that every fixture holds.
fn open_whole(site: &mut Site) -> Client {
    site.database().execute("UPDATE rooms SET touched = unixepoch()", []).unwrap();
    site.start(|_| {});
    assert_eq!(number(site, "SELECT count(*) FROM pragma_foreign_key_check"), 0);

    let mut player = site.revisit(COOKIE);
    assert_eq!(player.greeting["name"], "Host");
    let list = player.list();
    assert_eq!((&list["past"][0]["opponent"], &list["running"][0]["game"]), (&json!("Guest"), &json!(2)));

    player.open_game(&json!(1));
    assert_eq!(player.moves(), ["f3", "e5", "g4", "Qh4#"]);
    assert_eq!(player.game["mode"], "casual");
    assert_eq!(player.game["result"]["text"], "Black wins by checkmate");
    let judgement = &player.frames()[3]["verdict"];
    assert_eq!((&judgement["mark"], &judgement["score"]), (&json!("blunder"), &json!("#-1")));
    assert_eq!(judgement["line"], json!(["Nc3", "Nc6"]));

    player.open_game(&json!(2));
    assert_eq!(player.moves(), ["O-O", "Kd7"]);
    let game = &player.game;
    assert_eq!(
        [&game["mode"], &game["level"], &game["assist"]],
        [&json!("practice"), &json!(3), &json!(true)]
    );
    let clocks = ["white", "black", "running"].map(|field| &game["clocks_ms"][field]);
    assert_eq!(json!(clocks), json!([900_000, 909_500, "white"]));
    player.play("Rf2");

    player.ask(json!({"type": "open_room", "code": "BCDFGH"}));
    assert_eq!(player.last("started")["game"], 1);
    player
}

#[test]
fn version_1_opens_whole_and_takes_new_players() {
    let mut site = Site::stopped(V1);
    open_whole(&mut site);
    let mut newcomer = site.visit();
    assert_eq!(newcomer.challenge(json!({})), 3);
    assert_eq!(newcomer.list()["past"], json!([]));
}

#[test]
fn version_2_opens_whole_with_its_recovery_code_series_and_import() {
    let mut site = Site::stopped(V2);
    let mut player = open_whole(&mut site);
    player.open_game(&json!(1));
    assert_eq!(player.game["series"], json!({"white": 1.5, "black": 1.5}));
    let mut phone = site.visit();
    phone.ask(json!({"type": "recover", "code": "BCDFG-HJKLM-NPQRS-TVWXY"}));
    assert_eq!(phone.last("welcome")["name"], "Host");

    let mut guest = site.revisit(&COOKIE.replace('1', "2"));
    assert_eq!(guest.list()["past"][0]["result"]["text"], "White wins");
    assert!(site.pgn(&guest, &json!(3)).contains("1. Rxh7 {Enough} 1-0"));
}

#[test]
fn version_3_opens_whole_with_its_ratings_and_closes_its_season() {
    let mut site = Site::stopped(V3);
    let profile = fetch(&mut open_whole(&mut site), json!({"type": "profile", "player": 21}));
    assert_eq!(profile["name"], "RIVAL #2");
    assert_eq!(profile["ratings"][0]["history"], json!([1200, 1240]));
    assert_eq!([&profile["past_seasons"][0]["place"], &profile["season"]["points"]], [1, 22]);
    assert_admin(site.folder.path(), &["check"], 0, "replayed: 1. Faults: 0.");
}

#[test]
fn players_of_version_2_keep_names_that_are_alike_and_are_told_apart_in_the_arena() {
    for twin in ["Host", "Нost"] {
        let mut site = Site::stopped(&format!("{V2} UPDATE players SET name = '{twin}' WHERE id = 2"));
        assert_admin(site.folder.path(), &["remove", "1", "--yes"], 2, "has the older format 2");
        let copy = site.folder.path().join("copy");
        assert_admin(site.folder.path(), &["backup", copy.to_str().unwrap()], 0, "Backed up");
        let mut players = [open_whole(&mut site), site.revisit(&COOKIE.replace('1', "2"))];
        assert_eq!(players[1].greeting["name"], twin);
        for (player, base) in players.iter_mut().zip([60, 300]) {
            player.ask(json!({"type": "join_queue", "clock": {"base": base, "increment": 0}}));
        }
        let names = players.map(|mut player| fetch(&mut player, json!({"type": "profile"}))["name"].clone());
        assert_eq!(names, ["Host", &format!("{twin} #2")]);
    }
}

#[test]
fn version_3_opens_whole_with_its_lessons_and_its_game_with_pip() {
    let mut site = Site::stopped(V3);
    open_whole(&mut site);
    let mut guest = site.revisit(&COOKIE.replace('1', "2"));
    assert_eq!(crate::learn::solved(&mut guest), ["rook/corner"]);
    let game = guest.last("lessons")["pip_game"].clone();
    guest.open_game(&game);
    assert_eq!(guest.game["black"]["name"], "Pip the Pawn");
    assert!(guest.game["pip"]["text"].is_string());
}

#[test]
fn version_3_opens_whole_with_its_streak_puzzle_rating_run_and_mistake() {
    let mut site = Site::stopped(V3);
    let mut host = open_whole(&mut site);
    let records = fetch(&mut host, json!({"type": "puzzles"}));
    assert_eq!([&records["daily"]["best_streak"], &records["training"]["rating"]], [1, 1031]);
    assert_eq!(records["training"]["recent"][0]["change"], 31);

    host.ask(json!({"type": "puzzle_move", "attempt": 3, "ply": 1, "move": "Rb8"}));
    assert_eq!(host.last("puzzle")["facts"]["id"], "rank");
    assert_eq!([&host.last("rush")["score"], &host.last("rush")["lives"]], [8, 2]);

    host.ask(json!({"type": "next_mistake"}));
    let attempt = host.last("puzzle")["attempt"].clone();
    host.ask(json!({"type": "puzzle_move", "attempt": attempt, "ply": 1, "move": "Nc3"}));
    let days = host.last("puzzle")["source"]["back_in"].as_u64().unwrap().div_ceil(86_400);
    assert_eq!(days, 7, "it is the third right answer in a row");
}

#[test]
fn the_newest_version_has_a_fixture() {
    let versions = [Site::new(), Site::stopped(V3)].map(|site| number(&site, "PRAGMA user_version"));
    assert_eq!(versions[0], versions[1]);
}

#[test]
fn a_judgement_of_version_1_that_cannot_be_read_costs_nothing_else() {
    let spoil = r#"UPDATE moves SET verdict = CASE ply WHEN 1 THEN '{"mark' WHEN 2 THEN '[]'
                   ELSE '{"mark":7,"score":"x","line":1,"best_score":{"cp":"y"},"best_line":""}' END
                   WHERE verdict IS NULL"#;
    open_whole(&mut Site::stopped(&format!("{V1}{spoil}")));
}

/// A large database of version 1, whose server was killed once it had begun to write.
fn killed_in_migration() -> Site {
    let grow = "
        WITH RECURSIVE ids (n) AS (SELECT 3 UNION ALL SELECT n + 1 FROM ids WHERE n < 10002)
        INSERT INTO games (id, white, white_name, black_name, level, start_fen, started, fen, ending)
        SELECT n, 2, 'Guest', 'Tabiya', 1, start_fen, started, fen, ending FROM ids, games WHERE id = 1;
        INSERT INTO moves SELECT id, ply, uci, NULL, (SELECT max(verdict) FROM moves)
        FROM games, moves WHERE id > 2 AND game = 1;
        PRAGMA journal_mode = WAL;";
    let site = Site::stopped(&format!("{V1}{grow}"));
    let mut server = command(site.folder.path());
    let mut server = server.args(["--listen", "localhost:0"]).stdout(Stdio::null()).spawn().unwrap();
    // The migration is too large for SQLite's cache, so its first part reaches the log long before its commit.
    let log = site.folder.path().join("play.sqlite3-wal");
    while log.metadata().map_or(0, |file| file.len()) == 0 {
        assert_eq!(server.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(1));
    }
    server.kill().unwrap();
    server.wait().unwrap();
    site
}

#[test]
fn a_migration_that_is_killed_halfway_loses_nothing() {
    // On a busy machine a kill can come too late.
    let mut attempts = std::iter::repeat_with(killed_in_migration).take(20);
    let mut site = attempts.find(|site| number(site, "PRAGMA user_version") == 1).unwrap();
    assert_eq!(number(&site, "SELECT count(verdict) FROM moves"), 40_001);
    open_whole(&mut site);
    assert_eq!(number(&site, "SELECT count(*) FROM moves JOIN judgements USING (game, ply)"), 40_001);
}
