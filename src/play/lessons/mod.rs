//! The lessons and the guide, whose words and positions are the files in `course/`.
//!
//! No attempt is kept in memory: a request brings all of its steps, and they are played again from the start.
//!
//! | Step | Files |
//! | --- | --- |
//! | A board that needs no kings, and why a move is not allowed on it | `diagram`, `illegal` |
//! | What the kinds of exercise share | `fields`, `attempt` |
//! | The kinds | `taps`, `stars`, `goal` and `play` |
//! | The files | `course`, `guide` |

mod attempt;
mod course;
mod diagram;
mod fields;
mod goal;
mod guide;
mod illegal;
pub mod messages;
mod play;
mod sql;
mod stars;
mod taps;
#[cfg(test)]
mod tests;

use self::attempt::{Attempt, Feedback, Status, Step};
use self::course::{COURSE, Exercise, Lesson};
use self::messages::{ExerciseView, LessonView, Message, Request, Steps};
use super::hub::{Asker, Context, Outcome, Reply, to_json};
use super::model::{ArrowView, Code, PlayerId, Refusal};
use super::players;
use super::store::{self, Database};

/// Far more than any exercise needs, and few enough to fit in a message.
const MAX_STEPS: usize = 100;

pub fn serve(cx: &mut Context, asker: Asker, request: Request) -> Outcome<Reply> {
    match request {
        Request::Lessons => {
            cx.close_screen(asker.client);
            return Ok(Reply::Lookup(Box::new(move |database| {
                Ok(to_json(&progress(database, asker.player)?))
            })));
        }
        Request::Guide => {
            cx.close_screen(asker.client);
            cx.outbox.send(asker.client, &Message::Guide { chapters: &COURSE.guide });
        }
        Request::Exercise(steps) => {
            let (lesson, exercise) = find(&steps)?;
            let (attempt, feedback) = replay(exercise, &steps.steps)?;
            if feedback.status == Status::Solved {
                players::count_newcomer(cx, asker)?;
                let (player, date) = (players::enrol(cx, asker)?, cx.date());
                sql::mark_solved(&mut cx.store, player, &lesson.id, &exercise.id, date)?;
            }
            cx.outbox
                .send(asker.client, &Message::Exercise(ExerciseView::new(exercise, &*attempt, feedback)));
        }
        Request::ExerciseHint(steps) => {
            let (attempt, feedback) = replay(find(&steps)?.1, &steps.steps)?;
            // A hint takes a small search, which is kept off the hub.
            return Ok(Reply::Lookup(Box::new(move |_| {
                let step = if feedback.status.is_final() { None } else { attempt.hint() };
                let arrow = step.map(|step| ArrowView::hint(step.from, step.to));
                Ok(to_json(&Message::ExerciseHint { step: step.map(|step| step.to_string()), arrow }))
            })));
        }
    }
    Ok(Reply::Done)
}

fn progress(database: &Database, player: Option<PlayerId>) -> store::Result<Message> {
    let solved = sql::solved(database, player)?;
    Ok(Message::Lessons {
        lessons: COURSE.lessons.iter().map(|lesson| LessonView::new(lesson, &solved)).collect(),
        pip_game: sql::unfinished_game_with_pip(database, player)?,
        pip_wins: sql::wins_against_pip(database, player)?,
    })
}

fn find(steps: &Steps) -> Result<(&'static Lesson, &'static Exercise), Refusal> {
    let lesson = COURSE.lessons.iter().find(|lesson| lesson.id == steps.lesson);
    let lesson = lesson.ok_or_else(|| Code::NotFound.because("There is no such lesson."))?;
    let exercise = lesson.exercises.iter().find(|exercise| exercise.id == steps.exercise);
    Ok((lesson, exercise.ok_or_else(|| Code::NotFound.because("That lesson has no such exercise."))?))
}

/// The attempt after some steps, and what there is to say of the last.
fn replay(exercise: &'static Exercise, steps: &[String]) -> Result<(Box<dyn Attempt>, Feedback), Refusal> {
    if steps.len() > MAX_STEPS {
        return Err(Code::TooLarge.because(format!("An attempt has at most {MAX_STEPS} steps. Start again.")));
    }
    let (mut attempt, mut feedback) = (exercise.begin(), Feedback::open());
    for text in steps {
        if feedback.status.is_final() {
            return Err(Code::NotAllowed.because("That attempt is over. Start again."));
        }
        feedback = attempt.take(text.parse::<Step>()?);
    }
    Ok((attempt, feedback))
}
