//! `tabiya` with no subcommand: UCI, from standard input or from the arguments.

use std::ffi::OsString;
use std::io::{self, BufReader, IsTerminal, Write};
use std::process::ExitCode;

use crate::uci::server::{serve, starts_command};
use crate::uci::wire::{Line, LineReader};

pub fn run() -> anyhow::Result<ExitCode> {
    if io::stdin().is_terminal() && io::stderr().is_terminal() {
        let _ = writeln!(
            io::stderr(),
            "Tabiya {} is waiting for UCI commands. Type 'help' for a list.",
            *super::VERSION
        );
    }
    serve(LineReader::new(BufReader::new(io::stdin())), io::stdout())?;
    Ok(ExitCode::SUCCESS)
}

/// Runs the arguments as a script, as in `tabiya "genfens 8 seed 1 book None" quit`.
pub fn run_script(words: &[OsString]) -> anyhow::Result<ExitCode> {
    let mut lines: Vec<String> = Vec::new();
    for word in words.iter().map(|word| word.to_string_lossy()) {
        match lines.last_mut() {
            // So that `tabiya go depth 5` and `tabiya go perft 5` work without quotes.
            Some(line) if !starts_command(&word) || line == "go" && word == "perft" => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.into_owned()),
        }
    }
    // Here `quit` marks the end of the script, and must not cut short what comes before it.
    serve(lines.into_iter().take_while(|line| line.trim() != "quit").map(Line::Text), io::stdout())?;
    Ok(ExitCode::SUCCESS)
}
