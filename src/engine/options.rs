//! Every option's name, default, range and effect, in one table.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::Engine;
use super::book::Book;
use super::option_types::{OptionError, OptionInfo, OptionKind, parse_choice, parse_number, parse_switch};
use super::strength::ELO_RANGE;
use crate::eval::Network;
use crate::search::tablebase::Tablebase;
use crate::search::{DEFAULT_HASH_MB, MAX_HASH_MB, MAX_THREADS};

type Applied = Result<(), Box<dyn std::error::Error>>;

#[derive(Clone, Copy)]
enum Effect {
    Check(bool, fn(&mut Engine, bool)),
    Spin(Range, fn(&mut Engine, u32)),
    Allocation(Range, fn(&mut Engine, usize) -> Applied),
    /// The first choice is the default.
    Combo(&'static [&'static str], fn(&mut Engine, &str)),
    Path(fn(&mut Engine, &str) -> Applied),
    Button(fn(&mut Engine)),
}

#[derive(Clone, Copy)]
struct Range {
    default: u32,
    min: u32,
    max: u32,
}

const fn range(default: u32, min: u32, max: u32) -> Range {
    Range { default, min, max }
}

#[rustfmt::skip]
const OPTIONS: &[(&str, Effect)] = {
    use Effect::{Allocation, Button, Check, Combo, Path, Spin};
    &[
        ("Hash", Allocation(range(DEFAULT_HASH_MB as u32, 1, MAX_HASH_MB as u32), set_hash)),
        ("Clear Hash", Button(|e| e.searcher.clear())),
        ("Threads", Allocation(range(1, 1, MAX_THREADS as u32), set_threads)),
        ("MultiPV", Spin(range(1, 1, 256), |e, lines| e.settings.multi_pv = lines as usize)),
        // Only tells a GUI that it may send `go ponder`.
        ("Ponder", Check(false, |_, _| {})),
        ("Move Overhead", Spin(range(10, 0, 10_000), set_move_overhead)),
        ("UCI_Chess960", Check(false, |e, on| e.chess960 = on)),
        ("UCI_ShowWDL", Check(false, |e, on| e.show_wdl = on)),
        ("Level", Spin(range(0, 0, 5), |e, level| e.handicap.level = level as u8)),
        ("UCI_LimitStrength", Check(false, |e, on| e.handicap.limit_to_elo = on)),
        ("UCI_Elo", Spin(range(1500, *ELO_RANGE.start(), *ELO_RANGE.end()), |e, elo| e.handicap.elo = elo)),
        ("EloScale", Combo(&["Engine", "People"], |e, scale| e.handicap.on_peoples_scale = scale == "People")),
        ("Seed", Spin(range(0, 0, i32::MAX as u32), Engine::set_seed)),
        ("OwnBook", Check(false, |e, on| e.use_book = on)),
        ("BookFile", Path(load_book)),
        ("EvalFile", Path(load_network)),
        ("SyzygyPath", Path(load_tablebase)),
        ("SyzygyProbeDepth", Spin(range(1, 1, 100), |e, depth| e.probe_policy.min_depth = depth as i32)),
        ("SyzygyProbeLimit", Spin(range(7, 0, 7), |e, pieces| e.probe_policy.piece_limit = pieces)),
        ("Syzygy50MoveRule", Check(true, |e, on| e.probe_policy.fifty_move_rule = on)),
    ]
};

impl Effect {
    fn kind(self) -> OptionKind {
        match self {
            Self::Check(default, _) => OptionKind::Check(default),
            Self::Spin(Range { default, min, max }, _) | Self::Allocation(Range { default, min, max }, _) => {
                OptionKind::Spin { default: default.into(), min: min.into(), max: max.into() }
            }
            Self::Combo(choices, _) => OptionKind::Combo { default: choices[0], choices },
            Self::Path(_) => OptionKind::Path,
            Self::Button(_) => OptionKind::Button,
        }
    }
}

pub(super) fn list() -> impl Iterator<Item = OptionInfo> {
    let options = OPTIONS.iter().map(|&(name, effect)| OptionInfo { name, kind: effect.kind() });
    #[cfg(feature = "tune")]
    let options = options.chain(super::tuning::list());
    options
}

/// Gives a new engine the table's defaults. Its searcher already has the default memory and threads.
pub(super) fn apply_defaults(engine: &mut Engine) {
    for &(_, effect) in OPTIONS {
        match effect {
            Effect::Check(default, apply) => apply(engine, default),
            Effect::Spin(range, apply) => apply(engine, range.default),
            Effect::Combo(choices, apply) => apply(engine, choices[0]),
            Effect::Allocation(..) | Effect::Path(_) | Effect::Button(_) => {}
        }
    }
}

pub(super) fn set(engine: &mut Engine, name: &str, value: &str) -> Result<(), OptionError> {
    let Some(&(name, effect)) = OPTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
        #[cfg(feature = "tune")]
        if let Some(result) = super::tuning::set(name, value) {
            return result;
        }
        return Err(OptionError::Unknown(name.to_owned()));
    };
    let number = |range: Range| parse_number(name, value, range.min, range.max);
    let failed = |cause: Box<dyn std::error::Error>| OptionError::Failed { name, cause: cause.to_string() };
    match effect {
        Effect::Check(_, apply) => apply(engine, parse_switch(name, value)?),
        Effect::Spin(range, apply) => apply(engine, number(range)?),
        Effect::Allocation(range, apply) => apply(engine, number(range)? as usize).map_err(failed)?,
        Effect::Combo(choices, apply) => apply(engine, parse_choice(name, value, choices)?),
        Effect::Path(apply) => apply(engine, unquoted(value)).map_err(failed)?,
        Effect::Button(apply) => apply(engine),
    }
    Ok(())
}

/// Windows puts quotes around a path that is copied from its file manager.
fn unquoted(path: &str) -> &str {
    path.strip_prefix('"').and_then(|path| path.strip_suffix('"')).unwrap_or(path)
}

fn set_hash(engine: &mut Engine, megabytes: usize) -> Applied {
    Ok(engine.searcher.set_hash(megabytes)?)
}

fn set_threads(engine: &mut Engine, threads: usize) -> Applied {
    Ok(engine.searcher.set_threads(threads)?)
}

fn set_move_overhead(engine: &mut Engine, millis: u32) {
    engine.settings.move_overhead = Duration::from_millis(millis.into());
}

fn load_book(engine: &mut Engine, path: &str) -> Applied {
    let open = || Book::open(Path::new(path)).map_err(|cause| format!("{path}: {cause}"));
    engine.book = if path.is_empty() { None } else { Some(open()?) };
    Ok(())
}

fn load_network(engine: &mut Engine, path: &str) -> Applied {
    let network = if path.is_empty() {
        Network::embedded()
    } else {
        read_network(path).map_err(|cause| format!("{path}: {cause}"))?
    };
    engine.searcher.set_network(network);
    Ok(())
}

fn read_network(path: &str) -> Result<Arc<Network>, Box<dyn std::error::Error>> {
    const MAX_BYTES: u64 = 1 << 28;
    let metadata = std::fs::metadata(path)?;
    if !metadata.is_file() || metadata.len() > MAX_BYTES {
        return Err("not a network file".into());
    }
    Ok(Network::from_bytes(&std::fs::read(path)?)?.into())
}

fn load_tablebase(engine: &mut Engine, paths: &str) -> Applied {
    engine.tablebase = if paths.is_empty() { None } else { Some(Tablebase::open(paths)?) };
    Ok(())
}
