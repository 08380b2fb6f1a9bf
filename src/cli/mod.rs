//! The command line: one file a subcommand.

#[cfg(feature = "play")]
mod play;
mod referee;
mod review;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(name = "tabiya", about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Referee(Box<referee::Args>),
    Review(review::Args),
    #[cfg(feature = "play")]
    Play(play::Args),
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().collect();
    run(&words).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}

fn run(words: &[OsString]) -> anyhow::Result<ExitCode> {
    // The dialect of cutechess-cli and fastchess is not one that clap can read.
    if let [_, subcommand, rest @ ..] = words
        && subcommand == "referee"
        && let Some(outcome) = referee::run_long_form(rest)
    {
        return outcome;
    }
    match Cli::parse_from(words).command {
        Command::Referee(args) => referee::run(*args),
        Command::Review(args) => review::run(args),
        #[cfg(feature = "play")]
        Command::Play(args) => play::run(args),
    }
}
