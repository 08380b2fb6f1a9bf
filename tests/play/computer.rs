//! Games against the computer. No test depends on which of several reasonable moves it picks.

use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::client::Site;

#[test]
fn every_level_moves_first_as_white() {
    let site = Site::new();
    let mut players = [1, 2, 3, 4, 5].map(|level| (site.visit(), level));
    for (player, level) in &mut players {
        player.challenge(json!({"level": level, "color": "black"}));
    }
    for (player, level) in &mut players {
        player.wait_until(|client| client.moves().len() == 1);
        assert_eq!(player.game["white"]["name"], format!("Tabiya, level {level}"));
        assert!(player.game["legal"].as_array().unwrap().len() >= 19);
    }
}

#[test]
fn bad_terms_start_nothing() {
    let site = Site::new();
    let mut player = site.visit();
    for (field, value) in [
        ("level", json!(0)),
        ("level", json!(6)),
        ("color", json!("green")),
        ("clock", json!({"base": 0, "increment": 0})),
        ("clock", json!({"base": 60, "increment": u32::MAX})),
        ("fen", json!("8/8/8/8/8/8/8/8 w - - 0 1")),
        ("fen", json!("k7/8/8/8/8/8/8/7K w - - 0 1")),
    ] {
        let mut request = json!({"type": "play", "level": 1, "color": "white"});
        request[field] = value;
        assert_eq!(player.refusal(request), "bad_request", "{field}");
    }
    assert_eq!(player.list()["running"], json!([]));
}

#[test]
fn undo_takes_back_the_move_and_any_reply() {
    let mut site = Site::new();
    let mut player = site.visit();
    let game = player.challenge(json!({"reactions": true}));
    let undo = json!({"type": "undo"});
    assert_eq!(player.refusal(undo.clone()), "not_allowed");
    player.play("e4");
    player.ask(undo.clone());
    assert_eq!(player.moves().len(), 0);
    player.play("Nf3");
    player.play("Ng1");
    player.wait_until(|client| client.moves().len() == 4);
    player.ask(undo);
    assert_eq!((player.moves().len(), player.moves()[0]), (2, "Nf3"));

    site.restart();
    let mut again = site.revisit(&player.cookie);
    again.open_game(&game);
    assert_eq!(again.moves(), player.moves());
}

#[test]
fn a_hint_finds_the_mate_and_a_rematch_swaps_colours() {
    let site = Site::new();
    let mut player = site.visit();
    player.challenge(json!({"fen": "6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1"}));
    player.ask(json!({"type": "hint"}));
    player.wait_until(|client| client.last("hint").is_object());
    assert_eq!(player.last("hint")["move"]["san"], "Ra8#");
    player.ask(json!({"type": "resign"}));
    player.ask(json!({"type": "rematch", "agree": true}));
    player.open_game(&player.game["rematch"].clone());
    assert_eq!(player.game["you"], "black");
}

#[test]
fn a_reaction_is_only_a_mark_until_the_game_is_over() {
    let site = Site::new();
    let mut player = site.visit();
    // White passes over a free queen, with a check that no reply can turn into mate.
    player.challenge(json!({"fen": "8/1kp5/1p6/8/1q6/8/PPP5/1K2Q3 w - - 0 1", "reactions": true}));
    player.play("Qh1+");
    player.wait_until(|client| client.frames()[1]["verdict"].is_object());
    assert_eq!(player.frames()[1]["verdict"], json!({"mark": "blunder"}));
    player.ask(json!({"type": "aids", "reactions": false}));
    assert_eq!(player.frames()[1]["verdict"], Value::Null);
    player.ask(json!({"type": "resign"}));
    assert_eq!(player.frames()[1]["verdict"]["better"]["san"], "Qxb4");
}

#[test]
fn assist_names_loose_pieces_only_while_it_is_on() {
    let site = Site::new();
    let mut player = site.visit();
    player.challenge(json!({"fen": "3rk3/8/8/8/3N4/8/8/4K3 w - - 0 1"}));
    assert_eq!(player.game["loose"], json!([]));
    player.ask(json!({"type": "aids", "assist": true}));
    assert_eq!(player.game["loose"], json!(["d4"]));
}

#[test]
fn the_clock_waits_while_the_page_is_closed() {
    let site = Site::new();
    let mut player = site.visit();
    let began = Instant::now();
    let game = player.challenge(json!({"clock": {"base": 3600, "increment": 0}}));
    sleep(Duration::from_millis(50));
    assert_eq!(player.list()["running"][0]["game"], game);
    let attended = began.elapsed().as_millis();
    sleep(Duration::from_millis(300));
    player.open_game(&game);
    let spent = 3_600_000 - u128::from(player.game["clocks_ms"]["white"].as_u64().unwrap());
    assert!((50..=attended + 1).contains(&spent), "{spent} of {attended}");
}

#[test]
fn a_flag_against_a_lone_knight_is_a_draw() {
    let site = Site::new();
    let mut player = site.visit();
    player.challenge(json!({"clock": {"base": 1, "increment": 0}, "fen": "7k/n7/8/8/8/8/8/KQ6 w - - 0 1"}));
    player.wait_until(|client| client.game["result"].is_object());
    assert_eq!(
        (&player.game["result"]["ending"], &player.game["result"]["score"]),
        (&json!("timeout"), &json!("1/2-1/2"))
    );
}

#[test]
fn past_games_come_in_pages() {
    let site = Site::new();
    let mut player = site.visit();
    for _ in 0..21 {
        player.challenge(json!({}));
        player.ask(json!({"type": "resign"}));
    }
    let page = player.list();
    assert_eq!((&page["past"][0]["game"], &page["more"]), (&json!(21), &json!(true)));
    player.ask(json!({"type": "list", "before": page["past"][19]["game"]}));
    let page = player.last("list");
    assert_eq!((&page["past"][0]["game"], &page["more"]), (&json!(1), &json!(false)));
    assert_eq!(site.visit().list()["past"], json!([]));
}
