use serde_json::{Value, json};

use super::{DAY, HOUR, Rig, move_in};
use crate::play::hub::ClientId;

/// Black puts the queen where two pawns can take it, and White, who is browser 1, overlooks that.
const GAME: &str = "
    INSERT INTO games (id, white, white_name, black_name, start_fen, started, fen, plies, ending, winner, mode)
    VALUES (7, 1, 'Ann', 'Bo', '3q2k1/5pp1/7p/8/2P1P3/7P/5PP1/R5K1 b - - 0 30', 0, '', 2, 'recorded', 'black', 'imported');
    INSERT INTO moves (game, ply, uci) VALUES (7, 1, 'd8d5'), (7, 2, 'g1h2');";
const REVIEW: &str = "
    INSERT INTO judgements (game, ply, mark, cp, line, best_cp, best_line)
    VALUES (7, 1, 'blunder', -900, 'd8d5 c4d5', 200, 'd8d4'),
           (7, 2, 'blunder', -400, 'g1h2 d5e4', 900, 'c4d5 g8h7 d5d6 h7g6')";

pub fn with_a_mistake() -> (Rig, ClientId) {
    let mut rig = Rig::new();
    let player = rig.visit(1);
    rig.ask(player, json!({"type": "set_name", "name": "Ann"}));
    rig.execute(GAME);
    assert_eq!(tally(&mut rig, player)["unreviewed"], json!([7]));
    rig.execute(REVIEW);
    (rig, player)
}

fn tally(rig: &mut Rig, client: ClientId) -> Value {
    rig.get(client, "mistakes", json!({"type": "mistakes"}))
}

/// Due, waiting and learnt.
fn counts(rig: &mut Rig, client: ClientId) -> [u64; 3] {
    let tally = tally(rig, client);
    ["due", "waiting", "learnt"].map(|field| tally[field].as_u64().unwrap())
}

#[track_caller]
fn next(rig: &mut Rig, client: ClientId) -> Value {
    rig.get(client, "puzzle", json!({"type": "next_mistake"}))
}

/// The mistake is not there a second early, and is there on time.
#[track_caller]
fn comes_back_after(rig: &mut Rig, client: ClientId, ms: u64) -> Value {
    assert_eq!(tally(rig, client)["next_in"], ms / 1000);
    rig.pass(ms - 1000);
    assert_eq!(rig.answer(client, json!({"type": "next_mistake"})), "not_found");
    rig.pass(1000);
    next(rig, client)
}

#[test]
fn a_mistake_comes_back_at_growing_intervals_until_it_is_learnt() {
    let (mut rig, player) = with_a_mistake();
    assert_eq!(counts(&mut rig, player), [1, 0, 0]);
    let puzzle = next(&mut rig, player);
    let source = &puzzle["source"];
    assert_eq!(
        json!([puzzle["you"], source["played"]["san"], source["verdict"]]),
        json!(["white", "Kh2", null])
    );
    let solved = rig.answer_with(player, &puzzle, "cxd5");
    assert_eq!([&solved["ending"], &solved["source"]["verdict"]["better"]["san"]], ["solved", "cxd5"]);

    // A miss, and then a hint, each put it back to the start.
    let puzzle = comes_back_after(&mut rig, player, 20 * HOUR);
    rig.miss_with(player, &puzzle, "Kh2");
    rig.answer_with(player, &puzzle, "cxd5");
    let puzzle = comes_back_after(&mut rig, player, 600_000);
    rig.help(player, &puzzle, "puzzle_hint");
    rig.answer_with(player, &puzzle, "cxd5");
    for wait in [600_000, DAY - 4 * HOUR, 3 * DAY - 4 * HOUR, 7 * DAY - 4 * HOUR, 21 * DAY - 4 * HOUR] {
        assert_eq!(counts(&mut rig, player), [0, 1, 0]);
        let puzzle = comes_back_after(&mut rig, player, wait);
        rig.answer_with(player, &puzzle, "cxd5");
    }
    rig.pass(400 * DAY);
    assert_eq!(counts(&mut rig, player), [0, 0, 1]);
}

#[test]
fn any_good_move_is_right_and_a_bad_one_is_refuted_without_the_answer() {
    let (mut rig, player) = with_a_mistake();
    let puzzle = next(&mut rig, player);
    for (wrong, reply) in [("Rd1", "Qxd1"), ("Kh2", "Qxe4")] {
        let refuted = rig.miss_with(player, &puzzle, wrong);
        let why = refuted["tried"]["why"].as_str().unwrap();
        assert!(why.contains(reply) && !why.contains("xd5"), "{why}");
    }
    rig.ask(player, move_in(&puzzle, "exd5"));
    rig.work_until(|rig| rig.last(player, "puzzle")["ending"] == "solved");
    assert_eq!(rig.last(player, "puzzle")["frames"][2]["move"]["san"], "exd5");
}

#[test]
fn the_engine_is_silent_during_a_game_against_a_person_but_the_other_puzzles_go_on() {
    let (mut rig, player) = with_a_mistake();
    let puzzle = next(&mut rig, player);
    let [host, guest] = [1, 2].map(|browser| rig.visit(browser));
    rig.ask(host, json!({"type": "create_room"}));
    rig.ask(guest, json!({"type": "join_room", "code": rig.last(host, "room")["code"], "name": "Guest"}));
    rig.ask(host, json!({"type": "start_room"}));

    let about = |kind: &str| json!({"type": kind, "attempt": puzzle["attempt"]});
    let requests = [json!({"type": "next_mistake"}), move_in(&puzzle, "exd5")];
    for request in ["open_puzzle", "puzzle_hint", "puzzle_solution"].map(about).into_iter().chain(requests) {
        assert_eq!(rig.answer(player, request), "not_allowed");
    }
    rig.ask(player, json!({"type": "daily_puzzle"}));
    rig.ask(host, json!({"type": "drop", "game": rig.last(host, "started")["game"]}));
    assert_eq!(next(&mut rig, player)["attempt"], puzzle["attempt"]);
}

#[test]
fn mistakes_go_with_their_game() {
    let (mut rig, player) = with_a_mistake();
    let puzzle = next(&mut rig, player);
    rig.help(player, &puzzle, "puzzle_solution");
    rig.ask(player, json!({"type": "drop", "game": 7}));
    assert_eq!(counts(&mut rig, player), [0, 0, 0]);
    assert_eq!(rig.answer(player, json!({"type": "open_puzzle", "attempt": puzzle["attempt"]})), "not_found");
}

impl Rig {
    /// Waits for the judge, if it is asked.
    fn miss_with(&mut self, client: ClientId, view: &Value, text: &str) -> Value {
        self.ask(client, move_in(view, text));
        self.work_until(|rig| rig.last(client, "puzzle")["tried"].is_object());
        assert_eq!(self.last(client, "puzzle")["grade"], "wrong");
        self.last(client, "puzzle").clone()
    }
}
