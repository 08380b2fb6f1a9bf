//! `tabiya review`.

mod output;
mod player;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::input::{self, is_dash};
use super::interrupt::on_interrupt;
use crate::notation::pgn::{PgnError, Reader, Record};
use crate::review::{self, Effort, GameReview, ReviewError, Reviewer};
use crate::search::Control;
use output::AnnotatedFile;
use player::Player;

const EXAMPLES: &str = "\
Examples:
  tabiya review games.pgn
  tabiya review games.pgn --pgn annotated.pgn --nodes 10000000
  tabiya review 2024.pgn 2025.pgn --player \"Vera Menchik\" --summary
  echo '1. f3 e5 2. g4 Qh4#' | tabiya review - --json

Exit code: 0 if every game was reviewed, 1 if bad games or files were left out, 2 on any other failure.";

/// Review games: mark and explain the errors, show better moves, and sum up a player's games
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PGN files, or - for standard input
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// End with a summary of this player's games, and what to practise
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Print only that summary
    #[arg(long, requires = "player")]
    summary: bool,
    /// Also write the games with their annotations to OUT; - prints them in place of the report
    #[arg(long, value_name = "OUT")]
    pgn: Option<PathBuf>,
    /// Print one JSON object a line for each game, in place of the report
    #[arg(long)]
    json: bool,
    /// The most nodes to search for a position; the result repeats exactly
    #[arg(long, value_name = "N", default_value_t = Effort::DEFAULT_NODES, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// The most milliseconds to think about a position, in place of a number of nodes
    #[arg(long, value_name = "MS", conflicts_with = "nodes", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// Positions to judge at a time [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

#[derive(Clone, Copy)]
enum Format {
    Report,
    Json,
    Pgn,
}

/// The review of all the files.
struct Run {
    reviewer: Reviewer,
    control: Control,
    /// What goes to standard output, until that is closed.
    format: Option<Format>,
    prints_games: bool,
    has_several_files: bool,
    annotated: Option<AnnotatedFile>,
    player: Option<Player>,
    reviewed: u64,
    /// Games of other players that nothing is asked about.
    passed_over: u64,
    left_out: u64,
    bad_files: u64,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut run = Run::new(&args)?;
    let outcome = args.games.iter().try_for_each(|path| run.review_file(path));
    // Games that are done are worth keeping, whatever ended the run.
    if let Some(file) = run.annotated.take().filter(|_| run.reviewed > 0) {
        file.finish()?;
    }
    if let Some(summary) =
        run.player.as_ref().filter(|player| player.has_games()).map(|player| player.summary(args.json))
    {
        run.print(&summary)?;
    }
    outcome?;
    let inputs = if let [only] = &args.games[..] { input::name(only) } else { "the input".to_owned() };
    match (run.reviewed + run.passed_over, run.left_out, &run.player) {
        (0, 0, _) => bail!("{inputs} holds no games in PGN"),
        (0, ..) => bail!("no game of {inputs} could be reviewed"),
        (.., Some(player)) if !player.has_games() && run.format.is_some() => Err(player.not_found()),
        (_, 0, _) => Ok(ExitCode::from(u8::from(run.bad_files > 0))),
        (others, left_out, _) => {
            writeln!(io::stderr(), "Left out {left_out} of {} games.", others + left_out).ok();
            Ok(ExitCode::from(1))
        }
    }
}

impl Run {
    fn new(args: &Args) -> anyhow::Result<Self> {
        input::check_list(&args.games)?;
        for path in &args.games {
            output::protect_input(Some(path.as_path()).filter(|path| !is_dash(path)), args.pgn.as_deref())?;
        }
        let player = args.player.as_deref().map(Player::new).transpose()?;
        let prints_pgn = args.pgn.as_deref().is_some_and(output::is_standard_output);
        let format = match (prints_pgn, args.json) {
            (true, true) => bail!("--json and --pgn - cannot share standard output; give --pgn a file"),
            (true, _) if player.is_some() => {
                bail!("--player and --pgn - cannot share standard output; give --pgn a file")
            }
            (true, false) => Format::Pgn,
            (false, true) => Format::Json,
            (false, false) => Format::Report,
        };
        let annotated = args.pgn.as_deref().filter(|_| !prints_pgn).map(AnnotatedFile::create).transpose()?;
        let control = Control::new();
        if annotated.is_some() || player.is_some() {
            let handle = control.clone();
            on_interrupt(move || handle.stop());
        }
        let effort = args
            .movetime
            .map_or(Effort::Nodes(args.nodes), |ms| Effort::Time(Duration::from_millis(ms.into())));
        let threads = args.threads.map_or_else(super::cores, usize::from);
        let reviewer = Reviewer::try_new(effort, threads)
            .with_context(|| format!("cannot review with --threads {threads}"))?;
        Ok(Self {
            reviewer,
            control,
            format: Some(format),
            prints_games: !args.summary,
            has_several_files: args.games.len() > 1,
            annotated,
            player,
            reviewed: 0,
            passed_over: 0,
            left_out: 0,
            bad_files: 0,
        })
    }

    fn review_file(&mut self, path: &Path) -> anyhow::Result<()> {
        let name = input::name(path);
        match input::open(path, &ProgressBar::hidden()) {
            Ok(input) => self.review_games(&name, Reader::new(input)),
            Err(error) => self.leave_out_file(error),
        }
    }

    fn review_games(&mut self, file: &str, mut games: Reader<impl io::Read>) -> anyhow::Result<()> {
        let mut is_empty = true;
        while self.format.is_some() || self.annotated.is_some() {
            match games.next() {
                Some(Ok(record)) => match self.take_game(file, games.game_number(), &record) {
                    Ok(None) => self.passed_over += 1,
                    Ok(Some(review)) => self.write(file, games.game_number(), &record, &review)?,
                    Err(error @ ReviewError::TooLong(_)) => {
                        self.leave_out(
                            file,
                            format!("game {}, line {}: {error}", games.game_number(), games.line_number()),
                        );
                    }
                    Err(error) => bail!("{error} in game {} of {file}", games.game_number()),
                },
                Some(Err(PgnError::Io(error))) => {
                    return self.leave_out_file(anyhow!("cannot read {file}: {error}"));
                }
                Some(Err(error)) => self.leave_out(file, error),
                None if is_empty => return self.leave_out_file(anyhow!("{file} holds no games in PGN")),
                None => break,
            }
            is_empty = false;
        }
        Ok(())
    }

    /// Reviews a game and adds it to the player's, unless there is no use for it.
    fn take_game(
        &mut self,
        file: &str,
        number: u64,
        record: &Record,
    ) -> Result<Option<GameReview>, ReviewError> {
        let color = self.player.as_mut().and_then(|player| player.find_in(record));
        if self.control.is_stopped() {
            return Err(ReviewError::Stopped);
        } else if color.is_none() && !self.prints_games && self.annotated.is_none() {
            return Ok(None);
        }
        let review = self.review(number, record)?;
        if let Some((player, color)) = self.player.as_mut().zip(color) {
            player.add(file, number, color, record, &review);
        }
        Ok(Some(review))
    }

    fn review(&mut self, number: u64, record: &Record) -> Result<GameReview, ReviewError> {
        let bar = ProgressBar::new(record.main_line.nodes.len() as u64).with_prefix(format!("Game {number}"));
        if let Ok(style) =
            ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len} half-moves, {eta} left")
        {
            bar.set_style(style);
        }
        let review = self.reviewer.review_record(record, &self.control, &|| bar.inc(1));
        bar.finish_and_clear();
        review
    }

    fn write(&mut self, file: &str, number: u64, record: &Record, review: &GameReview) -> anyhow::Result<()> {
        let annotated = || {
            let mut annotated = record.clone();
            review.annotate(&mut annotated);
            annotated.to_string()
        };
        if let Some(Err(error)) = self.annotated.as_mut().map(|file| file.write(&annotated())) {
            // Half a game must not take the place of an older file.
            self.annotated = None;
            return Err(error);
        }
        self.reviewed += 1;
        let text = match self.format.filter(|_| self.prints_games) {
            Some(Format::Report) if self.has_several_files => {
                format!("{file}\n{}", review::report(number, record, review))
            }
            Some(Format::Report) => review::report(number, record, review),
            Some(Format::Json) => {
                let mut json = review::to_json(number, record, review);
                json["file"] = file.into();
                format!("{json}\n")
            }
            Some(Format::Pgn) => annotated(),
            None => return Ok(()),
        };
        self.print(&text)
    }

    fn print(&mut self, text: &str) -> anyhow::Result<()> {
        match io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.format = None,
            other => other.context("cannot write to standard output")?,
        }
        Ok(())
    }

    fn leave_out(&mut self, file: &str, why: impl Display) {
        self.left_out += 1;
        writeln!(io::stderr(), "{file}: {why}").ok();
    }

    /// The fault of a whole file ends the run only if there is no other.
    fn leave_out_file(&mut self, why: anyhow::Error) -> anyhow::Result<()> {
        if !self.has_several_files {
            return Err(why);
        }
        self.bad_files += 1;
        writeln!(io::stderr(), "{why:#}").ok();
        Ok(())
    }
}
