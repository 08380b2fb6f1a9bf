//! Puzzles. Solutions are looked up in the shipped set, so no test knows which puzzles those are.

mod daily;
mod mistakes;
mod players;
mod rush;
mod training;

use std::collections::HashMap;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::rig::Rig;
use crate::notation::{fen, lan};
use crate::play::hub::ClientId;
use crate::puzzles::{Puzzle, shipped};

const HOUR: u64 = 3_600_000;
const DAY: u64 = 24 * HOUR;

/// By the position before the opponent's error, and that error.
static SHIPPED: LazyLock<HashMap<(String, String), Puzzle>> = LazyLock::new(|| {
    let key = |puzzle: &Puzzle| (fen::write(puzzle.line().start()), fen::write(puzzle.position()));
    shipped::all().iter().map(|entry| entry.puzzle()).map(|puzzle| (key(&puzzle), puzzle)).collect()
});

fn look_up(view: &Value) -> &'static Puzzle {
    let fen = |index: usize| view["frames"][index]["fen"].as_str().unwrap().to_owned();
    &SHIPPED[&(fen(0), fen(1))]
}

fn ply(view: &Value) -> usize {
    view["ply"].as_u64().unwrap() as usize
}

fn right_move(view: &Value) -> String {
    lan::write(look_up(view).line().moves()[ply(view)], false)
}

fn wrong_move(view: &Value) -> String {
    let line = look_up(view).line();
    let (position, right) = (&line.positions()[ply(view)], line.moves()[ply(view)]);
    let mut legal = position.legal_moves().into_iter();
    let wrong = legal.find(|&mv| mv != right && !position.after(mv).is_checkmate());
    lan::write(wrong.expect("a puzzle offers a choice"), false)
}

fn move_in(view: &Value, text: &str) -> Value {
    json!({"type": "puzzle_move", "attempt": view["attempt"], "ply": view["ply"], "move": text})
}

impl Rig {
    /// Asks, and gives the message of a type that this brings.
    #[track_caller]
    fn get(&mut self, client: ClientId, kind: &str, request: Value) -> Value {
        self.ask(client, request);
        self.last(client, kind).clone()
    }

    #[track_caller]
    fn answer_with(&mut self, client: ClientId, view: &Value, text: &str) -> Value {
        self.get(client, "puzzle", move_in(view, text))
    }

    /// Plays the solution, and sees that nothing is given away before its time.
    #[track_caller]
    fn solve(&mut self, client: ClientId, view: &Value) -> Value {
        let mut view = view.clone();
        while view["ending"].is_null() {
            assert_eq!(
                (view["frames"].as_array().unwrap().len(), &view["facts"]),
                (ply(&view) + 1, &Value::Null)
            );
            assert!(!view.to_string().contains('#'), "{view}");
            view = self.answer_with(client, &view, &right_move(&view));
            assert_eq!(view["tried"]["is_right"], true);
        }
        view
    }

    #[track_caller]
    fn miss(&mut self, client: ClientId, view: &Value) -> Value {
        let view = self.answer_with(client, view, &wrong_move(view));
        assert_eq!((&view["tried"]["is_right"], &view["ending"]), (&json!(false), &Value::Null));
        view
    }

    #[track_caller]
    fn help(&mut self, client: ClientId, view: &Value, kind: &str) -> Value {
        self.get(client, "puzzle", json!({"type": kind, "attempt": view["attempt"]}))
    }
}
