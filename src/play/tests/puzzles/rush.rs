use serde_json::{Value, json};

use super::{DAY, Rig, look_up, move_in, right_move, wrong_move};
use crate::play::hub::{ClientId, Event};

pub fn start(rig: &mut Rig, client: ClientId, mode: &str) -> Value {
    rig.get(client, "rush", json!({"type": "start_rush", "mode": mode}))
}

fn reopen(rig: &mut Rig, client: ClientId) -> Value {
    rig.get(client, "rush", json!({"type": "open_rush", "run": 1}))
}

/// Solves a puzzle for each `+`, and misses one for each `-`.
pub fn go_through(rig: &mut Rig, client: ClientId, results: &str) -> Value {
    for result in results.chars() {
        let puzzle = rig.last(client, "rush")["puzzle"].clone();
        let _ = if result == '+' { rig.solve(client, &puzzle) } else { rig.miss(client, &puzzle) };
    }
    rig.last(client, "rush").clone()
}

pub fn standing(run: &Value) -> Value {
    json!([run["score"], run["lives"], run["ending"]])
}

fn time_left(rig: &Rig, run: &Value) -> u128 {
    u128::from(run["ends_at"].as_u64().unwrap()) - rig.now().millis()
}

#[test]
fn puzzles_grow_harder_until_the_third_miss_and_the_misses_can_be_gone_over() {
    let mut rig = Rig::new();
    let player = rig.visit(1);
    assert_eq!(start(&mut rig, player, "survival")["ends_at"], Value::Null);
    go_through(&mut rig, player, "+-");
    let first_miss = rig.last(player, "puzzle").clone();
    let in_hand = rig.last(player, "rush")["puzzle"].clone();
    for (kind, view) in
        [("puzzle_hint", &in_hand), ("puzzle_solution", &in_hand), ("puzzle_solution", &first_miss)]
    {
        assert_eq!(rig.answer(player, json!({"type": kind, "attempt": view["attempt"]})), "not_allowed");
    }
    assert_eq!(rig.answer_with(player, &first_miss, &right_move(&first_miss))["tried"]["is_right"], false);

    rig.pass(DAY);
    let run = go_through(&mut rig, player, &format!("{}--", "+".repeat(24)));
    assert_eq!((standing(&run), &run["puzzle"]), (json!([25, 0, "misses"]), &Value::Null));
    let ratings =
        Vec::from_iter(run["results"].as_array().unwrap().iter().map(|it| it["rating"].as_u64().unwrap()));
    let sums = Vec::from_iter(ratings.chunks(7).map(|some| some.iter().sum::<u64>()));
    assert!(sums.is_sorted() && ratings[0] < 800 && ratings[27] > 1500, "{ratings:?}");

    let again = rig.help(player, &first_miss, "open_puzzle");
    assert!(again["first_miss"].is_string());
    assert_eq!(rig.solve(player, &again)["facts"]["id"], look_up(&again).id());
    assert_eq!(reopen(&mut rig, player), run);
}

#[test]
fn the_time_runs_out_with_or_without_a_page() {
    for (mode, ms) in [("three_minutes", 180_000), ("five_minutes", 300_000)] {
        let mut rig = Rig::new();
        let [player, phone] = [1, 1].map(|browser| rig.visit(browser));
        rig.ask(phone, json!({"type": "subscribe", "topic": "player"}));
        start(&mut rig, player, mode);
        let run = go_through(&mut rig, player, "++");
        rig.send(Event::Disconnected(player));
        rig.pass(ms - 1000);

        let player = rig.visit(1);
        let resumed = start(&mut rig, player, mode);
        assert_eq!((&resumed, time_left(&rig, &resumed)), (&run, 1000));
        rig.pass(1500);
        assert_eq!(standing(rig.last(phone, "rush")), json!([2, 3, "time"]));
        rig.solve(player, &run["puzzle"]);
        let ended = reopen(&mut rig, player);
        assert_eq!(json!([ended["score"], ended["results"][2]["grade"]]), json!([2, "unfinished"]));
    }
}

#[test]
fn a_last_move_is_given_its_round_trip_and_no_more() {
    for (lag, late, lives) in [(200, 200, 2), (200, 201, 3), (5000, 499, 2), (5000, 501, 3)] {
        let mut rig = Rig::new();
        let player = rig.visit(1);
        let run = start(&mut rig, player, "three_minutes");
        rig.set_lag(player, lag);
        rig.pass(180_000 + late);
        rig.miss(player, &run["puzzle"]);
        assert_eq!(rig.last(player, "rush")["lives"], lives, "{late} ms late");
    }
}

#[test]
fn a_move_that_is_sent_again_counts_once() {
    let mut rig = Rig::new();
    let player = rig.visit(1);
    let first = start(&mut rig, player, "three_minutes")["puzzle"].take();
    let second = go_through(&mut rig, player, "+")["puzzle"].take();
    assert_eq!(rig.answer_with(player, &first, &right_move(&first))["tried"]["is_right"], true);
    for _ in 0..3 {
        rig.ask(player, move_in(&second, &wrong_move(&second)));
    }
    assert_eq!(standing(rig.last(player, "rush")), json!([1, 2, null]));
    let other = rig.visit(2);
    assert_eq!(rig.answer(other, json!({"type": "end_rush", "run": 1})), "not_found");
}

#[test]
fn a_run_goes_on_after_a_restart_and_is_not_charged_for_it() {
    let mut rig = Rig::new();
    let player = rig.visit(1);
    start(&mut rig, player, "three_minutes");
    rig.pass(60_000);
    let before = go_through(&mut rig, player, "+-");
    rig.pass(20_000);
    rig.send(Event::Stop);
    let mut rig = rig.restart_after(DAY);
    let player = rig.visit(1);
    let after = reopen(&mut rig, player);
    assert_eq!((&after["puzzle"], standing(&after)), (&before["puzzle"], standing(&before)));
    assert_eq!((time_left(&rig, &after), rig.next_timer().is_some()), (100_000, true));

    // A crash gives back only the time since the last puzzle was set.
    rig.pass(30_000);
    go_through(&mut rig, player, "+");
    rig.pass(5000);
    let mut rig = rig.restart_after(DAY);
    let player = rig.visit(1);
    let after = reopen(&mut rig, player);
    assert_eq!(time_left(&rig, &after), 70_000);
}

#[test]
fn the_leaderboard_has_each_players_best_and_the_week_forgets() {
    let mut rig = Rig::new();
    let [ann, bo, cy] = [1, 2, 3].map(|browser| rig.visit(browser));
    rig.ask(ann, json!({"type": "set_name", "name": "Ann"}));
    rig.ask(bo, json!({"type": "set_name", "name": "<b>Bo"}));
    let score = |rig: &mut Rig, client, mode, results| {
        let run = start(rig, client, mode)["run"].take();
        go_through(rig, client, results);
        rig.get(client, "rush", json!({"type": "end_rush", "run": run}))["best"].take()
    };
    score(&mut rig, ann, "survival", "+++");
    rig.pass(8 * DAY);
    score(&mut rig, cy, "survival", "++");
    score(&mut rig, bo, "survival", "++");
    score(&mut rig, bo, "five_minutes", "++++");
    assert_eq!(score(&mut rig, ann, "survival", "+"), 3);

    let scores = rig.get(ann, "rush_scores", json!({"type": "rush_scores", "mode": "survival"}));
    let line = |it: &Value| json!([it["place"], it["name"], it["score"], it["is_you"]]);
    let lines = |board: &str| Value::from_iter(scores[board].as_array().unwrap().iter().map(line));
    assert_eq!(lines("week"), json!([[1, null, 2, false], [1, "<b>Bo", 2, false], [3, "Ann", 1, true]]));
    assert_eq!(lines("all_time"), json!([[1, "Ann", 3, true], [2, null, 2, false], [2, "<b>Bo", 2, false]]));
    assert_eq!(json!([scores["record"]["best"], scores["runs"][0]["score"]]), json!([3, 1]));
}
