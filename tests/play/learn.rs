//! The lessons, and games with Pip. The exercises themselves are tested in src/play/lessons.

use serde_json::{Value, json};

use crate::client::{Client, Site};

fn attempt(lesson: &str, exercise: &str, steps: &[&str]) -> Value {
    json!({"type": "exercise", "lesson": lesson, "exercise": exercise, "steps": steps})
}

/// Each as `lesson/exercise`.
pub fn solved(learner: &mut Client) -> Vec<String> {
    learner.ask(json!({"type": "lessons"}));
    let id = |it: &Value| it["id"].as_str().unwrap().to_owned();
    let mut names = Vec::new();
    for lesson in learner.last("lessons")["lessons"].as_array().unwrap() {
        let solved = lesson["exercises"].as_array().unwrap().iter().filter(|it| it["solved"] == true);
        names.extend(solved.map(|exercise| format!("{}/{}", id(lesson), id(exercise))));
    }
    names
}

fn players(site: &Site) -> u32 {
    site.database().query_row("SELECT count(*) FROM players", [], |row| row.get(0)).unwrap()
}

#[test]
fn only_a_solved_exercise_is_kept_and_only_for_its_player() {
    let mut site = Site::new();
    let mut learner = site.visit();
    learner.ask(attempt("checkmate", "ladder", &["b1e1"]));
    assert_eq!(learner.last("exercise")["status"], "failed");
    learner.ask(attempt("checkmate", "ladder", &["b1b7"]));
    let view = learner.last("exercise");
    assert_eq!((&view["status"], &view["moves_left"]), (&json!("open"), &json!(1)));
    assert_eq!(view["frames"].as_array().unwrap().len(), 2, "the move, and Black's reply");
    assert_eq!((solved(&mut learner).len(), players(&site)), (0, 0));

    for _ in 0..2 {
        learner.ask(attempt("checkmate", "ladder", &["b1b7", "a6a8"]));
        assert_eq!(learner.last("exercise")["status"], "solved");
    }
    site.restart();
    let mut learner = site.revisit(&learner.cookie);
    assert_eq!(solved(&mut learner), ["checkmate/ladder"]);

    let mut other = site.visit();
    assert_eq!(solved(&mut other).len(), 0);
    other.ask(json!({"type": "new_recovery_code"}));
    let recover = json!({"type": "recover", "code": other.last("recovery_code")["code"]});
    assert_eq!(learner.refusal(recover), "not_allowed", "progress is not left behind unasked");
}

#[test]
fn a_hint_goes_on_from_the_steps_so_far() {
    let site = Site::new();
    let mut learner = site.visit();
    for (steps, hint) in [(["a1g1"], json!("g1g5")), (["a1a5"], json!("a5g5")), (["a1b1"], json!(null))] {
        learner
            .ask(json!({"type": "exercise_hint", "lesson": "rook", "exercise": "two-ways", "steps": steps}));
        assert_eq!(learner.last("exercise_hint")["step"], hint);
    }
}

#[test]
fn a_bad_attempt_is_refused() {
    let site = Site::new();
    let mut learner = site.visit();
    for (request, code) in [
        (attempt("rooks", "first", &[]), "not_found"),
        (attempt("rook", "", &[]), "not_found"),
        (attempt("rook", "first", &["d2d7", "d7d8"]), "not_allowed"),
        (attempt("rook", "first", &["a1"; 101]), "too_large"),
    ] {
        assert_eq!(learner.refusal(request), code);
    }
    for step in ["", "d", "d2d", "d2d9", "dé", "d2dé", "d2d7k", "d2d7qq", "Rd7"] {
        assert_eq!(learner.refusal(attempt("rook", "first", &[step])), "bad_move", "{step}");
    }
}

fn meet_pip(site: &Site, fen: &str) -> Client {
    let mut player = site.visit();
    player.ask(json!({"type": "play_pip", "color": "white", "fen": fen}));
    player.open_started_game();
    player
}

fn is_offered(player: &Client) -> bool {
    player.game["pip"]["offers_undo"] == true
}

#[test]
fn pip_explains_a_blunder_and_waits_for_an_answer() {
    let mut site = Site::new();
    let mut player = meet_pip(&site, "3r2k1/5ppp/8/8/8/8/5PPP/2R3K1 w");
    let terms = ["mode", "level", "assist", "clock"].map(|field| &player.game[field]);
    assert_eq!(json!(terms), json!(["practice", 1, true, null]));
    player.play("Rc7");
    player.wait_until(is_offered);
    let pip = &player.game["pip"];
    assert_eq!(pip["text"], "This allows mate in 1 with 1... Rd1#, a back-rank mate.");
    assert_eq!(pip["arrows"][0], json!({"from": "d8", "to": "d1", "kind": "threat"}));

    // The offer outlasts a restart, and an answer that was meant for another move.
    site.restart();
    let mut again = site.revisit(&player.cookie);
    again.open_game(&player.game["game"]);
    again.ask(json!({"type": "play_on", "ply": 0}));
    assert!(is_offered(&again) && again.moves() == ["Rc7"]);

    again.ask(json!({"type": "undo"}));
    assert!(!is_offered(&again) && again.moves().is_empty());
    again.play("Rc6");
    again.wait_until(is_offered);
    again.ask(json!({"type": "play_on", "ply": 1}));
    again.wait_until(|client| client.moves() == ["Rc6", "Rd1#"]);

    again.ask(json!({"type": "undo"}));
    again.play("Rc5");
    again.wait_until(is_offered);
    again.ask(json!({"type": "aids", "assist": true, "reactions": false}));
    again.wait_until(|client| client.moves() == ["Rc5", "Rd1#"]);
}

#[test]
fn pip_offers_a_piece_back_even_to_a_player_who_would_win_without_it() {
    let site = Site::new();
    let mut player = meet_pip(&site, "r1b1k3/pppp1ppp/8/4p3/8/5N2/PPPPPPPP/RNBQKB1R w KQq");
    player.play("Nd4");
    player.wait_until(is_offered);
    let text = player.game["pip"]["text"].as_str().unwrap();
    assert!(text.contains("knight on d4") && text.contains("exd4"), "{text}");
    assert_ne!(player.last("verdict")["verdict"]["mark"], "blunder");

    player.ask(json!({"type": "undo"}));
    player.play("Nxe5");
    player.wait_until(|client| client.moves().len() == 2);
}

#[test]
fn a_win_against_pip_is_counted_and_pip_plays_the_rematch() {
    let site = Site::new();
    let mut player = meet_pip(&site, "6k1/5ppp/8/8/8/8/8/R5K1 w");
    player.play("Ra8");
    assert_eq!(player.game["pip"]["headline"], "Checkmate! You won");
    player.ask(json!({"type": "rematch", "agree": true}));
    let rematch = player.game["rematch"].clone();
    player.ask(json!({"type": "lessons"}));
    assert_eq!(
        (&player.last("lessons")["pip_wins"], &player.last("lessons")["pip_game"]),
        (&json!(1), &rematch)
    );
    player.open_game(&rematch);
    player.wait_until(|client| client.moves() == ["Ra8#"]);

    player.challenge(json!({}));
    assert_eq!(player.game["pip"], json!(null));
    assert_eq!(player.refusal(json!({"type": "play_on", "ply": 0})), "not_allowed");
}
