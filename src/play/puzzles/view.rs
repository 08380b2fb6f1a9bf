//! What a page is shown of a puzzle and of a run. The secrets of a puzzle are kept here.

use super::attempt::{Attempt, Source};
use super::messages::{Message, PuzzleFacts, PuzzleFrame, PuzzleTry, PuzzleView, RushView, SourceView};
use super::run::Run;
use super::task::Task;
use super::{daily, mistakes, rush, scores, training};
use crate::chess::Game;
use crate::play::hub::Context;
use crate::play::model::{Moment, MoveView, PlayedMove, PositionView};
use crate::play::store::Result;

pub fn puzzle(cx: &Context, attempt: &Attempt, tried: Option<PuzzleTry>) -> Result<Message> {
    Ok(Message::Puzzle(PuzzleView { tried, ..puzzle_view(cx, attempt)? }.into()))
}

pub fn rush(cx: &Context, run: &Run) -> Result<Message> {
    let view = RushView {
        run: run.id,
        mode: run.mode,
        score: run.score,
        lives: run.lives(),
        best: scores::best_before(&cx.store, Some(run.player), run.mode, run.id)?,
        ends_at: run.ends_at.map(Moment::millis),
        ending: run.ending,
        results: rush::results(&cx.store, run.id)?,
        puzzle: rush::current(&cx.store, run.id)?.map(|attempt| puzzle_view(cx, &attempt)).transpose()?,
    };
    Ok(Message::Rush(view.into()))
}

fn puzzle_view(cx: &Context, attempt: &Attempt) -> Result<PuzzleView> {
    let (line, has_ended) = (&attempt.task.line, attempt.ending.is_some());
    let last = if has_ended { line.moves().len() } else { attempt.ply };
    let legal = if has_ended { Vec::new() } else { MoveView::all_legal(attempt.position()) };
    Ok(PuzzleView {
        attempt: attempt.id,
        source: source(cx, attempt)?,
        you: attempt.task.solver().into(),
        frames: (0..=last).map(|ply| frame(line, ply)).collect(),
        ply: attempt.ply,
        legal: legal.into_iter().map(MoveView::hiding_mate).collect(),
        hint: attempt.hint().map(|square| square.to_string()),
        first_miss: attempt.first_miss.clone(),
        grade: attempt.grade,
        ending: attempt.ending,
        facts: facts(&attempt.task).filter(|_| has_ended),
        tried: None,
    })
}

fn frame(line: &Game, ply: usize) -> PuzzleFrame {
    let r#move =
        ply.checked_sub(1).map(|index| PlayedMove::new(&line.positions()[index], line.moves()[index]));
    PuzzleFrame { position: PositionView::new(&line.positions()[ply]), r#move }
}

fn facts(task: &Task) -> Option<PuzzleFacts> {
    let themes = task.themes.iter().map(|&theme| theme.into()).collect();
    Some(PuzzleFacts { id: task.id.clone()?, rating: task.rating?, themes })
}

fn source(cx: &Context, attempt: &Attempt) -> Result<SourceView> {
    Ok(match attempt.source {
        Source::Daily { date, day_end } => SourceView::Daily {
            date: date.to_string(),
            is_today: cx.date() < day_end,
            streak: daily::streak_on(&cx.store, attempt.player, date)?,
        },
        Source::Training { theme } => SourceView::Training {
            theme: theme.map(Into::into),
            change: training::change(&cx.store, attempt)?,
            record: training::record(&cx.store, Some(attempt.player))?,
        },
        Source::Rush { run } => SourceView::Rush { run },
        Source::Mistake { game, ply } => {
            SourceView::Mistake(mistakes::origin(cx, attempt, game, ply)?.into())
        }
    })
}
