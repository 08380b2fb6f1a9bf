//! Why a match cannot start or go on.

use std::io;
use std::path::{Path, PathBuf};

/// A failure of the match as a whole. What one engine does wrong in a game is an
/// [`Ending`](super::Ending) instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum MatchError {
    #[error("{0}")]
    Settings(String),
    #[error("cannot start {engine}: {problem}")]
    Engine { engine: String, problem: String },
    #[error("cannot use the book {}: {problem}", path.display())]
    Book { path: PathBuf, problem: String },
    #[error("cannot use the saved state {}: {problem}", path.display())]
    State { path: PathBuf, problem: String },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    #[error("interrupted")]
    Interrupted,
}

impl MatchError {
    pub(super) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Write { path: path.to_owned(), cause }
    }
}
