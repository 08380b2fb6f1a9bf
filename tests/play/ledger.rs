//! Rated games under `kill -9`, and the commands of whoever runs the server. All through the real binary.

use std::collections::BTreeSet;
use std::net::SocketAddr;
use std::path::Path;
use std::time::Duration;

use rand::RngExt;
use rand::seq::SliceRandom;
use serde_json::{Value, json};
use tabiya::unstable::puzzles::Collection;
use tempfile::TempDir;
use tungstenite::Message;

use crate::client::{Client, Site, play_in_turn};
use crate::command::{Process, command};

/// The exit code, and all that was printed.
fn admin(data_dir: &Path, words: &[&str]) -> (i32, String) {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tabiya"));
    let output = command.arg("play").args(words).arg("--data-dir").arg(data_dir).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[track_caller]
pub fn assert_admin(data_dir: &Path, words: &[&str], code: i32, text: &str) {
    let outcome = admin(data_dir, words);
    assert!(outcome.0 == code && outcome.1.contains(text), "{words:?}: {outcome:?}");
}

fn named(address: SocketAddr, name: &str) -> Client {
    let mut client = Client::connect(address, &[]);
    client.ask(json!({"type": "set_name", "name": name}));
    client
}

/// A rated game, after a move each.
fn start_rated(white: &mut Client, black: &mut Client) -> Value {
    white.ask(json!({"type": "create_room"}));
    black.ask(json!({"type": "join_room", "code": white.last("room")["code"]}));
    let clock = json!({"base": 3600, "increment": 0});
    white.ask(json!({"type": "set_room", "clock": clock, "color": "white", "rated": true}));
    white.ask(json!({"type": "start_room"}));
    white.open_started_game();
    let game = black.open_started_game();
    play_in_turn(white, black, "e4 e5");
    game
}

fn beat(winner: &mut Client, loser: &mut Client) -> Value {
    let game = start_rated(winner, loser);
    loser.ask(json!({"type": "resign"}));
    game
}

pub fn fetch(client: &mut Client, request: Value) -> Value {
    client.ask(request.clone());
    client.last(request["type"].as_str().unwrap()).clone()
}

#[test]
fn after_kills_at_random_moments_every_game_has_counted_once() {
    const KILLS: usize = 12;
    let (folder, rng) = (TempDir::new().unwrap(), &mut rand::rng());
    let mut server = Process::start(command(folder.path()));
    let mut players: Vec<_> = (0..8).map(|number| named(server.1, &format!("Player {number}"))).collect();
    for _ in 0..KILLS {
        players.shuffle(rng);
        let (whites, blacks) = players.split_at_mut(4);
        let games: Vec<_> =
            whites.iter_mut().zip(blacks).map(|(white, black)| start_rated(white, black)).collect();
        // The kill falls among the endings: before some, during one, and after others.
        for white in &mut players[..rng.random_range(1..=4)] {
            white.socket.send(Message::text(r#"{"type": "resign"}"#)).unwrap();
            std::thread::sleep(Duration::from_micros(rng.random_range(0..1500)));
        }
        drop(server);

        server = Process::start(command(folder.path()));
        players =
            players.iter().map(|player| Client::connect(server.1, &[("cookie", &player.cookie)])).collect();
        for (white, game) in players.iter_mut().zip(&games) {
            white.open_game(game);
            let stakes = fetch(white, json!({"type": "stakes", "game": game}));
            let has_ended = white.game["result"].is_object();
            let counted = [&stakes["white"]["change"], &stakes["black"]["change"], &stakes["league"]];
            assert_eq!(counted.map(|it| !it.is_null()), [has_ended; 3], "{stakes}");
            white.ask(json!({"type": "drop", "game": game}));
        }
    }
    for player in &mut players {
        assert_eq!(
            fetch(player, json!({"type": "profile"}))["ratings"][2]["history"].as_array().unwrap().len(),
            KILLS + 1
        );
    }
    assert_admin(folder.path(), &["check"], 0, &format!("replayed: {}. Faults: 0.", 4 * KILLS));
}

#[test]
fn the_check_finds_what_the_games_do_not_bear_out() {
    for (damage, fault) in [
        (
            "UPDATE ratings SET rating = 1500 WHERE player = 1",
            "1500 from 1 games in Rapid, and the games give 1240",
        ),
        ("UPDATE standings SET points = 46 WHERE player = 1", "player 1 has 46 points"),
        ("DELETE FROM ratings WHERE player = 2", "player 2 lacks a rating"),
        ("DELETE FROM results WHERE player = 2", "game 1 has not counted"),
        ("UPDATE games SET winner = 'black'", "the games give 1160"),
    ] {
        let site = Site::new();
        beat(&mut named(site.address, "Ann"), &mut named(site.address, "Bo"));
        site.database().execute_batch(damage).unwrap();
        assert_admin(site.folder.path(), &["check"], 1, fault);
    }
}

#[test]
fn a_player_is_renamed_while_the_server_runs_and_while_it_does_not() {
    let mut site = Site::new();
    let folder = site.folder.path().to_owned();
    let [mut ann, mut rude, _twin] = ["Ann", "Rude", "Ann"].map(|name| named(site.address, name));
    start_rated(&mut ann, &mut rude);
    rude.ask(json!({"type": "subscribe", "topic": "player"}));
    assert_admin(&folder, &["rename", "Rude", " Аnn\n"], 0, "to Аnn #2.");
    assert_eq!(ann.catch_up()["black"]["name"], "Аnn #2");
    rude.wait_until(|client| client.last("player")["name"] == "Аnn");
    rude.ask(json!({"type": "resign"}));

    assert_admin(&folder, &["rename", "Ann", "Bo"], 2, "2 players have that name");
    assert_admin(&folder, &["rename", "4", "Bo"], 2, "there is no player 4");
    assert_admin(&folder, &["rename", "2", " "], 2, "A name needs 1 to 30 characters");
    site.stop();
    assert_admin(&folder, &["rename", "2", "Bo"], 0, "to Bo.");
    assert_eq!(
        admin(&folder, &["players", "bO"]).1,
        "     Id  Rated games  Name\n      2            1  Bo\n"
    );
    site.start(|_| {});
    assert_eq!(site.revisit(&ann.cookie).list()["past"][0]["opponent"], "Bo");
}

#[test]
fn a_removed_player_leaves_nothing_but_their_opponents_games() {
    let site = Site::new();
    let folder = site.folder.path();
    let [mut ann, mut gone, mut cy] = ["Ann", "Gone", "Cy"].map(|name| named(site.address, name));
    beat(&mut gone, &mut cy);
    let won = beat(&mut ann, &mut gone);
    gone.challenge(json!({}));
    gone.play("e4");
    site.post(&gone, "/games", b"[White \"Gone\"] 1. f3 e5 2. g4 Qh4# 0-1");
    learn_and_solve(&site, &mut gone);
    start_rated(&mut cy, &mut gone);
    let mut other_tab = site.revisit(&gone.cookie);
    other_tab.open_game(&json!(3));
    other_tab.ask(json!({"type": "new_recovery_code"}));
    ann.ask(json!({"type": "create_room"}));
    gone.ask(json!({"type": "join_room", "code": ann.last("room")["code"]}));
    let before = fetch(&mut ann, json!({"type": "profile"}))["ratings"][2]["rating"].clone();

    let known = tables_that_know(&site, 2);
    for table in ["mistakes", "puzzle_attempts", "puzzle_ratings", "rushes", "solved_exercises"] {
        assert!(known.iter().any(|it| it == table), "{table}");
    }
    assert_admin(folder, &["remove", "Gone"], 2, "would remove Gone (id 2, rated games: 2)");
    assert_admin(folder, &["remove", "Gone", "--yes"], 0, "Removed Gone");
    assert_eq!(cy.catch_up()["result"]["ending"], "aborted");
    assert_eq!(site.revisit(&gone.cookie).greeting["name"], Value::Null);
    let recover = json!({"type": "recover", "code": other_tab.last("recovery_code")["code"]});
    assert_eq!(site.visit().refusal(recover), "not_found");
    assert_eq!(tables_that_know(&site, 2), ["games", "results"]);
    let games = "SELECT count(*) FROM games WHERE mode != 'rated' OR 'Gone' IN (white_name, black_name)";
    assert_eq!(site.database().query_row(games, [], |row| row.get(0)), Ok(0));

    let after = fetch(&mut ann, json!({"type": "profile"}));
    assert_eq!(
        [&after["ratings"][2]["rating"], &after["games"][0]["opponent"]],
        [&before, &json!("Removed player")]
    );
    assert!(site.pgn(&ann, &won).contains("[Black \"Removed player\"]"));
    assert_eq!(fetch(&mut ann, json!({"type": "leaderboard"}))["players"], 2);
    beat(&mut cy, &mut ann);
    assert_admin(folder, &["check"], 0, "replayed: 3. Faults: 0.");
    assert_admin(folder, &["remove", "2", "--yes"], 2, "there is no player 2");
}

fn import_puzzle(site: &Site) {
    let csv = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&csv, "PuzzleId,FEN,Moves\nours,6k1/5ppp/8/8/8/8/1r6/R6K b - - 0 1,b2b3 a1a8").unwrap();
    let mut import = std::process::Command::new(env!("CARGO_BIN_EXE_tabiya"));
    import.args(["puzzles", "import"]).arg(csv.path()).arg("--data-dir").arg(site.folder.path());
    assert!(import.output().unwrap().status.success());
}

/// Leaves rows of player 2 in the tables of the lessons and the puzzles.
fn learn_and_solve(site: &Site, player: &mut Client) {
    let steps = ["b1b7", "a6a8"];
    player.ask(json!({"type": "exercise", "lesson": "checkmate", "exercise": "ladder", "steps": steps}));
    import_puzzle(site);
    player.ask(json!({"type": "train"}));
    player.ask(json!({"type": "puzzle_solution", "attempt": player.last("puzzle")["attempt"]}));
    player.ask(json!({"type": "start_rush", "mode": "three_minutes"}));
    let mistake = "INSERT INTO mistakes (game, ply, player, streak) VALUES (1, 1, 2, 0)";
    site.database().execute(mistake, []).unwrap();
}

/// The tables, of whatever feature, with a row that refers to a player.
fn tables_that_know(site: &Site, player: i64) -> Vec<String> {
    let database = site.database();
    let keys = "SELECT name, key.\"from\" FROM sqlite_schema, pragma_foreign_key_list(name) AS key
                WHERE key.\"table\" = 'players' ORDER BY name";
    let mut statement = database.prepare(keys).unwrap();
    let columns =
        statement.query_map([], |row| <(String, String)>::try_from(row)).unwrap().map(Result::unwrap);
    let knows = |(table, column): &(String, String)| {
        database
            .prepare(&format!("SELECT 1 FROM {table} WHERE {column} = ?1"))
            .unwrap()
            .exists([player])
            .unwrap()
    };
    let mut tables: Vec<_> = columns.filter(knows).map(|(table, _)| table).collect();
    tables.dedup();
    tables
}

#[test]
fn a_backup_of_a_running_server_can_be_served() {
    let site = Site::new();
    let [mut ann, mut bo] = ["Ann", "Bo"].map(|name| named(site.address, name));
    beat(&mut ann, &mut bo);
    let running = start_rated(&mut bo, &mut ann);
    let elsewhere = TempDir::new().unwrap();
    import_puzzle(&site);
    assert_admin(elsewhere.path(), &["players"], 2, "it holds no play.sqlite3");
    let copy = elsewhere.path().join("copy");
    let backup = ["backup", copy.to_str().unwrap()];
    assert_admin(site.folder.path(), &backup, 0, "Backed up");
    assert_admin(site.folder.path(), &backup, 2, "a backup replaces nothing");
    assert_admin(
        site.folder.path(),
        &["backup", &format!("{}/no/folder", copy.display())],
        2,
        "cannot write",
    );
    bo.play("Nf3");

    let files = |folder: &Path| {
        let names = folder.read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
        let is_data = |name: &String| !["-wal", "-shm", ".lock"].iter().any(|end| name.ends_with(end));
        names.filter(is_data).collect::<BTreeSet<_>>()
    };
    assert_eq!(files(&copy), files(site.folder.path()));
    assert!(Collection::new(&copy).find("ours").unwrap().is_some());
    let restored = Process::start(command(&copy));
    let mut again = Client::connect(restored.1, &[("cookie", &ann.cookie)]);
    assert_eq!(fetch(&mut again, json!({"type": "profile"}))["ratings"][2]["rating"], 1240);
    again.open_game(&running);
    assert_eq!(again.moves(), ["e4", "e5"]);
}
