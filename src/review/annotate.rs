//! Adds a review to a game's PGN, beside whatever the user wrote there.

use super::{Evaluation, GameReview, Judgement};
use crate::notation::pgn::{Line, Node, Record};
use crate::notation::san;

/// Further on, an engine's line says little.
const LINE_PLIES: usize = 8;

/// Adds marks, evaluations and better lines to the `record` that `review` was made from.
///
/// Nothing is removed or repeated: a move keeps a mark or an `[%eval]` that it already has.
pub fn annotate(record: &mut Record, review: &GameReview) {
    if record.tags.get("Annotator").is_none() {
        record.tags.set("Annotator", concat!("Tabiya ", env!("CARGO_PKG_VERSION")));
    }
    let real_moves = record.main_line.nodes.iter_mut().filter(|node| node.mv.is_some());
    for (node, judged) in real_moves.zip(&review.moves) {
        add_mark(node, judged);
        add_comment(node, judged);
        add_better_line(node, judged);
    }
}

fn add_mark(node: &mut Node, judged: &Judgement) {
    let has_mark = node.nags.iter().any(|nag| (1..=6).contains(&nag.0));
    if let Some(mark) = judged.mark.filter(|_| !has_mark) {
        node.nags.insert(0, mark.nag());
    }
}

fn add_comment(node: &mut Node, judged: &Judgement) {
    let verdict = judged.mark.filter(|mark| mark.is_error()).map(|mark| {
        let (initial, rest) = mark.name().split_at(1);
        format!("{}{rest}. {} was best.", initial.to_uppercase(), san::write(&judged.position, judged.best()))
    });
    let already_says = |text: &str| node.comments.iter().any(|comment| comment.contains(text));
    let evaluation = eval_command(judged.evaluation()).filter(|_| !already_says("[%eval"));
    let parts: Vec<String> =
        evaluation.into_iter().chain(verdict.filter(|text| !already_says(text))).collect();
    if !parts.is_empty() {
        node.comments.push(parts.join(" "));
    }
}

fn add_better_line(node: &mut Node, judged: &Judgement) {
    let mut line = Line::from_moves(&judged.best_line[..judged.best_line.len().min(LINE_PLIES)]);
    let moves = |line: &Line| line.nodes.iter().map(|node| node.mv).collect::<Vec<_>>();
    if judged.is_error() && !node.variations.iter().any(|known| moves(known).starts_with(&moves(&line))) {
        if let Some(first) = line.nodes.first_mut() {
            first.comments.extend(eval_command(judged.best_evaluation()));
        }
        node.variations.push(line);
    }
}

fn eval_command(evaluation: Evaluation) -> Option<String> {
    let is_over = matches!(evaluation, Evaluation::Won(_));
    (!is_over).then(|| format!("[%eval {}]", evaluation.to_string().trim_start_matches('+')))
}
