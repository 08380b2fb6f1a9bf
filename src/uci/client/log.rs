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
    conversation: bool,
}

impl Log {
    /// Logs to `destination`, with times counted from now.
    pub fn new(destination: impl Write + Send + 'static) -> Self {
        Self {
            destination: Arc::new(Mutex::new(destination)),
            opened: Instant::now(),
            label: String::new(),
            conversation: true,
        }
    }

    /// The same log, for the engine called `label`.
    pub fn labelled(&self, label: String) -> Self {
        Self { label, ..self.clone() }
    }

    /// The same log, without the lines to and from the engines.
    pub fn notes_only(self) -> Self {
        Self { conversation: false, ..self }
    }

    /// Adds a remark of our own, marked `!`.
    pub fn note(&self, text: &str) {
        self.write('!', text);
    }

    /// Adds a line of the conversation: `>` to the engine, `<` from it.
    pub(super) fn record(&self, direction: char, line: &str) {
        if self.conversation {
            self.write(direction, line);
        }
    }

    fn write(&self, direction: char, line: &str) {
        let millis = self.opened.elapsed().as_millis();
        let entry = printable(&format!("{millis} {direction}{}: {line}", self.label)) + "\n";
        // A log that cannot be written is no reason to spoil a game.
        let _ = self.destination.lock().unwrap_or_else(PoisonError::into_inner).write_all(entry.as_bytes());
    }
}
