//! Every option's name, default, range and effect, in one table.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::Engine;
use super::book::Book;
use super::strength::ELO_RANGE;
use crate::eval::Network;
use crate::search::tablebase::Tablebase;
use crate::search::{DEFAULT_HASH_MB, MAX_HASH_MB, MAX_THREADS};

/// An option that [`Engine::set_option`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptionInfo {
    /// Its name, which matches in any case.
    pub name: &'static str,
    /// The values it takes.
    pub kind: OptionKind,
}

/// The values that an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// `true` or `false`. The value is the default.
    Check(bool),
    /// A whole number.
    Spin {
        /// The value in a new engine.
        default: i64,
        /// The least value.
        min: i64,
        /// The greatest value.
        max: i64,
    },
    /// A path, empty by default.
    Path,
    /// An action, whose value is ignored.
    Button,
}

/// Why an option keeps its old value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// No option has this name.
    #[error("unknown option '{0}'")]
    Unknown(String),
    /// The value is of the wrong type or out of range.
    #[error("{name} takes {expected}, not '{value}'")]
    BadValue {
        /// The option.
        name: &'static str,
        /// What it takes, in words.
        expected: String,
        /// What it was given.
        value: String,
    },
    /// The value is well formed, but the memory, threads or file that it asks for cannot be had.
    #[error("{name} is unchanged: {cause}")]
    Failed {
        /// The option.
        name: &'static str,
        /// What went wrong.
        cause: String,
    },
}

type Applied = Result<(), Box<dyn std::error::Error>>;

#[derive(Clone, Copy)]
enum Effect {
    Check(bool, fn(&mut Engine, bool)),
    Spin(Range, fn(&mut Engine, u32)),
    Allocation(Range, fn(&mut Engine, usize) -> Applied),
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
    use Effect::{Allocation, Button, Check, Path, Spin};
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
        Effect::Path(apply) => apply(engine, unquoted(value)).map_err(failed)?,
        Effect::Button(apply) => apply(engine),
    }
    Ok(())
}

fn parse_switch(name: &'static str, value: &str) -> Result<bool, OptionError> {
    let bad_value = |_| OptionError::BadValue { name, expected: "true or false".into(), value: value.into() };
    value.to_ascii_lowercase().parse().map_err(bad_value)
}

pub(super) fn parse_number<N>(name: &'static str, value: &str, min: N, max: N) -> Result<N, OptionError>
where
    N: std::str::FromStr + std::fmt::Display + PartialOrd + Copy,
{
    value.parse().ok().filter(|number| (min..=max).contains(number)).ok_or_else(|| OptionError::BadValue {
        name,
        expected: format!("a whole number from {min} to {max}"),
        value: value.into(),
    })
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
