//! The rig's clock starts on 2027-01-15, at 08:00 UTC.

use serde_json::{Value, json};

use super::{DAY, HOUR, Rig, look_up};
use crate::play::hub::ClientId;
use crate::puzzles::shipped::{self, Entry};
use crate::puzzles::{Import, Reader};

fn today(rig: &mut Rig, client: ClientId, utc_offset: i32) -> Value {
    rig.get(client, "puzzle", json!({"type": "daily_puzzle", "utc_offset": utc_offset}))
}

fn on(rig: &mut Rig, client: ClientId, date: &str) -> Value {
    rig.get(client, "puzzle", json!({"type": "daily_puzzle", "date": date}))
}

fn record(rig: &mut Rig, client: ClientId) -> Value {
    rig.get(client, "puzzles", json!({"type": "puzzles"}))["daily"].take()
}

/// The present one and the best.
fn streaks(rig: &mut Rig, client: ClientId) -> [u64; 2] {
    let record = record(rig, client);
    ["streak", "best_streak"].map(|field| record[field].as_u64().unwrap())
}

fn solve_today(rig: &mut Rig, client: ClientId) -> Value {
    let puzzle = today(rig, client, 0);
    rig.solve(client, &puzzle)
}

#[test]
fn a_date_has_one_puzzle_for_everyone_and_each_has_their_own_midnight() {
    let mut rig = Rig::new();
    let [london, tokyo, honolulu] = [1, 2, 3].map(|browser| rig.visit(browser));
    let first = today(&mut rig, london, 0);
    assert_eq!(first["source"]["date"], "2027-01-15");
    assert_eq!(today(&mut rig, tokyo, 540)["frames"], first["frames"]);
    assert_eq!(today(&mut rig, honolulu, -600)["source"]["date"], "2027-01-14");

    rig.pass(16 * HOUR - 1000);
    assert_eq!(record(&mut rig, london)["next_in"], 1);
    assert_eq!(today(&mut rig, london, 0)["attempt"], first["attempt"]);
    assert_eq!(today(&mut rig, honolulu, -600)["frames"], first["frames"]);
    let second = today(&mut rig, tokyo, 540);
    assert_ne!(second["frames"], first["frames"]);
    rig.pass(1000);
    assert_eq!(today(&mut rig, london, 0)["frames"], second["frames"]);

    let mut elsewhere = Rig::new();
    let stranger = elsewhere.visit(1);
    assert_eq!(today(&mut elsewhere, stranger, 0)["frames"], first["frames"]);
}

#[test]
fn a_puzzle_that_anyone_has_seen_outlasts_the_set_that_it_came_from() {
    let mut rig = Rig::new();
    let visitor = rig.visit(1);
    record(&mut rig, visitor);
    // As if an earlier release had chosen it.
    rig.execute("UPDATE daily_puzzles SET puzzle = 'gone', fen = '6k1/p4ppp/8/8/8/8/8/1R4K1 b - - 0 1', moves = 'a7a6 b1b8'");
    let mut rig = rig.restart_after(0);
    let player = rig.visit(2);
    let puzzle = today(&mut rig, player, 0);
    let solved = rig.answer_with(player, &puzzle, "Rb8");
    assert_eq!([&solved["ending"], &solved["facts"]["id"]], ["solved", "gone"]);
}

#[test]
fn an_import_feeds_training_at_once_and_changes_no_day() {
    let [mut plain, mut stocked] = [Rig::new(), Rig::new()];
    // Copies of shipped puzzles fill every day's band, and one is rated beyond them all.
    let new = "new,6k1/p4ppp/8/8/8/8/8/1R4K1 b - - 0 1,a7a6 b1b8,4000,mateIn1";
    let copies = shipped::all().iter().step_by(10).map(Entry::puzzle).map(|it| {
        format!("copy{},{},{},{},{}\n", it.id(), it.fen(), it.moves_text(), it.rating(), it.themes())
    });
    let csv = format!("PuzzleId,FEN,Moves,Rating,Themes\n{}{new}", String::from_iter(copies));
    let mut import = Import::begin(stocked.data_dir()).unwrap();
    let rows = Reader::new(csv.as_bytes()).unwrap();
    let columns = rows.columns().clone();
    rows.for_each(|row| import.add(&columns.puzzle(&row.unwrap()).unwrap()).unwrap());
    import.commit().unwrap();

    let [one, other] = [plain.visit(1), stocked.visit(1)];
    for date in (1..=15).map(|day| format!("2027-01-{day:02}")) {
        assert_eq!(on(&mut stocked, other, &date)["frames"], on(&mut plain, one, &date)["frames"]);
    }
    stocked.execute("INSERT INTO puzzle_ratings VALUES (1, 4000, 60, 0, 0)");
    let puzzle = stocked.get(other, "puzzle", json!({"type": "train"}));
    assert!(puzzle["legal"].as_array().unwrap().iter().any(|mv| mv["san"] == "Rb8+"), "the mate is hidden");
    assert_eq!(stocked.answer_with(other, &puzzle, "Rb8")["facts"]["id"], "new");
}

#[test]
fn a_streak_grows_by_the_day_and_breaks_at_the_midnight_after_a_day_left_out() {
    let mut rig = Rig::new();
    let player = rig.visit(1);
    assert_eq!(streaks(&mut rig, player), [0, 0]);
    let puzzle = today(&mut rig, player, 0);
    rig.miss(player, &puzzle);
    rig.help(player, &puzzle, "puzzle_hint");
    assert_eq!(rig.solve(player, &puzzle)["source"]["streak"], 1);

    // In the last second of the 16th, and in the first of the 17th.
    rig.pass(DAY + 16 * HOUR - 1000);
    assert_eq!(streaks(&mut rig, player), [1, 1]);
    solve_today(&mut rig, player);
    let mut rig = rig.restart_after(1000);
    let player = rig.visit(1);
    assert_eq!(solve_today(&mut rig, player)["source"]["streak"], 3);

    rig.pass(2 * DAY - 1000);
    assert_eq!(streaks(&mut rig, player), [3, 3]);
    let late = today(&mut rig, player, 0);
    rig.pass(1000);
    assert_eq!(streaks(&mut rig, player), [0, 3]);
    assert_eq!(rig.solve(player, &late)["source"]["streak"], 0);
    solve_today(&mut rig, player);
    assert_eq!(streaks(&mut rig, player), [1, 3]);
}

#[test]
fn past_days_and_shown_solutions_are_noted_and_make_no_streak() {
    let mut rig = Rig::new();
    let player = rig.visit(1);
    let past = on(&mut rig, player, "2027-01-14");
    rig.solve(player, &past);
    let puzzle = today(&mut rig, player, 0);
    let shown = rig.help(player, &puzzle, "puzzle_solution");
    assert_eq!(shown["frames"].as_array().unwrap().len(), look_up(&puzzle).line().positions().len());
    assert_eq!(rig.answer_with(player, &puzzle, &super::right_move(&puzzle))["ending"], "shown");

    assert_eq!(streaks(&mut rig, player), [0, 0]);
    assert_eq!(
        record(&mut rig, player)["days"],
        json!([
            {"date": "2027-01-14", "ending": "solved", "is_on_time": false},
            {"date": "2027-01-15", "ending": "shown", "is_on_time": true},
        ])
    );
}

#[test]
fn dates_and_offsets_that_cannot_be_are_refused() {
    let mut rig = Rig::new();
    let player = rig.visit(1);
    for (date, utc_offset, answer) in [
        ("2027-01-16", 840, "not_found"),
        ("2026-01-14", 0, "not_found"),
        ("2026-01-15", 0, "done"),
        ("2027-02-30", 0, "bad_request"),
        ("", 0, "bad_request"),
        ("2027-01-15", 841, "bad_request"),
        ("2027-01-15", i32::MIN, "bad_request"),
    ] {
        let request = json!({"type": "daily_puzzle", "date": date, "utc_offset": utc_offset});
        assert_eq!(rig.answer(player, request), answer, "{date} {utc_offset}");
    }
}
