//! What rated games do to ratings, points and seasons. The rig's calendar starts on 15 January 2027.

use serde_json::{Value, json};

use super::rig::{Rig, bullet};
use crate::play::hub::ClientId;
use crate::play::ledger::audit;

const DAY: u64 = 24 * 3_600_000;

/// Starts a rated game in a room, with the host as White.
fn start(rig: &mut Rig, [host, guest]: [ClientId; 2]) -> Value {
    // One address may make only so many games a minute.
    rig.pass(30_000);
    rig.ask(host, json!({"type": "create_room", "name": "Host"}));
    rig.ask(guest, json!({"type": "join_room", "code": rig.last(host, "room")["code"], "name": "Guest"}));
    rig.ask(host, json!({"type": "set_room", "clock": bullet(), "color": "white", "rated": true}));
    rig.ask(host, json!({"type": "start_room"}));
    let game = rig.last(host, "started")["game"].clone();
    [host, guest].iter().for_each(|&client| rig.ask(client, json!({"type": "open", "game": game})));
    game
}

/// The host wins a game. Gives its stakes, as the host sees them.
fn win(rig: &mut Rig, [host, guest]: [ClientId; 2]) -> Value {
    let game = start(rig, [host, guest]);
    rig.play(host, "e4");
    rig.play(guest, "e5");
    rig.ask(guest, json!({"type": "resign"}));
    rig.fetch(host, json!({"type": "stakes", "game": game}))
}

fn profile(rig: &mut Rig, client: ClientId) -> Value {
    rig.fetch(client, json!({"type": "profile"}))
}

#[track_caller]
fn assert_replays(rig: &Rig, games: u64) {
    let audit = rig.side_door().read(audit).unwrap();
    assert_eq!((audit.games, audit.faults), (games, vec![]));
}

#[test]
fn a_result_moves_both_ratings_and_shows_everywhere() {
    let mut rig = Rig::new();
    let [host, guest, visitor] = [1, 2, 3].map(|browser| rig.visit(browser));
    let stakes = win(&mut rig, [host, guest]);
    assert_eq!(stakes["white"], json!({"rating": 1240, "provisional": true, "change": 40}));
    assert_eq!(stakes["black"], json!({"rating": 1160, "provisional": true, "change": -40}));
    assert_eq!([&stakes["league"]["points"], &stakes["league"]["change"]], [45, 45]);
    assert_eq!(rig.answer(visitor, json!({"type": "stakes", "game": 1})), "not_found");

    let seen = rig.fetch(visitor, json!({"type": "profile", "player": 2}));
    let sheet = json!({"category": "bullet", "rating": 1160, "provisional": true, "wins": 0, "draws": 0,
                       "losses": 1, "place": 2, "history": [1200, 1160]});
    assert_eq!(json!([seen["name"], seen["is_you"], seen["ratings"][0]]), json!(["Guest", false, sheet]));
    assert_eq!(json!([seen["games"][0]["opponent"], seen["ratings"][1]["place"]]), json!(["Host", null]));
    assert_eq!(rig.answer(visitor, json!({"type": "profile", "player": 3})), "not_found");
    assert_eq!(profile(&mut rig, visitor)["ratings"][2]["rating"], 1200);

    for (category, values) in [(json!("bullet"), [1240, 1160]), (Value::Null, [45, 0])] {
        let board = rig.fetch(guest, json!({"type": "leaderboard", "category": category}));
        assert_eq!([0, 1].map(|index| &board["top"][index]["value"]), values);
        assert_eq!(
            json!([board["you"], board["you"]["place"], board["players"]]),
            json!([board["top"][1], 2, 2])
        );
    }
}

#[test]
fn your_place_is_shown_below_the_top_and_equals_share_one() {
    let mut rig = Rig::new();
    let pair = [1, 2].map(|browser| rig.visit(browser));
    win(&mut rig, pair);
    rig.execute(
        "WITH RECURSIVE ids (n) AS (SELECT 3 UNION ALL SELECT n + 1 FROM ids WHERE n < 62)
         INSERT INTO players (id, created) SELECT n, 1 FROM ids;
         INSERT INTO public_names SELECT id, id, id, 1 FROM players WHERE id > 2;
         INSERT INTO ratings SELECT id, 'bullet', 1200, 0, 1, 0, 0 FROM players WHERE id > 2",
    );
    let board = rig.fetch(pair[1], json!({"type": "leaderboard", "category": "bullet"}));
    let places: Vec<_> =
        board["top"].as_array().unwrap().iter().map(|it| it["place"].as_u64().unwrap()).collect();
    assert_eq!((places, &board["you"]["place"]), ([vec![1], vec![2; 49]].concat(), &json!(62)));
}

#[test]
fn only_a_rated_game_in_which_both_have_moved_counts() {
    let mut rig = Rig::new();
    let [white, black] = rig.under_way(bullet());
    rig.ask(white, json!({"type": "resign"}));
    start(&mut rig, [white, black]);
    rig.play(white, "e4");
    rig.ask(black, json!({"type": "resign"}));
    assert_eq!(rig.result(white), "Game aborted");
    assert_eq!(rig.number("SELECT count(*) FROM ratings"), 0);
    rig.ask(white, json!({"type": "create_room"}));
    assert_eq!(
        rig.answer(white, json!({"type": "set_room", "color": "white", "rated": true})),
        "bad_request"
    );
}

#[test]
fn no_game_with_pip_or_with_help_counts_whatever_the_request_says() {
    for kind in ["play_pip", "play"] {
        let mut rig = Rig::new();
        let lobby = rig.visit(1);
        let terms = json!({"type": kind, "level": 1, "color": "white", "clock": bullet(), "rated": true});
        rig.ask(lobby, terms);
        let player = rig.open(1);
        // Pip would first weigh the move.
        rig.ask(player, json!({"type": "aids", "reactions": false}));
        rig.play(player, "Nf3");
        rig.pass(300);
        rig.work_until(|rig| rig.plies(player) == 2);
        rig.ask(player, json!({"type": "resign"}));
        rig.ask(player, json!({"type": "rematch", "agree": true}));
        assert_eq!(rig.number("SELECT count(*) FROM games WHERE mode = 'practice'"), 2);
        assert_eq!(rig.number("SELECT count(*) FROM results"), 0);
    }
}

#[test]
fn a_result_is_stored_with_its_ratings_and_points_or_not_at_all() {
    let mut rig = Rig::new();
    let [white, black] = [1, 2].map(|browser| rig.visit(browser));
    start(&mut rig, [white, black]);
    rig.play(white, "e4");
    rig.play(black, "e5");
    rig.execute(
        "CREATE TRIGGER no_room BEFORE INSERT ON standings WHEN NEW.player = 2
         BEGIN SELECT raise(FAIL, 'disk is full'); END",
    );
    assert_eq!(rig.answer(black, json!({"type": "resign"})), "storage");
    assert_eq!((rig.result(white), rig.number("SELECT count(*) FROM ratings")), ("", 0));
    rig.execute("DROP TRIGGER no_room");
    rig.ask(black, json!({"type": "resign"}));
    rig.ask(black, json!({"type": "drop", "game": 1}));
    assert_replays(&rig, 1);
}

#[test]
fn one_friend_stops_paying_for_a_week() {
    let mut rig = Rig::new();
    let pair = [1, 2].map(|browser| rig.visit(browser));
    let mut cuts: Vec<_> = (0..9).map(|_| win(&mut rig, pair)["league"]["cut"].clone()).collect();
    rig.pass(7 * DAY);
    cuts.push(win(&mut rig, pair)["league"]["cut"].clone());
    let half = "met_often";
    assert_eq!(json!(cuts), json!([null, null, null, null, half, half, half, half, "met_too_often", null]));
    assert_replays(&rig, 10);
}

#[test]
fn a_season_closes_once_however_long_the_server_was_off() {
    for (days_off, restarts, next_season) in [(17, 0, 202_702), (17, 2, 202_702), (200, 2, 202_708)] {
        let mut rig = Rig::new();
        let [host, guest, third] = [1, 2, 3].map(|browser| rig.visit(browser));
        for opponent in [guest, guest, guest, guest, third] {
            win(&mut rig, [host, opponent]);
        }
        let points = profile(&mut rig, host)["season"]["points"].as_i64().unwrap();
        rig.jump(days_off * DAY);
        for _ in 0..restarts {
            rig = rig.restart_after(0);
        }
        let [host, guest] = [1, 2].map(|browser| rig.visit(browser));
        let kept = json!({"season": 202_701, "points": points, "tier": "silver", "games": 5, "place": 1,
                          "badge": "silver"});
        for _ in 0..2 {
            let own = profile(&mut rig, host);
            assert_eq!(own["past_seasons"], json!([kept]));
            assert_eq!([&own["season"]["season"], &own["season"]["points"]], [next_season, points / 2]);
        }
        let other = profile(&mut rig, guest)["past_seasons"][0].clone();
        assert_eq!(json!([other["place"], other["badge"]]), json!([2, null]), "four games earn no badge");

        let league = win(&mut rig, [host, guest])["league"].clone();
        assert_eq!(league["points"], points / 2 + league["change"].as_i64().unwrap());
        let past = rig.fetch(host, json!({"type": "leaderboard", "season": 202_701}));
        assert_eq!(json!([past["you"]["value"], past["past_seasons"]]), json!([points, [202_701]]));
        assert_eq!(rig.answer(host, json!({"type": "leaderboard", "season": -7})), "not_found");
        assert_replays(&rig, 6);
    }
}

#[test]
fn a_calendar_that_is_turned_back_leaves_a_closed_season_alone() {
    let mut rig = Rig::new();
    let pair = [1, 2].map(|browser| rig.visit(browser));
    rig.execute("INSERT INTO seasons VALUES (202701, TRUE)");
    win(&mut rig, pair);
    assert_eq!(rig.number("SELECT min(season) FROM standings"), 202_702);
}

#[test]
fn a_public_name_follows_a_new_name_and_never_passes_for_another() {
    let mut rig = Rig::new();
    let [host, guest] = [1, 2].map(|browser| rig.visit(browser));
    win(&mut rig, [host, guest]);
    for (client, name, public) in [
        (guest, "Нost", "Нost #2"),
        (host, "HOST", "HOST"),
        (host, "Host #2", "Host #2 #3"),
        (guest, "Tabiya (computer)", "Tabiya (computer) #2"),
        (guest, "Zoë", "Zoë"),
    ] {
        rig.ask(client, json!({"type": "set_name", "name": name}));
        assert_eq!(profile(&mut rig, client)["name"], public);
    }
}
