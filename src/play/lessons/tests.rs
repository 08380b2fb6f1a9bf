//! Holds the course's files to the rules. tests/play/learn.rs goes through the sockets.

use std::collections::HashSet;

use super::attempt::{Feedback, Status, Step};
use super::course::{COURSE, Exercise, Kind};
use super::diagram::Diagram;
use super::messages::Steps;
use super::{find, replay};
use crate::chess::{Color, Position, Square};
use crate::play::leagues::{BADGE_GAMES, Tier};
use crate::play::ratings::Rating;

fn exercises() -> impl Iterator<Item = (String, &'static Exercise)> {
    COURSE
        .lessons
        .iter()
        .flat_map(|of| of.exercises.iter().map(move |it| (format!("{}/{}", of.id, it.id), it)))
}

fn answer_to(name: &str, steps: &str) -> Feedback {
    let (lesson, exercise) = name.split_once('/').unwrap();
    let steps = steps.split(' ').map(String::from).collect();
    let request = Steps { lesson: lesson.into(), exercise: exercise.into(), steps };
    replay(find(&request).unwrap().1, &request.steps).unwrap().1
}

#[test]
fn there_are_13_lessons_of_several_exercises_with_words_that_fit_a_phone() {
    assert_eq!(COURSE.lessons.len(), 13);
    assert!(COURSE.lessons.iter().all(|lesson| lesson.exercises.len() >= 5));
    let mut names = HashSet::new();
    for (name, exercise) in exercises() {
        assert!(exercise.task.len() <= 36, "{name}");
        assert!(exercise.say.len().max(exercise.praise.len()) <= 150, "{name}");
        assert!(names.insert(name));
    }
}

#[test]
fn every_exercise_is_solved_in_just_the_moves_that_it_allows() {
    for (name, exercise) in exercises() {
        let (mut attempt, mut status, mut steps) = (exercise.begin(), Status::Open, 0);
        while status == Status::Open {
            let step = attempt.hint().unwrap_or_else(|| panic!("{name} has no solution"));
            (status, steps) = (attempt.take(step).status, steps + 1);
        }
        assert_eq!(status, Status::Solved, "{name}");
        let within = match &exercise.kind {
            Kind::Tap(_) => None,
            Kind::Stars(rules) => rules.within,
            Kind::Play(rules) => {
                assert_eq!(rules.from.position().side_to_move(), Color::White, "{name}");
                rules.within.or(Some(1))
            }
        };
        assert_eq!(within.unwrap_or(steps), steps, "{name}");
    }
}

#[test]
fn every_first_step_is_a_slip_just_when_it_is_illegal_and_every_fault_is_explained() {
    for (name, exercise) in exercises() {
        let scene = exercise.begin().scene();
        let steps = Square::ALL.into_iter().flat_map(|from| Square::ALL.map(|to| Step::new(from, to)));
        for step in steps.filter(|step| scene.taps == (step.from == step.to)) {
            let Feedback { status, text, .. } = exercise.begin().take(step);
            let is_legal = scene.legal.iter().any(|legal| legal.starts_with(&step.to_string()));
            assert!(scene.taps || is_legal == (status != Status::Slip), "{name}: {step}");
            let is_explained = text.is_some_and(|text| (20..=150).contains(&text.len()));
            assert!(is_explained || matches!(status, Status::Open | Status::Solved), "{name}: {step}");
        }
    }
}

#[test]
fn any_right_answer_is_taken() {
    for (name, answers) in [
        ("board/file", &["e1", "e8"][..]),
        ("board/rooks", &["a1 h1", "h1 d4 h1 a1"]),
        ("rook/two-ways", &["a1a5 a5g5", "a1g1 g1g5"]),
        ("rook/first", &["d2d7", "d2h2 h2h7 h7d7"]),
        ("captures/rescue", &["d4d5", "d4a4", "d4d1"]),
        ("check/give", &["a1a8", "a1e1"]),
        ("check/flee", &["e1d1", "e1f1"]),
        ("checkmate/queen", &["h4e7", "h4h8"]),
        ("castling/short", &["e1g1", "e1h1"]),
        ("castling/clear", &["g1f3 f1c4 e1g1", "f1e2 g1h3 e1g1"]),
        ("special-pawn-moves/promote", &["e7e8q", "e7e8n", "e7e8"]),
        ("draws/perpetual", &["e2e8 e8h5 h5e8 e8h5 h5e8"]),
    ] {
        for steps in answers {
            assert_eq!(answer_to(name, steps).status, Status::Solved, "{name}: {steps}");
        }
    }
}

#[test]
fn a_wrong_answer_is_told_what_was_wrong() {
    use Status::{Failed, Slip};
    for (name, steps, status, words) in [
        ("board/square", "f3", Slip, "That is f3: file f, rank 3."),
        ("rook/first", "d2e3", Slip, "only in straight lines"),
        ("rook/blocked", "b2b7", Slip, "The pawn on b5 is in the way"),
        ("rook/blocked", "b2b5", Slip, "Your own pawn stands there"),
        ("rook/blocked", "e2e3", Slip, "Only the rook moves"),
        ("rook/two-ways", "a1a2 a2a3", Failed, "Your 2 moves are used up"),
        ("rook/first", "d7", Slip, "Tap the rook first"),
        ("rook/tour", "g3g7 g7g8", Failed, "too few moves are left"),
        ("queen/guarded", "g1c5", Failed, "The pawn on d6 guards"),
        ("king/danger", "e2e3 e3d4", Slip, "The bishop on e5 would attack your king there"),
        ("pawn/first", "e3e5", Slip, "Only from its starting square"),
        ("pawn/capture", "e4e5", Slip, "cannot capture straight ahead"),
        ("pawn/capture", "e4f5", Slip, "nothing to take there"),
        ("pawn/path", "b2b4", Failed, "no pawn can reach c4"),
        ("captures/bigger", "d4b6", Failed, "a pawn, worth 1. Another capture"),
        ("captures/guarded", "d1d6", Failed, "the pawn on e7 takes your queen, worth 9"),
        ("captures/trade", "c4b5", Failed, "a pawn, worth 1. Another capture"),
        ("check/safely", "d5f6", Failed, "the pawn on g7 takes your knight"),
        ("check/block", "h2h3", Slip, "would still attack your king"),
        ("check/pin", "e3d5", Slip, "Your knight is pinned"),
        ("checkmate/rooks", "a7a8", Failed, "The king can step to"),
        ("checkmate/smothered", "e5g6", Failed, "The pawn on h7 can take your knight"),
        ("checkmate/ladder", "b1e1", Failed, "then you have no mate"),
        ("castling/short", "h1f1", Failed, "Start with the king"),
        ("castling/clear", "e1g1", Slip, "The bishop on f1 is in the way"),
        ("castling/attacked", "e1g1", Slip, "through check"),
        ("castling/moved", "e1c1", Slip, "has moved before"),
        ("castling/in-check", "e1g1", Slip, "out of check"),
        ("special-pawn-moves/knight", "f7f8q", Failed, "That is not check"),
        ("special-pawn-moves/at-once", "c5b6", Slip, "too late"),
        ("draws/avoid", "g1g6", Failed, "Stalemate!"),
        ("draws/fifty", "e2e3", Failed, "back to zero"),
    ] {
        let feedback = answer_to(name, steps);
        let text = feedback.text.unwrap_or_default();
        assert!(feedback.status == status && text.contains(words), "{name}: {:?}, {text}", feedback.status);
    }
}

#[test]
fn black_takes_back_after_a_right_capture_if_it_can() {
    for (name, step, frames) in [("trade", "c4e6", 2), ("guarded", "d1h5", 1)] {
        let request = Steps { lesson: "captures".into(), exercise: name.into(), steps: vec![step.into()] };
        let (attempt, feedback) = replay(find(&request).unwrap().1, &request.steps).unwrap();
        assert_eq!((feedback.status, attempt.scene().frames.len()), (Status::Solved, frames), "{name}");
    }
}

#[test]
fn the_guide_gives_the_figures_of_the_arena() {
    let guide = serde_json::to_string(&COURSE.guide).unwrap();
    let provisional = (0..).take_while(|&draws| Rating { draws, ..Rating::default() }.is_provisional());
    let tiers = Tier::ALL.map(|tier| format!(r#"["{tier:?}","From {} LP"]"#, tier.least_points()));
    let rules = [
        format!("starts at {}.", Rating::default().elo),
        format!("its first {} games", provisional.count()),
        format!("Play {BADGE_GAMES} rated games"),
    ];
    for words in tiers.iter().chain(&rules) {
        assert!(guide.contains(words), "{words}");
    }
}

#[test]
fn a_diagram_moves_its_pieces_as_a_game_does() {
    for fen in
        ["4k3/2p5/1n1p4/2P3b1/1Q3N2/r2p2B1/P2PP2R/7K w", "7k/p2pp2r/R2P2b1/1q3n2/2p3B1/1N1P4/2P5/4K3 b"]
    {
        let position: Position = fen.parse().unwrap();
        for from in position.by_color(position.side_to_move()) {
            let legal = position.legal_moves().into_iter().filter(|mv| mv.from() == from).map(|mv| mv.to());
            assert_eq!(Diagram::from(&position).reach(from), legal.collect(), "{fen}: {from}");
        }
    }
}
