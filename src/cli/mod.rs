//! The command line: one file a subcommand.

mod analyse;
mod bench;
mod completions;
mod each_game;
mod input;
mod interrupt;
mod motifs;
mod openings;
mod perft;
#[cfg(feature = "play")]
mod play;
mod puzzles;
mod rate;
mod referee;
mod review;
mod search_args;
mod suite;
mod uci;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;
use std::thread::JoinHandle;

use clap::{CommandFactory, Parser, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};
use once_cell::sync::Lazy;

use crate::cpu::Isa;
use crate::search::STACK_SIZE;
use crate::uci::server::starts_command;

static VERSION: Lazy<String> =
    Lazy::new(|| format!("{} ({})", env!("CARGO_PKG_VERSION"), Isa::active().name()));

const EXAMPLES: &str = "\
Examples:
  tabiya                  speak UCI, as a GUI expects
  tabiya d \"go depth 12\"  run UCI commands and exit
  tabiya perft 6          count the games of six plies
  tabiya help referee     explain a command, with examples

Exit codes: 0 success, 1 a check failed, 2 bad use or an error.";

#[derive(Parser)]
#[command(name = "tabiya", about, version = VERSION.as_str(), after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Speak UCI on standard input and output (the default)
    Uci,
    #[cfg(feature = "play")]
    Play(play::Args),
    Analyse(analyse::Args),
    Review(review::Args),
    Openings(openings::Args),
    Motifs(motifs::Args),
    Puzzles(puzzles::Args),
    Referee(Box<referee::Args>),
    Rate(rate::Args),
    Suite(suite::Args),
    Perft(perft::Args),
    Bench(bench::Args),
    Completions(completions::Args),
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().collect();
    // On Windows the main thread's stack is too small for a search.
    let thread =
        std::thread::Builder::new().name("command".into()).stack_size(STACK_SIZE).spawn(move || run(&words));
    let finish =
        |thread: JoinHandle<_>| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    thread.map_err(anyhow::Error::from).and_then(finish).unwrap_or_else(|error| {
        let _ = writeln!(io::stderr(), "error: {error:#}");
        ExitCode::from(2)
    })
}

fn run(words: &[OsString]) -> anyhow::Result<ExitCode> {
    Isa::requested().map_err(anyhow::Error::msg)?;
    let arguments = words.get(1..).unwrap_or_default();
    if let Some(outcome) = words.first().and_then(|program| referee::run_as_peer(program.as_ref(), arguments))
    {
        return outcome;
    }
    if arguments.is_empty() {
        return uci::run();
    }
    if is_uci_script(arguments) {
        return uci::run_script(arguments);
    }
    // The dialect of cutechess-cli and fastchess is not one that clap can read.
    if let [subcommand, rest @ ..] = arguments
        && subcommand == "referee"
        && let Some(outcome) = referee::run_long_form(rest)
    {
        return outcome;
    }
    match Cli::parse_from(words).command.unwrap_or(Command::Uci) {
        Command::Uci => uci::run(),
        #[cfg(feature = "play")]
        Command::Play(args) => play::run(args),
        Command::Analyse(args) => analyse::run(args).or_else(forgive_closed_output),
        Command::Review(args) => review::run(args),
        Command::Openings(args) => openings::run(args).or_else(forgive_closed_output),
        Command::Motifs(args) => motifs::run(args).or_else(forgive_closed_output),
        Command::Puzzles(args) => puzzles::run(args).or_else(forgive_closed_output),
        Command::Referee(args) => referee::run(*args),
        Command::Rate(args) => rate::run(args).or_else(forgive_closed_output),
        Command::Suite(args) => suite::run(args).or_else(forgive_closed_output),
        Command::Perft(args) => perft::run(args).or_else(forgive_closed_output),
        Command::Bench(args) => bench::run(args).or_else(forgive_closed_output),
        Command::Completions(args) => completions::run(args, Cli::command()).or_else(forgive_closed_output),
    }
}

/// Some words name both a subcommand and a UCI command. They start a script only if another UCI
/// command follows, as in `tabiya bench quit`.
fn is_uci_script(arguments: &[OsString]) -> bool {
    let is_command = |word: &OsString| word.to_str().is_some_and(starts_command);
    match arguments {
        [first, ..] if first == "help" => false,
        [first, rest @ ..] if is_command(first) => {
            !first.to_str().is_some_and(Command::has_subcommand) || rest.first().is_some_and(is_command)
        }
        _ => false,
    }
}

/// A reader such as `head` that has seen enough is no failure.
fn forgive_closed_output(error: anyhow::Error) -> anyhow::Result<ExitCode> {
    match error.downcast_ref::<io::Error>() {
        Some(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(ExitCode::SUCCESS),
        _ => Err(error),
    }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// A bar on stderr, which draws itself only on a terminal.
fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {elapsed} gone, about {eta} left");
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
