//! Syzygy endgame tablebases: the outcome of a position in the search, and progress at the root.

#[cfg_attr(target_env = "msvc", path = "absent.rs")]
mod fathom;
mod folders;
mod header;
mod root;

use std::path::PathBuf;

pub use root::{RankedMove, RootRanking};

use crate::chess::Position;

/// The outcome of perfect play for the side to move, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wdl {
    /// A loss.
    Loss,
    /// A loss that the fifty-move rule turns into a draw.
    BlessedLoss,
    /// A draw.
    Draw,
    /// A win that the fifty-move rule turns into a draw.
    CursedWin,
    /// A win.
    Win,
}

impl Wdl {
    /// The same outcome for the other side.
    pub fn flipped(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::BlessedLoss => Self::CursedWin,
            Self::Draw => Self::Draw,
            Self::CursedWin => Self::BlessedLoss,
            Self::Win => Self::Loss,
        }
    }

    fn without_fifty_move_rule(self) -> Self {
        match self {
            Self::BlessedLoss => Self::Loss,
            Self::CursedWin => Self::Win,
            other => other,
        }
    }
}

/// Why tables could not be opened. Those in use before stay in use.
#[derive(Debug, thiserror::Error)]
pub enum TablebaseError {
    /// A folder or a table could not be read.
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable {
        /// The folder or file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// A file is shorter than its header says, as after a broken download.
    #[error("{} is incomplete: download it again or remove it", .0.display())]
    Incomplete(PathBuf),
    /// A file has a table's name but not its content.
    #[error("{} is not a Syzygy table", .0.display())]
    NotATable(PathBuf),
    /// The folders hold no table that the prober can use.
    #[error("no Syzygy tables (.rtbw files) found in {0}")]
    NoTables(String),
    /// The prober's C code does not build with Microsoft's compiler.
    #[error("this build has no Syzygy support: use one for the x86_64-pc-windows-gnu target")]
    Unsupported,
}

/// How a search uses the tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProbePolicy {
    /// Positions with more pieces than this are not probed.
    pub piece_limit: u32,
    /// The largest tables, which are the least likely to be in memory, are probed from this depth up.
    pub min_depth: i32,
    /// Whether a win that takes too long counts as a draw.
    pub fifty_move_rule: bool,
}

impl Default for ProbePolicy {
    fn default() -> Self {
        Self { piece_limit: 7, min_depth: 1, fifty_move_rule: true }
    }
}

/// A handle to the open tables.
///
/// The prober keeps one set of tables for the whole process, so opening other folders changes what
/// every handle can find. That never makes an answer wrong: a missing table gives `None`.
#[derive(Clone, Copy, Debug)]
pub struct Tablebase {
    largest: u32,
    policy: ProbePolicy,
}

impl Tablebase {
    /// Checks and opens the tables in a list of folders, separated as in `PATH`.
    pub fn open(paths: &str) -> Result<Self, TablebaseError> {
        let largest = fathom::load(&folders::check(paths)?)?;
        if largest == 0 {
            return Err(TablebaseError::NoTables(paths.to_owned()));
        }
        Ok(Self { largest, policy: ProbePolicy::default() })
    }

    /// The same tables under another policy.
    pub fn with_policy(self, policy: ProbePolicy) -> Self {
        Self { policy, ..self }
    }

    /// The most pieces, kings included, that a probed position may have.
    pub fn max_pieces(&self) -> u32 {
        self.largest.min(self.policy.piece_limit)
    }

    /// The outcome of a position just after a capture or a pawn move. The tables know nothing of
    /// castling or of a running fifty-move count, so other positions give `None`.
    pub fn probe_wdl(&self, position: &Position) -> Option<Wdl> {
        if position.halfmove_clock() == 0 { self.probe_ignoring_clock(position) } else { None }
    }

    /// [`Self::probe_wdl`] for a node with `depth` left to search, if that is worth a disk read.
    #[inline]
    pub fn probe_in_search(&self, position: &Position, depth: i32) -> Option<Wdl> {
        let pieces = piece_count(position);
        let worthwhile =
            pieces < self.max_pieces() || (pieces == self.max_pieces() && depth >= self.policy.min_depth);
        if worthwhile { self.probe_wdl(position) } else { None }
    }

    fn probe_ignoring_clock(&self, position: &Position) -> Option<Wdl> {
        if self.covers(position) { fathom::probe_wdl(position).map(|wdl| self.by_policy(wdl)) } else { None }
    }

    fn covers(&self, position: &Position) -> bool {
        piece_count(position) <= self.max_pieces() && position.castling_rooks().is_empty()
    }

    fn by_policy(&self, wdl: Wdl) -> Wdl {
        if self.policy.fifty_move_rule { wdl } else { wdl.without_fifty_move_rule() }
    }
}

fn piece_count(position: &Position) -> u32 {
    position.occupied().count()
}
