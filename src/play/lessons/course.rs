//! Reads the files in `course/`. docs/learn.md gives their format.

use std::sync::LazyLock;

use rust_embed::Embed;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::attempt::Attempt;
use super::guide::Chapter;
use super::play::{Play, PlayAttempt};
use super::stars::{StarAttempt, Stars};
use super::taps::{TapAttempt, Taps};

#[derive(Embed)]
#[folder = "src/play/lessons/course"]
struct Files;

pub static COURSE: LazyLock<Course> =
    LazyLock::new(|| Course { lessons: read_folder("lessons/"), guide: read_folder("guide/") });

pub struct Course {
    pub lessons: Vec<Lesson>,
    pub guide: Vec<Chapter>,
}

/// In the order of the files' names. The files are built in and the tests read them, so none can be faulty.
fn read_folder<T: DeserializeOwned>(folder: &str) -> Vec<T> {
    let mut names: Vec<_> =
        Files::iter().filter(|it| it.starts_with(folder) && it.ends_with(".toml")).collect();
    names.sort();
    let read = |name: &str| {
        let file = Files::get(name).expect("it has just been listed");
        toml::from_slice(&file.data).unwrap_or_else(|error| panic!("{name}: {error}"))
    };
    names.iter().map(|name| read(name)).collect()
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub id: String,
    pub title: String,
    pub summary: String,
    pub emblem: Vec<String>,
    #[serde(rename = "exercise")]
    pub exercises: Vec<Exercise>,
}

#[derive(Deserialize)]
pub struct Exercise {
    /// Progress is kept under it, so it never changes.
    pub id: String,
    pub task: String,
    pub say: String,
    pub praise: String,
    #[serde(flatten)]
    pub kind: Kind,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Tap(Taps),
    Stars(Stars),
    Play(Play),
}

impl Exercise {
    pub fn begin(&'static self) -> Box<dyn Attempt> {
        match &self.kind {
            Kind::Tap(rules) => Box::new(TapAttempt::new(rules)),
            Kind::Stars(rules) => Box::new(StarAttempt::new(rules)),
            Kind::Play(rules) => Box::new(PlayAttempt::new(rules)),
        }
    }
}
