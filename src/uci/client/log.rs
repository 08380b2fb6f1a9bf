//! A record of every line that passes between us and the engines.

use std::io::Write;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use crate::notation::text::printable;

/// Where the lines go. Clones share one destination.
#[derive(Clone)]
pub struct Log {
    destination: Arc<Mutex<dyn Write + Send>>,
    opened: Instant,
    label: String,
}

impl Log {
    /// Logs to `destination`, with times counted from now.
    pub fn new(destination: impl Write + Send + 'static) -> Self {
        Self { destination: Arc::new(Mutex::new(destination)), opened: Instant::now(), label: String::new() }
    }

    /// The same log, for the engine called `label`.
    pub fn labelled(&self, label: String) -> Self {
        Self { label, ..self.clone() }
    }

    /// Notes a line: `>` to the engine, `<` from it.
    pub(super) fn record(&self, direction: char, line: &str) {
        let millis = self.opened.elapsed().as_millis();
        let entry = printable(&format!("{millis} {direction}{}: {line}", self.label)) + "\n";
        // A log that cannot be written is no reason to spoil a game.
        let _ = self.destination.lock().unwrap_or_else(PoisonError::into_inner).write_all(entry.as_bytes());
    }
}
