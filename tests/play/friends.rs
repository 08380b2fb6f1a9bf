//! Rooms, and games between people.

use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tabiya::unstable::notation::pgn::Reader;

use crate::client::{Site, friends, pair, play_in_turn};

#[test]
fn only_the_host_sets_terms_and_a_code_gives_no_taken_seat() {
    let site = Site::new();
    let [mut host, mut guest, mut stranger] = [(); 3].map(|()| site.visit());
    let code = host.create_room("Host");
    assert_eq!(code.as_str().unwrap().chars().filter(char::is_ascii_uppercase).count(), 6);
    assert_eq!(host.create_room("Host"), code);
    assert_eq!(host.refusal(json!({"type": "start_room"})), "not_allowed");

    let join = json!({"type": "join_room", "code": code.as_str().unwrap().to_lowercase(), "name": "Guest"});
    guest.ask(join.clone());
    assert_eq!(stranger.refusal(join), "full");
    assert_eq!(guest.refusal(json!({"type": "set_room", "color": "black"})), "not_allowed");
    assert_eq!(guest.refusal(json!({"type": "start_room"})), "not_allowed");
    host.ask(json!({"type": "set_room", "color": "black"}));
    host.ask(json!({"type": "start_room"}));

    let game = guest.open_started_game();
    assert_eq!((&guest.game["you"], &guest.game["clock"]), (&json!("white"), &Value::Null));
    assert_eq!(stranger.refusal(json!({"type": "open_room", "code": code})), "full");
    assert_eq!(stranger.refusal(json!({"type": "open", "game": game})), "not_found");
    assert_eq!(stranger.refusal(json!({"type": "move", "ply": 0, "move": "e4"})), "not_allowed");
    assert!(site.pgn(&stranger, &game).contains("404 Not Found"));
}

#[test]
fn a_guest_can_leave_and_a_host_can_close() {
    let site = Site::new();
    let [mut host, mut guest] = [(); 2].map(|()| site.visit());
    let join = json!({"type": "join_room", "code": host.create_room("Host"), "name": "Guest"});
    guest.ask(join.clone());
    guest.ask(json!({"type": "leave_room"}));
    host.catch_up();
    assert_eq!(host.last("room")["guest"], Value::Null);
    guest.ask(join.clone());
    host.ask(json!({"type": "leave_room"}));
    assert_eq!(guest.refusal(join), "not_found");
    assert!(guest.last("room_closed").is_object());
}

#[test]
fn every_move_is_checked() {
    let site = Site::new();
    let [mut white, mut black] = friends(&site);
    let request = |ply: u32, text: &str| json!({"type": "move", "ply": ply, "move": text});
    assert_eq!(black.refusal(request(0, "e5")), "not_allowed");
    assert_eq!(white.refusal(request(2, "e4")), "not_allowed");
    for text in ["e5", "e7e5", "O-O", "", "0000", "♘💥"] {
        assert_eq!(white.refusal(request(0, text)), "bad_move", "{text}");
    }
    play_in_turn(&mut white, &mut black, "f2f3 e5 g4 qh4");
    assert_eq!(white.moves(), ["f3", "e5", "g4", "Qh4#"]);
    assert_eq!(white.game["result"]["text"], "Black wins by checkmate");
    assert_eq!(white.frames()[4]["check"], "e1");
    assert_eq!(white.refusal(request(4, "a3")), "not_allowed");
    assert_eq!(black.refusal(json!({"type": "resign"})), "not_allowed");
}

#[test]
fn there_is_no_help_until_the_game_is_over() {
    let site = Site::new();
    let [mut white, mut black] = friends(&site);
    play_in_turn(&mut white, &mut black, "e4 d5");
    for kind in ["hint", "undo", "aids", "review"] {
        let request = json!({"type": kind, "assist": true, "reactions": true, "ply": 0});
        assert_eq!(white.refusal(request), "not_allowed", "{kind}");
    }
    assert_eq!(white.game["loose"], json!([]));

    black.ask(json!({"type": "resign"}));
    white.ask(json!({"type": "review", "ply": 1}));
    black.wait_until(|client| client.game["accuracy"].is_object());
    assert_eq!(black.game["friend_at"], 1);
    assert!(black.frames()[1..].iter().all(|frame| frame["verdict"]["chances"].is_number()));
}

#[test]
fn a_draw_needs_both_sides() {
    let site = Site::new();
    let [mut white, mut black] = friends(&site);
    let draw = |agree| json!({"type": "draw", "agree": agree});
    white.ask(draw(true));
    assert_eq!(black.catch_up()["offer"], "white");
    black.ask(draw(false));
    assert_eq!(white.refusal(draw(true)), "not_allowed", "no nagging");

    white.play("e4");
    white.ask(draw(true));
    black.play("e5");
    assert_eq!(white.catch_up()["offer"], Value::Null, "a move declines");

    white.ask(draw(true));
    white.play("Nf3");
    black.ask(draw(true));
    assert_eq!(white.catch_up()["result"]["text"], "Draw by agreement");
}

#[test]
fn a_rematch_swaps_colours_and_keeps_the_invite_link() {
    let site = Site::new();
    let [mut host, mut guest] = friends(&site);
    let rematch = json!({"type": "rematch", "agree": true});
    assert_eq!(host.refusal(rematch.clone()), "not_allowed");
    host.ask(json!({"type": "resign"}));
    host.ask(rematch.clone());
    host.ask(rematch.clone());
    assert_eq!(host.game["rematch"], Value::Null, "one side cannot agree with itself");
    guest.ask(rematch);

    let next = host.catch_up()["rematch"].clone();
    guest.ask(json!({"type": "open_room", "code": host.last("room")["code"]}));
    assert_eq!(guest.open_started_game(), next);
    assert_eq!((&guest.game["you"], &guest.game["clock"]["base"]), (&json!("white"), &json!(3600)));
}

#[test]
fn an_offer_of_a_rematch_leaves_with_its_player() {
    let site = Site::new();
    let [mut host, mut guest] = friends(&site);
    host.ask(json!({"type": "resign"}));
    host.ask(json!({"type": "rematch", "agree": true}));
    assert_eq!(guest.catch_up()["offer"], "white");
    drop(host);
    guest.wait_until(|client| client.game["white"]["online"] == false);
    assert_eq!(guest.game["offer"], Value::Null);
}

#[test]
fn the_server_charges_thinking_time_to_the_mover_alone() {
    let site = Site::new();
    let began = Instant::now();
    let [mut white, _black] = friends(&site);
    sleep(Duration::from_millis(120));
    white.play("e4");
    let spent = 3_602_000 - u128::from(white.game["clocks_ms"]["white"].as_u64().unwrap());
    assert!((120..=began.elapsed().as_millis()).contains(&spent), "{spent}");
    assert_eq!(white.game["clocks_ms"]["black"], 3_600_000);
    assert_eq!(white.game["clocks_ms"]["running"], "black");
}

#[test]
fn a_flag_falls_with_both_pages_closed_and_across_a_restart() {
    for restart in [false, true] {
        let mut site = Site::new();
        let cookie = pair(site.address, ["A", "B"], json!({"base": 1, "increment": 0}))[0].cookie.clone();
        if restart {
            site.restart();
        }
        // Only the database is watched, so that no visit can be what wakes the game.
        let running =
            || site.database().query_row("SELECT ending IS NULL FROM games", [], |row| row.get(0)).unwrap();
        for _ in (0..600).take_while(|_| running()) {
            sleep(Duration::from_millis(100));
        }
        assert!(!running());
        let mut white = site.revisit(&cookie);
        white.open_game(&json!(1));
        assert_eq!(white.game["result"]["text"], "Black wins on time");
        assert_eq!(white.game["clocks_ms"], json!({"white": 0, "black": 1000, "running": null}));
    }
}

#[test]
fn names_stay_text_in_sql_and_pgn() {
    let site = Site::new();
    let names = ["\"] 1. d4 {\\ ♞ Zoë", "'); DROP TABLE games;--"];
    let [mut white, mut black] = pair(site.address, names, json!({"base": 3600, "increment": 2}));
    play_in_turn(&mut white, &mut black, "e4 e5");
    white.ask(json!({"type": "resign"}));
    let response = site.pgn(&black, &black.game["game"]);
    let text = response.split_once("\r\n\r\n").unwrap().1;
    let record = Reader::new(text.as_bytes()).next().unwrap().unwrap();
    let tags = ["White", "Black", "Result", "TimeControl"].map(|name| record.tags.get(name).unwrap());
    assert_eq!(tags, [names[0], names[1], "0-1", "3600+2"]);
    assert_eq!(record.game().moves().len(), 2);
    assert!(record.main_line.nodes[0].comments[0].starts_with("[%clk "));
    assert_eq!(white.list()["past"][0]["opponent"], names[1]);
}
