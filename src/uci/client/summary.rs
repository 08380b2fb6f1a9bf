//! Boils a search's `info` lines down to the one that backs its move.

use crate::uci::wire::{Bound, Info, Reply};

/// How many lines may wait unread.
const BACKLOG: usize = 64;

/// Finds the last exact score of the first line. Reading from the end, it seldom has to parse more
/// than one `info` of a search.
pub(super) struct Summary {
    detailed: bool,
    unread: Vec<String>,
    best: Option<Box<Info>>,
}

impl Summary {
    /// Unless it is `detailed`, it reads only the score and the depth.
    pub fn new(detailed: bool) -> Self {
        Self { detailed, unread: Vec::new(), best: None }
    }

    pub fn note(&mut self, line: String) {
        if line.contains("score") {
            self.unread.push(line);
            if self.unread.len() == BACKLOG {
                self.read_backlog();
            }
        }
    }

    /// Ends the search, so that no score is carried into the next.
    pub fn finish(&mut self) -> Option<Box<Info>> {
        self.read_backlog();
        self.best.take()
    }

    fn read_backlog(&mut self) {
        let mut lines =
            self.unread.drain(..).rev().map(|line| if self.detailed { line } else { essentials(&line) });
        let latest = lines.find_map(|line| match Reply::parse(&line)? {
            Reply::Info(info) if is_verdict(&info) => Some(info),
            _ => None,
        });
        self.best = latest.or(self.best.take());
    }
}

/// The line without the counters, whose parsing is a large part of what a move costs us.
fn essentials(line: &str) -> String {
    let mut kept = String::with_capacity(line.len());
    let mut is_value = false;
    for word in line.split_ascii_whitespace().take_while(|&word| word != "string") {
        let has_value = matches!(word, "depth" | "multipv" | "cp" | "mate");
        if has_value || is_value || matches!(word, "info" | "score" | "lowerbound" | "upperbound") {
            kept.extend([word, " "]);
        }
        is_value = has_value;
    }
    kept
}

fn is_verdict(info: &Info) -> bool {
    info.score.is_some() && info.bound == Bound::Exact && info.multipv.is_none_or(|rank| rank <= 1)
}
