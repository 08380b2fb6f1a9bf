//! Practice against the computer at a rating.

use serde_json::json;

use super::rig::Rig;

#[test]
fn the_computer_keeps_its_rating_over_a_restart_and_pauses_before_it_moves() {
    let mut rig = Rig::new();
    let player = rig.visit(1);
    rig.ask(player, json!({"type": "play", "rating": 1234, "color": "white"}));
    let mut rig = rig.restart_after(0);
    let player = rig.open(1);
    let game = rig.game(player);
    assert_eq!(json!([game["mode"], game["black"]["name"]]), json!(["practice", "Tabiya, rated 1234"]));
    rig.play(player, "e4");
    assert!(rig.next_timer().is_some_and(|ms| (300..1000).contains(&ms)), "{:?}", rig.next_timer());
    rig.pass(1000);
    rig.work_until(|rig| rig.plies(player) == 2);
}

#[test]
fn a_game_needs_one_level_or_one_rating_in_range() {
    let mut rig = Rig::new();
    let player = rig.visit(1);
    for (level, rating) in
        [(None, Some(399)), (None, Some(3001)), (None, Some(-1)), (Some(2), Some(900)), (None, None)]
    {
        let request = json!({"type": "play", "level": level, "rating": rating, "color": "white"});
        assert_eq!(rig.answer(player, request), "bad_request", "{level:?}, {rating:?}");
    }
}
