//! Boils a search's `info` lines down to the one that backs its move.

use crate::uci::wire::{Bound, Info, Reply};

/// How many lines may wait unread.
const BACKLOG: usize = 64;

/// Finds the last exact score of the first line. Reading from the end, it seldom has to parse more
/// than one `info` of a search.
#[derive(Default)]
pub(super) struct Summary {
    unread: Vec<String>,
    best: Option<Box<Info>>,
}

impl Summary {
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
        let latest = self.unread.drain(..).rev().find_map(|line| match Reply::parse(&line)? {
            Reply::Info(info) if is_verdict(&info) => Some(info),
            _ => None,
        });
        self.best = latest.or(self.best.take());
    }
}

fn is_verdict(info: &Info) -> bool {
    info.score.is_some() && info.bound == Bound::Exact && info.multipv.is_none_or(|rank| rank <= 1)
}
