//! Progress on standard error: a live line on a terminal, and log lines that stay.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish};

pub struct Status {
    line: ProgressBar,
}

impl Status {
    pub fn new() -> Self {
        Self { line: ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear) }
    }

    pub fn show(&self, fraction: f64, text: &str) {
        self.line.set_message(with_percentage(fraction, text));
    }

    pub fn log(&self, fraction: f64, text: &str) {
        // Hours of work should not end because nobody reads the log.
        let _ = self.line.suspend(|| writeln!(io::stderr(), "{}", with_percentage(fraction, text)));
    }
}

fn with_percentage(fraction: f64, text: &str) -> String {
    format!("{:5.1}%  {text}", 100.0 * fraction.min(1.0))
}
