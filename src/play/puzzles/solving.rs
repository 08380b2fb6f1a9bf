//! Moves, hints and solutions, and what a grade leads to wherever the puzzle was set.

use std::collections::HashMap;

use super::attempt::{Attempt, AttemptId, Source};
use super::messages::PuzzleTry;
use super::mistakes::{self, GameError};
use super::rush::{self, FEATURE};
use super::supply::Supply;
use super::{attempts, training, view};
use crate::chess::Move;
use crate::notation::san;
use crate::play::games;
use crate::play::hub::{Asker, Context, Outcome};
use crate::play::jobs::{JobResult, Lane, Ticket};
use crate::play::model::{Code, Owner, Refusal, read_move, require};
use crate::review::Judgement;

pub struct Solving {
    pub supply: Supply,
    /// Answers to mistakes that are with the judge.
    trials: HashMap<AttemptId, (Asker, Ticket<Option<Judgement>>)>,
}

/// One of the asker's attempts, if they may look at it now.
struct Opened {
    attempt: Attempt,
    /// Whether it belongs to a run that is still going.
    is_rushed: bool,
}

impl Opened {
    fn new(cx: &mut Context, asker: Asker, id: AttemptId) -> Outcome<Self> {
        let attempt = attempts::load(&cx.store, asker.player, id)?;
        match attempt.source {
            Source::Rush { run } => {
                let is_rushed = rush::load(cx, asker, run)?.ending.is_none();
                // If the time has just run out, that has graded it.
                Ok(Self { attempt: attempts::load(&cx.store, asker.player, id)?, is_rushed })
            }
            // It is the engine's word on a position from the player's own games.
            Source::Mistake { .. } => {
                games::require_no_opponent(cx, asker).map(|()| Self { attempt, is_rushed: false })
            }
            Source::Daily { .. } | Source::Training { .. } => Ok(Self { attempt, is_rushed: false }),
        }
    }

    /// In a run there is one go at each puzzle.
    fn takes_move_at(&self, ply: usize) -> bool {
        let Attempt { grade, ending, .. } = self.attempt;
        ply == self.attempt.ply && ending.is_none() && !(self.is_rushed && grade.is_some())
    }
}

impl Solving {
    pub fn new(supply: Supply) -> Self {
        Self { supply, trials: HashMap::new() }
    }

    pub fn open(&self, cx: &mut Context, asker: Asker, id: AttemptId) -> Outcome {
        let Opened { attempt, .. } = Opened::new(cx, asker, id)?;
        answer(cx, asker, &attempt, None)
    }

    /// Gives a hint or the solution.
    pub fn help(&self, cx: &mut Context, asker: Asker, id: AttemptId, help: fn(&mut Attempt)) -> Outcome {
        let Opened { mut attempt, is_rushed } = Opened::new(cx, asker, id)?;
        require(!is_rushed, "There is no help until the run is over.")?;
        self.change(cx, &mut attempt, help)?;
        answer(cx, asker, &attempt, None)
    }

    /// A move that comes again, because its answer was lost, gets the same answer and changes nothing.
    pub fn play(&mut self, cx: &mut Context, asker: Asker, id: AttemptId, ply: usize, text: &str) -> Outcome {
        let opened = Opened::new(cx, asker, id)?;
        let (is_new, attempt) = (opened.takes_move_at(ply), opened.attempt);
        if ply > attempt.ply {
            return Err(Code::BadMove.because("The puzzle has not come so far.").into());
        }
        let mv = read_move(&attempt.task.line.positions()[ply], text)?;
        if !is_new {
            let is_right = ply < attempt.ply && attempt.task.line.moves()[ply] == mv;
            return answer(cx, asker, &attempt, Some(PuzzleTry { is_right, why: None }));
        }
        let is_right = attempt.accepts(mv);
        match attempt.source {
            Source::Mistake { game, ply } if !is_right => {
                let error = GameError::load(&cx.store, game, ply)?;
                let error = error.ok_or_else(|| Code::NotFound.because("That game is gone."))?;
                self.put_on_trial(cx, asker, attempt, &error, mv)
            }
            _ => self.conclude(cx, asker, attempt, mv, PuzzleTry { is_right, why: None }),
        }
    }

    /// In a game there may be several good moves, so the judge hears any that the review has not judged.
    fn put_on_trial(
        &mut self,
        cx: &mut Context,
        asker: Asker,
        attempt: Attempt,
        error: &GameError,
        mv: Move,
    ) -> Outcome {
        if mv == error.judgement.played {
            return self.conclude(cx, asker, attempt, mv, ruling(&error.judgement));
        }
        let (game, owner) = (error.game_before(), Owner { feature: FEATURE, id: attempt.id });
        let ticket = cx.jobs.submit(Lane::Judging, owner, move |worker, send| send(worker.judge(&game, mv)));
        self.trials.insert(attempt.id, (asker, ticket.ok_or_else(Refusal::busy)?));
        Ok(())
    }

    pub fn take_judgement(&mut self, cx: &mut Context, mut result: JobResult) -> Outcome {
        let id = result.owner.id;
        let claim = |(asker, ticket): &(Asker, Ticket<_>)| Some((*asker, ticket.claim(&mut result)?));
        let Some((asker, judgement)) = self.trials.get(&id).and_then(claim) else { return Ok(()) };
        self.trials.remove(&id);
        let Some(judgement): Option<Judgement> = judgement else { return Ok(()) };
        let Opened { attempt, .. } = Opened::new(cx, asker, id)?;
        if attempt.ending.is_some() {
            return answer(cx, asker, &attempt, None);
        }
        self.conclude(cx, asker, attempt, judgement.played, ruling(&judgement))
    }

    fn conclude(
        &self,
        cx: &mut Context,
        asker: Asker,
        mut attempt: Attempt,
        mv: Move,
        tried: PuzzleTry,
    ) -> Outcome {
        self.change(cx, &mut attempt, |it| if tried.is_right { it.advance(mv) } else { it.miss(mv) })?;
        answer(cx, asker, &attempt, Some(tried))
    }

    /// Every change to an attempt comes through here, so a grade is counted once.
    fn change(&self, cx: &mut Context, attempt: &mut Attempt, change: impl FnOnce(&mut Attempt)) -> Outcome {
        let (was_graded, now) = (attempt.grade.is_some(), cx.date());
        change(attempt);
        match (attempt.grade.filter(|_| !was_graded), attempt.source) {
            (None, _) | (_, Source::Daily { .. }) => {}
            (Some(grade), Source::Training { .. }) => training::rate(&mut cx.store, attempt, grade)?,
            (Some(grade), Source::Rush { run }) => rush::count(cx, &self.supply, run, grade)?,
            (_, Source::Mistake { game, ply }) => mistakes::schedule(&mut cx.store, attempt, game, ply, now)?,
        }
        // This comes last: a run that can draw no next puzzle refuses the move, and must not have stored it.
        Ok(attempts::save(&mut cx.store, attempt, now)?)
    }
}

fn ruling(judgement: &Judgement) -> PuzzleTry {
    let is_right = !judgement.is_error();
    PuzzleTry { is_right, why: refutation(judgement).filter(|_| !is_right) }
}

/// The coach's sentence, unless that names the better move: then only the opponent's reply.
fn refutation(judgement: &Judgement) -> Option<String> {
    let better = san::write(&judgement.position, judgement.best());
    let after = judgement.position.after(judgement.played);
    let reason = judgement.reason().filter(|it| it.position == after && !it.text.contains(&better));
    reason.map(|it| it.text).or_else(|| {
        let reply = judgement.line.get(1).filter(|&&reply| after.is_legal(reply))?;
        Some(format!("{} would answer {}. Try another.", after.side_to_move(), san::write(&after, *reply)))
    })
}

/// A move in a run brings the run too.
fn answer(cx: &mut Context, asker: Asker, attempt: &Attempt, tried: Option<PuzzleTry>) -> Outcome {
    let is_move = tried.is_some();
    let message = view::puzzle(cx, attempt, tried)?;
    cx.outbox.send(asker.client, &message);
    if let (true, Source::Rush { run }) = (is_move, attempt.source) {
        let run = rush::load(cx, asker, run)?;
        let message = view::rush(cx, &run)?;
        cx.outbox.send(asker.client, &message);
    }
    Ok(())
}
