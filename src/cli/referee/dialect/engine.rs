//! The keys of `-engine` and `-each`.

use anyhow::{Context, Result, ensure};

use super::arguments::Arguments;
use crate::cli::referee::common::{entrant, milliseconds, seconds};
use crate::notation::time_control;
use crate::referee::{Entrant, MoveLimits};

/// An engine from its own keys, and from those of `-each` where it has none.
pub fn translate(own: &Arguments, each: &Arguments) -> Result<Entrant> {
    // A clock and a fixed time exclude each other, so an engine's own replaces either.
    let mut shared = each.clone();
    let is_time = |key: &str| matches!(key, "tc" | "st");
    if !own.clone().take_all(is_time).is_empty() {
        shared.take_all(is_time);
    }
    let mut keys = Arguments([&shared.0[..], &own.0].concat());

    let mut entrant = entrant(&keys.required::<String>("cmd")?)?;
    entrant.name = keys.optional("name")?.or(entrant.name);
    entrant.launch.dir = keys.optional("dir")?;
    entrant.launch.stderr = keys.optional("stderr")?;
    for (key, value) in keys.take_all(|key| matches!(key, "arg" | "args")) {
        let words = if key == "arg" { Some(vec![value.to_owned()]) } else { shlex::split(value) };
        entrant.launch.args.extend(words.with_context(|| format!("args={value}: a quote is not closed"))?);
    }
    for (key, value) in keys.take_all(|key| key.starts_with("option.") && key != "option.") {
        let name = &key["option.".len()..];
        entrant.options.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
        entrant.options.push((name.into(), value.into()));
    }
    keys.choice("proto", &[("uci", ())])?;
    entrant.limits = limits(&mut keys)?;
    entrant.ponder = keys.switch("ponder")?.unwrap_or(false);
    entrant.restart =
        keys.choice("restart", &[("on", true), ("off", false), ("auto", false)])?.unwrap_or(false);
    keys.finish()?;
    Ok(entrant)
}

fn limits(keys: &mut Arguments) -> Result<MoveLimits> {
    let clock = keys.read("tc", |text| match text {
        "inf" | "infinite" => Ok(None),
        _ => Ok(Some(time_control::parse_seconds(text)?)),
    })?;
    let is_depth = |key: &str| matches!(key, "depth" | "plies");
    let depth = keys
        .take_all(is_depth)
        .pop()
        .map(|(key, value)| value.parse().with_context(|| format!("{key}={value}")));
    let limits = MoveLimits {
        clock: clock.flatten(),
        move_time: keys.read("st", seconds)?,
        depth: depth.transpose()?,
        nodes: keys.optional("nodes")?,
        margin: keys.read("timemargin", milliseconds)?,
    };
    ensure!(clock.is_some() || !limits.is_unlimited(), "it needs a limit: tc=, st=, depth= or nodes=");
    Ok(limits)
}
