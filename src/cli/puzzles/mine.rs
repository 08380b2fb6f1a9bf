//! `tabiya puzzles mine`.

use std::collections::{HashSet, VecDeque};
use std::io::{self, IsTerminal, StdoutLock, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;

use anyhow::{Context, bail, ensure};
use clap::builder::RangedU64ValueParser;
use clap::value_parser;
use crossbeam::channel::{Receiver, Sender, bounded, unbounded};
use indicatif::ProgressBar;

use crate::chess::Game;
use crate::cli::input::{self, Complaints};
use crate::cli::{cores, progress_bar};
use crate::notation::pgn::{PgnError, Reader, Record};
use crate::notation::text::printable;
use crate::puzzles::{Effort, Miner, Puzzle, Writer};
use crate::review::MAX_PLIES;
use crate::search::{STACK_SIZE, check_room_for_threads};

/// Each thread may be this many games ahead of the output.
const GAMES_AHEAD: usize = 4;
const THREAD_FAILED: &str = "a search ended without an answer";

/// Find puzzles in games: errors after which one move wins and no other comes close
#[derive(clap::Args)]
pub struct Args {
    /// PGN files, or - for standard input
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// About how many nodes may confirm each of the solver's moves; the result repeats exactly
    #[arg(long, value_name = "N", default_value_t = Effort::DEFAULT.nodes, value_parser = node_count())]
    nodes: u64,
    /// About how many nodes look for a tactic in each position
    #[arg(long, value_name = "N", default_value_t = Effort::DEFAULT.scan_nodes, value_parser = node_count())]
    scan_nodes: u64,
    /// Look for forcing tactics after moves that could have been played as well, which finds far more
    #[arg(long)]
    traps: bool,
    /// Games to search at a time [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

/// A shorter search sees no tactics.
fn node_count() -> RangedU64ValueParser {
    value_parser!(u64).range(100..)
}

/// A game, and where to send its puzzles.
type Job = (Game, Sender<Vec<Puzzle>>);

/// A game that is being searched.
struct Pending {
    puzzles: Receiver<Vec<Puzzle>>,
    url: String,
}

/// Prints puzzles in the order of their games, and no position twice.
struct Run {
    jobs: Sender<Job>,
    pending: VecDeque<Pending>,
    most_pending: usize,
    rows: Writer<StdoutLock<'static>>,
    positions: HashSet<u64>,
    games: u64,
    complaints: Complaints,
    progress: ProgressBar,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    input::check_list(&args.games)?;
    let threads = args.threads.map_or_else(cores, usize::from);
    let effort = Effort { scan_nodes: args.scan_nodes, nodes: args.nodes };
    check_room_for_threads(threads, effort.hash_megabytes())
        .with_context(|| format!("cannot mine with --threads {threads}"))?;
    let (jobs, queue) = unbounded::<Job>();
    let mine = if args.traps { Miner::mine_traps } else { Miner::mine };
    for _ in 0..threads {
        let (queue, mut miner) = (queue.clone(), Miner::new(effort));
        let work = move || queue.iter().try_for_each(|(game, answer)| answer.send(mine(&mut miner, &game)));
        thread::Builder::new().stack_size(STACK_SIZE).spawn(work).context("cannot start a thread")?;
    }
    drop(queue);
    let mut run = Run {
        jobs,
        pending: VecDeque::new(),
        most_pending: threads * GAMES_AHEAD,
        rows: Writer::new(io::stdout().lock())?,
        positions: HashSet::new(),
        games: 0,
        complaints: Complaints::default(),
        progress: progress_in_games(&args.games),
    };
    let outcome = args.games.iter().try_for_each(|path| run.read(path));
    // Games that were read are worth finishing, whatever ended the input.
    run.print_until(0).and(outcome)?;
    run.progress.finish_and_clear();
    ensure!(run.games > 0, "the input holds no games in PGN that can be read");
    writeln!(io::stderr(), "Games: {}, puzzles: {}", run.games, run.positions.len()).ok();
    Ok(ExitCode::from(u8::from(run.complaints.count() > 0)))
}

/// A reader takes in many games at once, so bytes would be a poor measure of progress. Pipes cannot be counted.
fn progress_in_games(files: &[PathBuf]) -> ProgressBar {
    let count = |path: &PathBuf| {
        let input = path.is_file().then(|| input::open(path, &ProgressBar::hidden()).ok())??;
        Some(Reader::new(input).take_while(|game| !matches!(game, Err(PgnError::Io(_)))).count() as u64)
    };
    let total = io::stderr().is_terminal().then(|| files.iter().map(count).sum::<Option<u64>>());
    total.flatten().map_or_else(ProgressBar::new_spinner, progress_bar)
}

impl Run {
    fn read(&mut self, path: &Path) -> anyhow::Result<()> {
        let name = input::name(path);
        let mut games = Reader::new(input::open(path, &ProgressBar::hidden())?);
        while let Some(game) = games.next() {
            match game {
                Ok(record) if record.main_line.nodes.len() <= MAX_PLIES => self.start(&record)?,
                Ok(_) => self.leave_out(format!(
                    "{name}: game {} has more than {MAX_PLIES} half-moves",
                    games.game_number()
                )),
                Err(PgnError::Io(error)) => bail!("cannot read {name}: {error}"),
                Err(error) => self.leave_out(format!("{name}: {error}")),
            }
        }
        Ok(())
    }

    fn start(&mut self, record: &Record) -> anyhow::Result<()> {
        let (answer, puzzles) = bounded(1);
        self.jobs.send((record.game(), answer)).context(THREAD_FAILED)?;
        let mut addresses = ["Link", "Site"].into_iter().filter_map(|tag| record.tags.get(tag));
        let url = addresses.find(|address| address.starts_with("http")).unwrap_or_default();
        self.pending.push_back(Pending { puzzles, url: printable(url) });
        self.print_until(self.most_pending)
    }

    /// Waits for the oldest games until only so many are pending.
    fn print_until(&mut self, pending: usize) -> anyhow::Result<()> {
        for Pending { puzzles, url } in self.pending.drain(..self.pending.len().saturating_sub(pending)) {
            for puzzle in puzzles.recv().context(THREAD_FAILED)? {
                if self.positions.insert(puzzle.position().hash()) {
                    self.rows.write(&puzzle, &url)?;
                }
            }
            self.progress.suspend(|| self.rows.flush())?;
            self.progress.inc(1);
            self.games += 1;
        }
        Ok(())
    }

    fn leave_out(&mut self, why: String) {
        self.progress.suspend(|| self.complaints.add(why));
        self.progress.inc(1);
    }
}
