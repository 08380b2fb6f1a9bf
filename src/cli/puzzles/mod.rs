//! `tabiya puzzles`.

#[cfg(feature = "play")]
mod import;
mod mine;
mod rate;

use std::io;
use std::process::ExitCode;

use crate::puzzles::{Writer, shipped};

const EXAMPLES: &str = "\
Examples:
  tabiya puzzles mine games.pgn > puzzles.csv
  tabiya puzzles rate puzzles.csv
  tabiya puzzles export
  tabiya puzzles import lichess_db_puzzle.csv.zst

Exit code: 0 if all was read, 1 if bad games or rows were named, 2 on any other failure.";

/// Find, rate, print and import puzzles, in Lichess's CSV format
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Mine(mine::Args),
    Rate(rate::Args),
    /// Print the puzzles that come with the program
    Export,
    #[cfg(feature = "play")]
    Import(import::Args),
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    match args.command {
        Command::Mine(args) => mine::run(&args),
        Command::Rate(args) => rate::run(&args),
        Command::Export => export(),
        #[cfg(feature = "play")]
        Command::Import(args) => import::run(args),
    }
}

fn export() -> anyhow::Result<ExitCode> {
    let mut rows = Writer::new(io::stdout().lock())?;
    shipped::all().iter().try_for_each(|entry| rows.write(&entry.puzzle(), ""))?;
    rows.flush()?;
    Ok(ExitCode::SUCCESS)
}
