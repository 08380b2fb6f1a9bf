//! Whole lines to the GUI, from any thread.

use std::fmt::Display;
use std::io::Write;
use std::sync::{Mutex, PoisonError};

use crossbeam::channel::Sender;

use crate::uci::wire::Reply;

/// Enough for any message with a path in it, and no echo of a megabyte of junk.
const MAX_MESSAGE_CHARS: usize = 500;

pub struct Output {
    sink: Mutex<Box<dyn Write + Send>>,
    on_closed: Sender<()>,
}

impl Output {
    /// `on_closed` hears when nobody is listening any more.
    pub fn new(sink: impl Write + Send + 'static, on_closed: Sender<()>) -> Self {
        Self { sink: Mutex::new(Box::new(sink)), on_closed }
    }

    /// Writes the text and a line end in one piece.
    pub fn line(&self, text: impl Display) {
        let line = format!("{text}\n");
        let mut sink = self.sink.lock().unwrap_or_else(PoisonError::into_inner);
        if sink.write_all(line.as_bytes()).and_then(|()| sink.flush()).is_err() {
            let _ = self.on_closed.send(());
        }
    }

    /// Writes an `info string`.
    pub fn message(&self, text: impl Display) {
        let mut text = text.to_string();
        if let Some((end, _)) = text.char_indices().nth(MAX_MESSAGE_CHARS) {
            text.replace_range(end.., "...");
        }
        self.line(Reply::message(text));
    }
}
