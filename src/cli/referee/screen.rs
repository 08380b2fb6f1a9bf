//! Printing that cannot fail. A match of hours must not end because its reader has gone.

use std::io::{Write, stderr, stdout};

use crate::notation::text::printable;

/// Prints to stdout, ending the line.
pub fn say(text: &str) {
    let _ = writeln!(stdout().lock(), "{text}");
}

/// Prints one line to stderr.
pub fn remark(text: &str) {
    let _ = writeln!(stderr().lock(), "{}", printable(text));
}
