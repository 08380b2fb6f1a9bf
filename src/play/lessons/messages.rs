//! What is asked and said about the lessons and the guide.

use serde::{Deserialize, Serialize};

use super::attempt::{Attempt, Feedback, Scene, Status};
use super::course::{Exercise, Lesson};
use super::guide::Chapter;
use crate::play::model::{ArrowView, GameId};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    Lessons,
    Guide,
    Exercise(Steps),
    ExerciseHint(Steps),
}

/// An attempt at an exercise, from its start.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "LessonSteps")]
pub struct Steps {
    pub lesson: String,
    pub exercise: String,
    /// Each is a square that was tapped, or a move in UCI, legal or not.
    pub steps: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    Lessons { lessons: Vec<LessonView>, pip_game: Option<GameId>, pip_wins: u32 },
    Guide { chapters: &'static [Chapter] },
    Exercise(ExerciseView),
    ExerciseHint { step: Option<String>, arrow: Option<ArrowView> },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "Lesson")]
pub struct LessonView {
    id: &'static str,
    title: &'static str,
    summary: &'static str,
    /// The pieces of its picture, such as "white rook".
    emblem: &'static [String],
    exercises: Vec<Progress>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "LessonProgress")]
struct Progress {
    id: &'static str,
    solved: bool,
}

impl LessonView {
    pub fn new(lesson: &'static Lesson, solved: &[(String, String)]) -> Self {
        let progress = |Exercise { id, .. }: &'static Exercise| Progress {
            id,
            solved: solved.iter().any(|(of, exercise)| *of == lesson.id && exercise == id),
        };
        let Lesson { id, title, summary, emblem, exercises } = lesson;
        Self { id, title, summary, emblem, exercises: exercises.iter().map(progress).collect() }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "LessonExercise")]
pub struct ExerciseView {
    task: &'static str,
    status: Status,
    /// What Pip says.
    text: String,
    arrows: Vec<ArrowView>,
    #[serde(flatten)]
    scene: Scene,
}

impl ExerciseView {
    pub fn new(exercise: &'static Exercise, attempt: &dyn Attempt, feedback: Feedback) -> Self {
        let Feedback { status, text, arrows } = feedback;
        let usual = if status == Status::Solved { &exercise.praise } else { &exercise.say };
        let (text, mut scene) = (text.unwrap_or_else(|| usual.clone()), attempt.scene());
        if status.is_final() {
            scene.legal.clear();
        }
        Self { task: &exercise.task, status, text, arrows, scene }
    }
}
