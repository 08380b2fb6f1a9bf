//! `tabiya bench`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Context;

use super::progress_bar;
use crate::engine::Engine;
use crate::search::Control;
use crate::search::bench::POSITIONS;

/// Search a fixed set of positions: the node count identifies the build, on any processor
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya bench
  tabiya bench 8")]
pub struct Args {
    /// Plies to search in each position [default: enough for a few seconds in all]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=64))]
    depth: Option<u32>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let progress = progress_bar(POSITIONS.len() as u64);
    let totals = Engine::new().bench(args.depth, &Control::new(), || progress.inc(1));
    progress.finish_and_clear();
    writeln!(io::stdout(), "{}", totals.context("the bench was stopped")?)?;
    Ok(ExitCode::SUCCESS)
}
