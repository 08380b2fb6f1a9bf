//! Printing that cannot fail. A match of hours must not end because its reader has gone.

use std::io::{Write, stderr, stdout};

use crate::notation::text::printable;

/// Prints to stdout, ending the line.
pub fn say(text: &str) {
    let _ = writeln!(stdout().lock(), "{text}");
}

/// Sends text and control sequences to stdout at once.
pub fn paint(text: &str) {
    let mut out = stdout().lock();
    let _ = out.write_all(text.as_bytes()).and_then(|()| out.flush());
}

/// Prints one line to stderr.
pub fn remark(text: &str) {
    let _ = writeln!(stderr().lock(), "{}", printable(text));
}
