use std::collections::HashSet;

use serde_json::{Value, json};

use super::{Rig, look_up, move_in, right_move};
use crate::play::hub::ClientId;

fn train(rig: &mut Rig, client: ClientId) -> Value {
    rig.get(client, "puzzle", json!({"type": "train"}))
}

fn rating(view: &Value) -> i64 {
    view["source"]["record"]["rating"].as_i64().unwrap()
}

#[test]
fn puzzles_follow_the_rating_and_none_comes_twice() {
    let mut rig = Rig::new();
    let player = rig.visit(1);
    let (mut seen, mut last) = (HashSet::new(), 1000);
    for turn in 0..12 {
        let puzzle = train(&mut rig, player);
        assert_eq!(rating(&puzzle), last);
        assert!((i64::from(look_up(&puzzle).rating()) - last).abs() <= 300);
        assert!(seen.insert(look_up(&puzzle).id()));
        let is_solved = turn % 3 != 2;
        let after = if is_solved { rig.solve(player, &puzzle) } else { rig.miss(player, &puzzle) };
        assert_eq!(after["source"]["change"], rating(&after) - last);
        assert_eq!(rating(&after) > last, is_solved);
        last = rating(&after);
    }
    let mut rig = rig.restart_after(0);
    let player = rig.visit(1);
    let record = rig.get(player, "puzzles", json!({"type": "puzzles"}))["training"].take();
    assert_eq!(json!([record["rating"], record["solved"], record["failed"]]), json!([last, 8, 4]));
    assert_eq!(record["recent"][11]["rating"], last);
}

#[test]
fn only_the_first_go_counts_and_a_hint_makes_it_count_for_nothing() {
    let mut rig = Rig::new();
    let player = rig.visit(1);
    let puzzle = train(&mut rig, player);
    assert_eq!(rig.help(player, &puzzle, "puzzle_hint")["hint"], right_move(&puzzle)[..2]);
    // A reload brings neither another puzzle nor a clean slate.
    let player = rig.visit(1);
    assert_eq!(train(&mut rig, player)["attempt"], puzzle["attempt"]);
    let helped = rig.solve(player, &puzzle);
    assert_eq!((rating(&helped), &helped["grade"]), (1000, &json!("helped")));

    let puzzle = train(&mut rig, player);
    let fallen = rating(&rig.miss(player, &puzzle));
    rig.miss(player, &puzzle);
    assert!(fallen < 1000);
    assert_eq!(rating(&rig.solve(player, &puzzle)), fallen);

    let puzzle = train(&mut rig, player);
    assert!(rating(&rig.help(player, &puzzle, "puzzle_solution")) < fallen);
}

#[test]
fn every_theme_on_offer_brings_a_puzzle_of_that_theme() {
    let mut rig = Rig::new();
    let player = rig.visit(1);
    let themes = rig.get(player, "puzzles", json!({"type": "puzzles"}))["themes"].take();
    assert!(themes.as_array().unwrap().len() > 10);
    for theme in themes.as_array().unwrap() {
        let puzzle = rig.get(player, "puzzle", json!({"type": "train", "theme": theme["name"]}));
        assert!(look_up(&puzzle).themes().iter().any(|it| theme["name"] == it.name()), "{theme}");
    }
    assert_eq!(rig.answer(player, json!({"type": "train", "theme": "luck"})), "not_found");
}

#[test]
fn a_move_that_is_refused_costs_nothing() {
    let mut rig = Rig::new();
    let [player, other] = [1, 2].map(|browser| rig.visit(browser));
    let puzzle = train(&mut rig, player);
    train(&mut rig, other);
    let right = move_in(&puzzle, &right_move(&puzzle));
    assert_eq!(rig.answer(other, right.clone()), "not_found");
    assert_eq!(rig.answer(player, move_in(&puzzle, "a1a1")), "bad_move");
    let ahead = json!({"type": "puzzle_move", "attempt": puzzle["attempt"], "ply": 3, "move": "e4"});
    assert_eq!(rig.answer(player, ahead), "bad_move");

    rig.execute("CREATE TRIGGER no_room BEFORE UPDATE OF ply ON puzzle_attempts BEGIN SELECT raise(FAIL, 'full'); END");
    assert_eq!(
        rig.answer(player, json!({"type": "puzzle_solution", "attempt": puzzle["attempt"]})),
        "storage"
    );
    rig.execute("DROP TRIGGER no_room");
    let solved = rig.solve(player, &puzzle);
    assert_eq!(json!([solved["grade"], solved["source"]["record"]["failed"]]), json!(["right", 0]));
}
