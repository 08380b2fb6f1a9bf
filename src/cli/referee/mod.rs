//! `tabiya referee`: two ways to fill in a match's settings, and three ways to show it.

mod board;
mod check;
mod common;
mod dialect;
mod json;
mod resume;
mod screen;
mod short;
mod signals;
mod summary;
mod text;
mod watch;

use std::ffi::OsString;
use std::fs::File;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use clap::Parser;

use crate::referee::{Conclusion, Event, Match, MatchError, Progress, Settings};
use common::Common;
pub use short::Args;
use text::Style;

/// What a shell reports for a program that Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

/// A match as a command line asks for it.
struct Request {
    settings: Settings,
    style: Style,
    common: Common,
    /// A log that a new match empties first.
    stale_log: Option<PathBuf>,
}

/// One way of showing a match.
trait View {
    fn begin(&mut self, progress: &Progress);
    fn show(&mut self, event: Event, progress: &Progress);
    fn end(&mut self, conclusion: Conclusion, progress: &Progress);
}

/// Runs the short form.
pub fn run(args: Args) -> Result<ExitCode> {
    if let Some(engine) = &args.check {
        return check::run(engine, args.log.as_deref(), &args.common);
    }
    let words: Vec<_> = std::env::args_os().skip(2).map(|word| word.to_string_lossy().into_owned()).collect();
    match args.lone_state() {
        Some(state) => resume::run(state, &words, &args.common),
        None => play(args.into_request()?, words),
    }
}

/// Runs the long form, or gives `None` if `words` are not in it.
pub fn run_long_form(words: &[OsString]) -> Option<Result<ExitCode>> {
    words.iter().any(|word| dialect::is_flag(&word.to_string_lossy())).then(|| {
        let text =
            |word: &OsString| word.clone().into_string().map_err(|word| anyhow!("{word:?} is not UTF-8"));
        let words = words.iter().map(text).collect::<Result<Vec<_>>>()?;
        let has = |flag: &str| words.iter().any(|word| word == flag);
        if has("-help") {
            return Ok(answer(&["tabiya", "referee", "--help"]));
        }
        if has("-version") {
            return Ok(answer(&["tabiya", "--version"]));
        }
        if has("--resume") && !has("-engine") && words[0].starts_with('-') {
            resume::refuse_changes(&words, None)?;
        }
        play(dialect::translate(&words)?, words)
    })
}

/// Prints what clap has to say to a question such as `--help`.
fn answer(question: &[&str]) -> ExitCode {
    if let Err(text) = super::Cli::try_parse_from(question) {
        let _ = text.print();
    }
    ExitCode::SUCCESS
}

fn play(Request { mut settings, style, common, stale_log }: Request, words: Vec<String>) -> Result<ExitCode> {
    common.apply(&mut settings, words);
    if let Some(log) = stale_log.filter(|log| !common.resume && log.is_file()) {
        File::create(&log).with_context(|| format!("cannot write {}", log.display()))?;
    }
    let mut contest = match Match::prepare(&settings, signals::interrupt()?) {
        Err(MatchError::Interrupted) => return Ok(INTERRUPTED.into()),
        contest => contest?,
    };
    let mut view: Box<dyn View> = match (common.json, common.watch) {
        (true, _) => Box::new(json::Json::new(&settings)),
        (_, true) => Box::new(watch::Watch::new(&settings, style)),
        _ => Box::new(text::Text::new(&settings, style)),
    };
    contest.progress().warnings.iter().for_each(|warning| screen::remark(&format!("warning: {warning}")));
    view.begin(contest.progress());
    let outcome = contest.play(&mut |event, progress| view.show(event, progress));
    let conclusion = *outcome.as_ref().unwrap_or(&Conclusion::Interrupted);
    view.end(conclusion, contest.progress());

    match &contest.progress().state {
        Some(state) if conclusion == Conclusion::Interrupted => {
            screen::remark(&format!("To carry on: {}", resume::hint(state, &common)));
        }
        // Nobody asked for this file, and it has done its job.
        Some(state)
            if settings.saving.as_ref().is_some_and(|saving| saving.optional) && settings.pgn.is_none() =>
        {
            let _ = std::fs::remove_file(state);
        }
        _ => {}
    }
    Ok(if outcome? == Conclusion::Interrupted { INTERRUPTED.into() } else { ExitCode::SUCCESS })
}
