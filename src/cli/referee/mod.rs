//! `tabiya referee`: two ways to fill in a match's settings, and three ways to show it.

mod board;
mod check;
mod common;
mod dialect;
mod json;
mod screen;
mod short;
mod signals;
mod summary;
mod text;
mod watch;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use clap::Parser;

use crate::referee::{Conclusion, Event, Invocation, Match, MatchError, Progress, Settings};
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
    if let Some(state) = args.lone_state() {
        return resume_saved(state, &args.common);
    }
    let words = std::env::args_os().skip(2).map(|word| word.to_string_lossy().into_owned());
    play(args.into_request()?, words.collect())
}

/// Runs the long form, or gives `None` if `words` are not in it.
pub fn run_long_form(words: &[OsString]) -> Option<Result<ExitCode>> {
    words.iter().any(|word| dialect::is_flag(&word.to_string_lossy())).then(|| {
        let text =
            |word: &OsString| word.clone().into_string().map_err(|word| anyhow!("{word:?} is not UTF-8"));
        let words = words.iter().map(text).collect::<Result<Vec<_>>>()?;
        play(dialect::translate(&words)?, words)
    })
}

/// Carries on with a match by the command line that began it.
fn resume_saved(state: &Path, common: &Common) -> Result<ExitCode> {
    let Invocation { directory, words } = Invocation::saved_at(state)?;
    let state = std::path::absolute(state)?;
    std::env::set_current_dir(&directory)
        .with_context(|| format!("cannot enter the match's folder {directory}"))?;
    let mut request = match words.iter().any(|word| dialect::is_flag(word)) {
        true => dialect::translate(&words)?,
        false => Args::try_parse_from([String::from("referee")].iter().chain(&words))?.into_request()?,
    };
    request.common.resume_from(state, common);
    play(request, words)
}

fn play(Request { mut settings, style, common }: Request, words: Vec<String>) -> Result<ExitCode> {
    common.apply(&mut settings, words);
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
            let state = state.to_string_lossy();
            let state = shlex::try_quote(&state).unwrap_or_default();
            screen::remark(&format!("To carry on: tabiya referee --resume {state}"));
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
