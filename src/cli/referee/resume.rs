//! `--resume FILE`: carrying on by the command line that a state has saved.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{CommandFactory, Parser};

use super::common::Common;
use super::{Args, dialect, play, screen};
use crate::notation::text::printable;
use crate::referee::Invocation;

/// Resumes from `state`. The words of the present command are `given`, and `common` is what they say.
pub fn run(state: &Path, given: &[String], common: &Common) -> Result<ExitCode> {
    let saved = Invocation::saved_at(state)?;
    ensure!(common.state.as_deref().is_none_or(|other| other == state), "--state names a second state");
    refuse_changes(given, Some(&saved))?;
    let state = std::path::absolute(state)?;
    enter_folder(&saved, &state)?;
    let words = saved.words;
    let mut request = match words.iter().any(|word| dialect::is_flag(word)) {
        true => dialect::translate(&words)?,
        false => Args::try_parse_from([String::from("referee")].iter().chain(&words))?.into_request()?,
    };
    request.common.resume_from(state, common);
    play(request, words)
}

/// Names the flags among `given` that only a whole command can have.
pub fn refuse_changes(given: &[String], saved: Option<&Invocation>) -> Result<()> {
    let common = Common::command();
    let is_change = |flag: &&str| match flag.strip_prefix("--") {
        Some(name) => !name.is_empty() && common.get_arguments().all(|known| known.get_long() != Some(name)),
        None => dialect::is_flag(flag),
    };
    let changes: Vec<_> = given.iter().filter_map(|word| word.split('=').next()).filter(is_change).collect();
    let command = saved.map(|saved| format!(". It was: {}", command_line(&saved.words)));
    ensure!(
        changes.is_empty(),
        "a state file alone resumes a match as it was, so it cannot take {}. To add games or to change \
         the concurrency or the SPRT, give the match's whole command with the change and --resume{}",
        printable(&changes.join(", ")),
        printable(&command.unwrap_or_default()),
    );
    Ok(())
}

/// The command that carries on from `state`, shown in the same way as now.
pub fn hint(state: &Path, common: &Common) -> String {
    let mut words = vec!["--resume".into(), state.to_string_lossy().into_owned()];
    words.extend(common.watch.then(|| "--watch".into()));
    words.extend(common.json.then(|| "--json".into()));
    command_line(&words)
}

fn command_line(words: &[String]) -> String {
    format!("tabiya referee {}", shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default())
}

fn enter_folder(saved: &Invocation, state: &Path) -> Result<()> {
    let Err(error) = std::env::set_current_dir(&saved.directory) else { return Ok(()) };
    let folder = moved_folder(saved, state);
    let (old, new) = (&saved.directory, folder.display());
    screen::remark(&format!("warning: cannot enter the match's folder {old}: {error}; using {new}"));
    std::env::set_current_dir(&folder).with_context(|| format!("cannot enter {new}"))
}

/// Where the match's folder is now, if the state has moved with it.
fn moved_folder(saved: &Invocation, state: &Path) -> PathBuf {
    let subfolder = saved.state.as_ref().and_then(|way| Path::new(way).parent());
    let folder = state.parent().unwrap_or(state);
    let depth = subfolder.filter(|way| folder.ends_with(way)).map_or(0, |way| way.components().count());
    folder.ancestors().nth(depth).unwrap_or(folder).into()
}
