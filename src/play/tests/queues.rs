//! Waiting for an opponent.

use std::time::Duration;

use serde_json::{Value, json};

use super::rig::{Rig, bullet};
use crate::play::hub::{ClientId, Event};

fn join(clock: Value) -> Value {
    json!({"type": "join_queue", "clock": clock, "name": "Anna"})
}

/// A page in the browser with this number, waiting for a bullet game.
fn seeker(rig: &mut Rig, browser: u8) -> ClientId {
    let client = rig.visit(browser);
    rig.ask(client, join(bullet()));
    client
}

fn is_waiting(rig: &Rig, client: ClientId) -> bool {
    rig.last(client, "queue")["waiting"].is_object()
}

fn is_matched(rig: &Rig, client: ClientId) -> bool {
    rig.last(client, "game_started").is_object()
}

fn open_match(rig: &mut Rig, client: ClientId) {
    rig.ask(client, json!({"type": "open", "game": rig.last(client, "game_started")["game"]}));
}

#[test]
fn two_in_one_queue_meet_under_names_that_differ_and_take_turns_with_white() {
    let mut rig = Rig::new();
    let (pair, elsewhere) = ([1, 2].map(|browser| rig.visit(browser)), rig.visit(3));
    rig.ask(elsewhere, join(json!({"base": 300, "increment": 0})));
    let mut whites = Vec::new();
    for _ in 0..4 {
        pair.iter().for_each(|&client| rig.ask(client, join(bullet())));
        rig.pass(5_000);
        assert!(pair.iter().all(|&client| !is_waiting(&rig, client)));
        pair.iter().for_each(|&client| open_match(&mut rig, client));
        assert_eq!(rig.answer(pair[0], join(bullet())), "not_allowed");
        let [white, black] = if rig.game(pair[0])["you"] == "white" { pair } else { [pair[1], pair[0]] };
        rig.play(white, "e4");
        rig.play(black, "e5");
        rig.ask(white, json!({"type": "resign"}));
        whites.push(white);
    }
    assert!(whites[0] != whites[1] && whites[2] != whites[3], "{whites:?}");
    assert_eq!(pair.map(|client| &rig.last(client, "game_started")["opponent"]), ["Anna #3", "Anna #2"]);
    assert!(is_waiting(&rig, elsewhere) && !is_matched(&rig, elsewhere));
}

#[test]
fn a_player_on_two_devices_waits_once_and_can_cancel_on_either() {
    let mut rig = Rig::new();
    let (laptop, phone) = (seeker(&mut rig, 1), rig.visit(2));
    rig.ask(laptop, json!({"type": "new_recovery_code"}));
    rig.ask(phone, json!({"type": "recover", "code": rig.last(laptop, "recovery_code")["code"]}));
    rig.ask(phone, join(bullet()));
    rig.pass(60_000);
    assert!([laptop, phone].iter().all(|&client| is_waiting(&rig, client) && !is_matched(&rig, client)));
    rig.ask(phone, json!({"type": "leave_queue"}));
    let other = seeker(&mut rig, 3);
    rig.pass(5_000);
    assert!(!is_waiting(&rig, laptop) && !is_matched(&rig, other));
    assert_eq!(rig.answer(other, join(json!({"base": 61, "increment": 0}))), "bad_request");
}

#[test]
fn whoever_is_away_is_not_paired_and_keeps_their_place_for_a_while() {
    for (away_ms, keeps_place) in [(19_000, true), (21_000, false)] {
        let mut rig = Rig::new();
        let (silent, closed) = (seeker(&mut rig, 1), seeker(&mut rig, 2));
        rig.send(Event::Silence { client: silent, since: Some(rig.now()) });
        rig.send(Event::Disconnected(closed));
        let present = seeker(&mut rig, 3);
        rig.pass(away_ms);
        assert!(!is_matched(&rig, present));
        let reloaded = rig.visit(2);
        rig.ask(reloaded, json!({"type": "subscribe", "topic": "player"}));
        assert_eq!([reloaded, silent].map(|client| is_waiting(&rig, client)), [keeps_place; 2]);
        rig.pass(1_000);
        assert_eq!([reloaded, present].map(|client| is_matched(&rig, client)), [keeps_place; 2]);
    }
}

#[test]
fn whoever_has_left_their_page_alone_for_ten_minutes_leaves_the_queue() {
    let mut rig = Rig::new();
    let player = seeker(&mut rig, 1);
    rig.pass(500_000);
    rig.ask(player, json!({"type": "lessons"}));
    rig.pass(599_000);
    rig.ask(player, json!({"type": "ping"}));
    assert!(is_waiting(&rig, player));
    rig.pass(1_000);
    assert!(!is_waiting(&rig, player));
}

#[test]
fn whoever_is_choosing_sees_where_others_wait() {
    let mut rig = Rig::new();
    let [first, second] = [seeker(&mut rig, 1), rig.visit(2)];
    let after_a_round = |rig: &mut Rig| {
        rig.pass(1_000);
        let others =
            |client, queue: usize| rig.last(client, "queue_sizes")["queues"][queue]["others"].clone();
        json!([first, second].map(|client| [others(client, 0), others(client, 2)]))
    };
    [first, second].iter().for_each(|&client| rig.ask(client, json!({"type": "watch_queues"})));
    assert_eq!(after_a_round(&mut rig), json!([[0, 0], [1, 0]]));
    rig.ask(second, join(json!({"base": 300, "increment": 0})));
    assert_eq!(after_a_round(&mut rig), json!([[0, 1], [1, 0]]));
    rig.ask(second, join(bullet()));
    assert_eq!(after_a_round(&mut rig), json!([[0, 0], [0, 0]]));
    assert!(is_matched(&rig, first));
}

#[test]
fn a_page_that_missed_the_news_is_led_to_the_game_and_a_no_show_costs_nothing() {
    let mut rig = Rig::new();
    let [waiter, _] = [1, 2].map(|browser| seeker(&mut rig, browser));
    rig.pass(1_000);
    let again = rig.visit(2);
    rig.ask(again, json!({"type": "subscribe", "topic": "player"}));
    assert!(is_matched(&rig, again));
    open_match(&mut rig, waiter);
    rig.pass(30_000);
    assert_eq!(rig.result(waiter), "Game aborted");
    assert_eq!(rig.number("SELECT count(*) FROM results"), 0);
}

#[test]
fn a_crowd_is_seated_within_moments() {
    let mut rig = Rig::new();
    let crowd: Vec<_> = (1..=41).map(|browser| rig.visit(browser)).collect();
    for (index, &client) in crowd.iter().enumerate() {
        // One address may join only so often.
        rig.jump(if index == 25 { 200_000 } else { 0 });
        rig.post(client, join(bullet()));
    }
    rig.run(Duration::ZERO);
    rig.pass(1_100);
    assert_eq!(crowd.iter().filter(|&&client| is_matched(&rig, client)).count(), 40);
}

#[test]
fn a_game_that_cannot_be_stored_leaves_both_in_the_queue() {
    let mut rig = Rig::new();
    let pair = [1, 2].map(|browser| seeker(&mut rig, browser));
    rig.execute(
        "CREATE TRIGGER no_room BEFORE INSERT ON games BEGIN SELECT raise(FAIL, 'disk is full'); END",
    );
    rig.pass(2_000);
    assert!(pair.iter().all(|&client| is_waiting(&rig, client) && !is_matched(&rig, client)));
    rig.execute("DROP TRIGGER no_room");
    rig.pass(1_000);
    assert!(pair.iter().all(|&client| is_matched(&rig, client)));
}

#[test]
fn the_computer_is_offered_after_a_wait_gives_no_help_and_counts() {
    let mut rig = Rig::new();
    let player = seeker(&mut rig, 1);
    rig.pass(4_999);
    assert_eq!(rig.answer(player, json!({"type": "accept_computer"})), "not_allowed");
    rig.pass(1);
    rig.ask(player, json!({"type": "accept_computer"}));
    assert!(!is_waiting(&rig, player));
    open_match(&mut rig, player);
    let game = rig.game(player);
    let terms = json!([game["mode"], game["level"], game["black"]["name"]]);
    assert_eq!(terms, json!(["rated", 2, "Tabiya (computer)"]));
    let analyse = json!({"type": "analyse", "fen": "4k3/8/8/8/8/8/8/4K2R w K - 0 1"});
    for help in
        [json!({"type": "hint"}), json!({"type": "undo"}), json!({"type": "aids", "assist": true}), analyse]
    {
        assert_eq!(rig.answer(player, help), "not_allowed");
    }
    rig.play(player, "Nf3");
    rig.pass(300);
    rig.work_until(|rig| rig.plies(player) == 2);
    rig.play(player, "Ng1");
    assert_eq!(rig.game(player)["claim_at"], Value::Null, "the computer is never away");

    // It answers a player who has gone, whose flag then falls.
    rig.ask(player, json!({"type": "close"}));
    rig.pass(300);
    rig.work_until(|rig| rig.number("SELECT plies FROM games") == 4);
    rig.pass(61_000);
    rig.ask(player, json!({"type": "stakes", "game": 1}));
    let stakes = rig.last(player, "stakes");
    assert_eq!(stakes["white"], json!({"rating": 1160, "provisional": true, "change": -40}));
    assert_eq!(stakes["black"], json!({"rating": 1200, "provisional": false, "change": null}));
}
