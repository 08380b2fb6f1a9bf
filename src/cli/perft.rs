//! `tabiya perft`.

use std::fs::File;
use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, ensure};
use clap::value_parser;
use indicatif::ProgressBar;

use super::progress_bar;
use crate::chess::Position;
use crate::chess::perft::{MAX_DEPTH, Perft};
use crate::notation::text::TextReader;
use crate::notation::{epd, excerpt, fen, lan};

/// Count the move sequences of a given length, or check a file of known counts
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya perft 6
  tabiya perft 5 --divide --fen \"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1\"
  tabiya perft 8 --threads 4 --hash 512
  tabiya perft --suite standard.epd")]
pub struct Args {
    /// Plies to count; with --suite, the greatest depth to check
    #[arg(required_unless_present = "suite", value_parser = value_parser!(u32).range(0..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// The position [default: the standard start]
    #[arg(long)]
    fen: Option<String>,
    /// Print each first move's count too
    #[arg(long)]
    divide: bool,
    /// Check lines of the form "FEN ;D1 20 ;D2 400", and exit with 1 if a count differs
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "divide"])]
    suite: Option<PathBuf>,
    /// Threads to count with
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Size of a table that spares counting a position twice
    #[arg(long, value_name = "MB", default_value_t = 0, value_parser = value_parser!(u32).range(0..=1 << 20))]
    hash: u32,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let perft = Perft::new(args.threads.into(), args.hash as usize)?;
    let depth = args.depth.unwrap_or(MAX_DEPTH);
    if let Some(path) = &args.suite {
        let cases = read_suite(path, depth).with_context(|| format!("cannot use {}", path.display()))?;
        return check_suite(&perft, &cases);
    }
    let (position, notes) =
        fen::parse_with_notes(args.fen.as_deref().unwrap_or(fen::START)).context("bad --fen")?;
    for note in notes {
        let _ = writeln!(io::stderr(), "note: {note}");
    }
    count(&perft, &position, depth, args.divide)?;
    Ok(ExitCode::SUCCESS)
}

fn count(perft: &Perft, position: &Position, depth: u32, divide: bool) -> io::Result<()> {
    let progress = progress_bar(position.legal_moves().len() as u64);
    let chess960 = fen::needs_chess960(position);
    let mut shares = Vec::new();
    let started = Instant::now();
    let total = perft.divide(position, depth, &|| false, |mv, share| {
        shares.push((lan::write(mv, chess960), share));
        progress.inc(1);
    });
    let (total, seconds) = (total.unwrap_or_default(), started.elapsed().as_secs_f64());
    progress.finish_and_clear();

    let mut out = io::stdout().lock();
    if divide {
        shares.sort();
        shares.iter().try_for_each(|(mv, share)| writeln!(out, "{mv}: {share}"))?;
        writeln!(out)?;
    }
    writeln!(out, "Nodes searched: {total}")?;
    // On stderr, so that the output of two runs can be compared.
    let _ = writeln!(
        io::stderr(),
        "{seconds:.3} s, {:.1} million nodes a second",
        total as f64 / seconds.max(1e-9) / 1e6
    );
    Ok(())
}

/// One count that a suite expects.
struct Case {
    line: usize,
    position: Position,
    depth: u32,
    expected: u64,
}

/// Reads the whole file first, so that a bad line is named before any long count.
fn read_suite(path: &Path, max_depth: u32) -> anyhow::Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (line, text) in (1..).zip(TextReader::new(File::open(path)?).lines()) {
        let text = text?;
        if !text.trim().is_empty() && !text.trim_start().starts_with('#') {
            cases.extend(read_cases(line, &text).with_context(|| format!("line {line}"))?);
        }
    }
    cases.retain(|case| case.depth <= max_depth);
    ensure!(!cases.is_empty(), "it holds no count to check");
    Ok(cases)
}

fn read_cases(line: usize, text: &str) -> anyhow::Result<Vec<Case>> {
    let epd = epd::parse(text)?;
    let mut cases = Vec::new();
    for operation in &epd.operations {
        let Some(Ok(depth)) = operation.opcode.strip_prefix(['D', 'd']).map(str::parse) else { continue };
        ensure!(depth <= MAX_DEPTH, "D{depth} is deeper than the limit of {MAX_DEPTH}");
        let count = operation.operands.join(" ");
        let expected = count
            .parse()
            .ok()
            .with_context(|| format!("D{depth} needs a count, not '{}'", excerpt(&count)))?;
        cases.push(Case { line, position: epd.position, depth, expected });
    }
    ensure!(!cases.is_empty(), "expected a count such as ';D1 20' after the position");
    Ok(cases)
}

/// The verdict is the exit code, so a closed output does not end the check.
fn check_suite(perft: &Perft, cases: &[Case]) -> anyhow::Result<ExitCode> {
    let progress = progress_bar(cases.iter().fold(0, |sum, case| case.expected.saturating_add(sum)));
    let wrong = cases.iter().filter(|case| !check_case(perft, case, &progress)).count();
    progress.finish_and_clear();
    let _ = writeln!(io::stdout(), "{} of {} counts are right", cases.len() - wrong, cases.len());
    Ok(if wrong == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn check_case(
    perft: &Perft,
    &Case { line, ref position, depth, expected }: &Case,
    progress: &ProgressBar,
) -> bool {
    let found = perft.divide(position, depth, &|| false, |_, share| progress.inc(share)).unwrap_or_default();
    if found != expected {
        let fen = fen::write(position);
        let _ = progress.suspend(|| {
            writeln!(
                io::stdout(),
                "line {line}, depth {depth}: expected {expected}, counted {found} in {fen}"
            )
        });
    }
    found == expected
}
