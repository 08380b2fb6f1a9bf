//! Puzzles beside the rest of a player's life on the server.

use serde_json::{Value, json};

use super::Rig;
use super::mistakes::with_a_mistake;
use super::rush::{go_through, standing, start};
use crate::play::hub::Event;
use crate::play::model::PlayerId;
use crate::play::orders::{self, Order};
use crate::play::tests::rig::bullet;

#[test]
fn nobody_passes_for_another_on_the_leaderboard() {
    let mut rig = Rig::new();
    let [rated, early, late] = [1, 2, 3].map(|browser| rig.visit(browser));
    rig.ask(rated, json!({"type": "join_queue", "clock": bullet(), "name": "Ann"}));
    rig.ask(early, json!({"type": "set_name", "name": "ANN"}));
    for client in [rated, early, late] {
        start(&mut rig, client, "survival");
        go_through(&mut rig, client, "+");
    }
    let names = |rig: &mut Rig| {
        let scores = rig.fetch(late, json!({"type": "rush_scores", "mode": "survival"}));
        Value::from_iter(scores["all_time"].as_array().unwrap().iter().map(|it| it["name"].clone()))
    };
    assert_eq!(names(&mut rig), json!(["Ann", "ANN #2", null]));
    rig.ask(late, json!({"type": "set_name", "name": "Аnn"}));
    rig.ask(early, json!({"type": "set_name", "name": "Bo"}));
    assert_eq!(names(&mut rig), json!(["Ann", "Bo", "Аnn #3"]));
}

#[test]
fn a_player_in_a_queue_is_paired_during_a_run_which_goes_on_without_them() {
    let mut rig = Rig::new();
    let [solver, other] = [1, 2].map(|browser| rig.visit(browser));
    let join = json!({"type": "join_queue", "clock": {"base": 600, "increment": 0}, "name": "Ann"});
    rig.ask(solver, join.clone());
    let survival = start(&mut rig, solver, "survival");
    start(&mut rig, solver, "three_minutes");
    go_through(&mut rig, solver, "++");
    rig.pass(170_000);
    rig.ask(other, join);
    rig.pass(5000);
    rig.ask(solver, json!({"type": "open", "game": rig.last(solver, "game_started")["game"]}));
    rig.pass(6000);
    assert_eq!((standing(rig.last(solver, "rush")), rig.result(solver)), (json!([2, 3, "time"]), ""));
    assert_eq!(start(&mut rig, solver, "survival"), survival);
}

#[test]
fn a_recovery_code_leaves_no_results_behind_unasked() {
    let mut rig = Rig::new();
    let [solver, onlooker, owner] = [1, 2, 3].map(|browser| rig.visit(browser));
    let [puzzle, _] = [solver, onlooker].map(|client| rig.get(client, "puzzle", json!({"type": "train"})));
    rig.solve(solver, &puzzle);
    let code = rig.get(owner, "recovery_code", json!({"type": "new_recovery_code"}))["code"].take();
    let answers =
        [solver, onlooker].map(|client| rig.answer(client, json!({"type": "recover", "code": code})));
    assert_eq!(answers, ["not_allowed", "done"]);
}

#[test]
fn a_removed_player_leaves_no_row_and_takes_nobody_elses() {
    let (mut rig, removed) = with_a_mistake();
    let other = rig.visit(2);
    let mistake = rig.get(removed, "puzzle", json!({"type": "next_mistake"}));
    rig.help(removed, &mistake, "puzzle_solution");
    for client in [removed, other] {
        for kind in ["daily_puzzle", "train"] {
            let puzzle = rig.get(client, "puzzle", json!({"type": kind}));
            rig.solve(client, &puzzle);
        }
        start(&mut rig, client, "three_minutes");
        go_through(&mut rig, client, "+");
    }
    let rows = |rig: &Rig, player: u32| {
        ["puzzle_attempts", "puzzle_ratings", "rushes", "mistakes"]
            .map(|table| rig.number(&format!("SELECT count(*) FROM {table} WHERE player = {player}")))
    };
    assert_eq!(rows(&rig, 1), [5, 1, 1, 1]);
    orders::give(&rig.side_door(), Order::Remove(PlayerId(1))).unwrap();
    rig.send(Event::Chore(orders::carry_out_next));
    rig.pass(200_000);
    assert_eq!([rows(&rig, 1), rows(&rig, 2)], [[0; 4], [4, 1, 1, 0]]);
}
