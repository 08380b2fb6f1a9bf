//! The keys of `-engine` and `-each`.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::arguments::Arguments;
use super::engines_json;
use crate::chess::TimeControl;
use crate::cli::referee::common::{entrant, milliseconds, seconds};
use crate::cli::referee::persona::Persona;
use crate::notation::time_control;
use crate::referee::{Entrant, MoveLimits, OwnBook};
use crate::uci::client::split_words;

/// The name and value in `option.NAME=VALUE`. A bare name presses a button, or turns a switch on.
fn option(word: &str) -> Option<(&str, &str)> {
    let setting = word.strip_prefix("option.")?;
    Some(setting.split_once('=').unwrap_or((setting, "true"))).filter(|(name, _)| !name.is_empty())
}

/// An engine from its own keys and those of `-each`, over those of `engines.json`.
pub fn translate(own: &Arguments, each: &Arguments, persona: &Persona) -> Result<Entrant> {
    let (mut weaker, stronger) = if persona.each_wins { (own.clone(), each) } else { (each.clone(), own) };
    // A clock and a fixed time exclude each other, so the stronger replaces either.
    let is_time = |key: &str| matches!(key, "tc" | "st");
    if !stronger.clone().take_all(is_time).is_empty() {
        // Cute Chess needs `tc=inf` beside other limits, so under `-each` it takes nothing away.
        let keeps_fixed_time = persona.each_wins && stronger.clone().text("tc").is_some_and(is_infinite);
        weaker.take_all(|key| key == "tc" || (key == "st" && !keeps_fixed_time));
    }
    let mut given = Arguments([&weaker.0[..], &stronger.0].concat());
    let (configured, init) = given.read("conf", engines_json::keys_of)?.unwrap_or_default();
    let mut keys = Arguments(configured.iter().map(String::as_str).chain(given.0).collect());

    let mut entrant = entrant(&keys.required::<String>("cmd")?)?;
    entrant.name = keys.optional("name")?.or(entrant.name);
    entrant.launch.dir = keys.optional("dir")?;
    entrant.launch.stderr = keys.optional("stderr")?;
    entrant.launch.args.extend(arguments(&mut keys, persona)?);
    for (name, value) in keys.0.extract_if(.., |word| option(word).is_some()).filter_map(option) {
        entrant.options.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
        entrant.options.push((name.into(), value.into()));
    }
    let given_init =
        keys.take_all(|key| key == "initstr").into_iter().map(|(_, text)| text.replace("\\n", "\n"));
    entrant.init = init
        .into_iter()
        .chain(given_init)
        .flat_map(|text| Vec::from_iter(text.lines().map(String::from)))
        .collect();
    keys.choice("proto", &[("uci", ())])?;
    entrant.limits = limits(&mut keys, persona)?;
    entrant.book = own_book(&mut keys)?;
    entrant.ponder = keys.switch("ponder")?.unwrap_or(false);
    entrant.debug = keys.switch("debug")?.unwrap_or(false);
    entrant.white_scores = keys.switch("whitepov")?.unwrap_or(false);
    entrant.timeout_scale = keys.read("tscale", timeout_scale)?;
    entrant.restart =
        keys.choice("restart", &[("on", true), ("off", false), ("auto", false)])?.unwrap_or(false);
    // UCI engines claim no results, so there is nothing to trust.
    keys.switch("trust")?;
    keys.finish()?;
    Ok(entrant)
}

/// Calls an engine with no name after its file, and the second of a name `NAME_2`.
pub fn name_after_files(entrants: &mut [Entrant]) {
    let mut taken = Vec::new();
    for entrant in entrants {
        let stem = || entrant.launch.command.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let name = entrant.name.clone().unwrap_or_else(stem);
        let copies = taken.iter().filter(|&other| *other == name).count();
        entrant.name = Some(if copies == 0 { name.clone() } else { format!("{name}_{}", copies + 1) });
        taken.push(name);
    }
}

fn arguments(keys: &mut Arguments, persona: &Persona) -> Result<Vec<String>> {
    let split = if persona.backslash_escapes { shlex::split } else { split_words };
    let given = keys.take_all(|key| matches!(key, "arg" | "args"));
    let last_list = given.iter().rposition(|&(key, _)| key == "args");
    let mut words = Vec::new();
    for (index, (key, value)) in given.into_iter().enumerate() {
        if key == "arg" {
            words.push(value.into());
        } else if !persona.each_wins || Some(index) == last_list {
            words.extend(split(value).with_context(|| format!("args={value}: a quote is not closed"))?);
        }
    }
    Ok(words)
}

/// A limit of zero is none, as fastchess saves it.
fn limits(keys: &mut Arguments, persona: &Persona) -> Result<MoveLimits> {
    let clock = keys.read("tc", |text| clock(text, persona))?;
    let is_depth = |key: &str| matches!(key, "depth" | "plies");
    let depth = keys
        .take_all(is_depth)
        .pop()
        .map(|(key, value)| value.parse().with_context(|| format!("{key}={value}")));
    let limits = MoveLimits {
        clock: clock.flatten(),
        move_time: keys.read("st", seconds)?.filter(|time| !time.is_zero()),
        depth: depth.transpose()?.filter(|&depth| depth > 0),
        nodes: keys.optional("nodes")?.filter(|&nodes| nodes > 0),
        margin: keys.read("timemargin", milliseconds)?.or(persona.margin),
    };
    ensure!(clock.is_some() || !limits.is_unlimited(), "it needs a limit: tc=, st=, depth= or nodes=");
    Ok(limits)
}

fn clock(text: &str, persona: &Persona) -> Result<Option<TimeControl>> {
    let times = text
        .split_once('/')
        .filter(|&(moves, _)| moves == "0" || is_infinite(moves))
        .map_or(text, |(_, times)| times);
    if is_infinite(times) {
        return Ok(None);
    }
    let mut control = time_control::parse_seconds(times)?;
    // The increment stands in for a base of zero, unless it is added before the first move anyway.
    let base = times.rsplit('/').next().and_then(|times| seconds(times.split('+').next()?).ok());
    if persona.conventions.increment_first && base == Some(Duration::ZERO) {
        control.base = Duration::ZERO;
    }
    Ok(Some(control))
}

fn is_infinite(text: &str) -> bool {
    matches!(text, "inf" | "infinite")
}

fn own_book(keys: &mut Arguments) -> Result<Option<OwnBook>> {
    let depth = keys.optional("bookdepth")?.unwrap_or(u32::MAX);
    Ok(keys.text("book").map(|path| OwnBook { path: path.into(), depth }))
}

fn timeout_scale(text: &str) -> Result<f64> {
    text.parse()
        .ok()
        .filter(|scale| (0.01..=1000.0).contains(scale))
        .context("expected a factor from 0.01 to 1000")
}
