//! What a puzzle is about, in Lichess's words: its motifs, its phase and its length.

use std::fmt;
use std::str::FromStr;

use crate::chess::Game;
use crate::motifs::{self, Motif};
use crate::review::Phase;

/// Stored sets have a bit for each in this order, so new names go at the end.
#[rustfmt::skip]
const NAMES: [&str; 33] = [
    "hangingPiece", "fork", "pin", "skewer", "doubleCheck", "discoveredCheck", "discoveredAttack", "trappedPiece",
    "capturingDefender", "deflection", "attraction", "sacrifice", "promotion", "underPromotion", "enPassant",
    "backRankMate", "smotheredMate", "arabianMate", "anastasiaMate", "hookMate",
    "mate", "mateIn1", "mateIn2", "mateIn3", "mateIn4", "mateIn5",
    "opening", "middlegame", "endgame", "oneMove", "short", "long", "veryLong",
];
/// For one, two, three and more moves of the solver.
const LENGTHS: [&str; 4] = ["oneMove", "short", "long", "veryLong"];

/// A motif, a phase or a length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Theme(usize);

impl Theme {
    /// The motifs, then the phases, then the lengths.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..NAMES.len()).map(Self)
    }

    /// Such as `mateIn2`.
    pub fn name(self) -> &'static str {
        NAMES[self.0]
    }

    /// Such as `mate in 2`.
    pub fn words(self) -> &'static str {
        match self.name() {
            "oneMove" => "one move",
            "short" => "two moves",
            "long" => "three moves",
            "veryLong" => "four moves or more",
            name => self.motif().map_or(name, Motif::words),
        }
    }

    /// `None` for a phase or a length.
    pub fn motif(self) -> Option<Motif> {
        self.name().parse().ok()
    }

    fn named(name: &str) -> Option<Self> {
        NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)).map(Self)
    }
}

impl From<Motif> for Theme {
    fn from(motif: Motif) -> Self {
        Self::named(motif.name()).expect("every motif is a theme")
    }
}

/// Text that is not the name of a [`Theme`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a theme such as fork, mateIn2 or endgame")]
pub struct UnknownTheme(String);

impl FromStr for Theme {
    type Err = UnknownTheme;

    fn from_str(text: &str) -> Result<Self, UnknownTheme> {
        Self::named(text).ok_or_else(|| UnknownTheme(text.to_owned()))
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A set of themes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Themes(pub(super) i64);

impl Themes {
    /// Those of a puzzle's line, which has the error and at least one more move.
    pub(super) fn of(line: &Game) -> Self {
        let (error, solution) = (line.moves()[0], &line.moves()[1..]);
        let tactics = motifs::find_after(line.start(), error, solution);
        let others = [Phase::of(&line.positions()[1]).name(), LENGTHS[(solution.len() / 2).min(3)]];
        tactics.iter().map(|tactic| tactic.motif.name()).chain(others).filter_map(Theme::named).collect()
    }

    /// Reads the column `Themes`. Lichess has more themes than we do, and those are passed over.
    pub(super) fn read(names: &str) -> Self {
        names.split(|c: char| !c.is_ascii_alphanumeric()).filter_map(Theme::named).collect()
    }

    /// Whether the theme is among them.
    pub fn contains(self, theme: Theme) -> bool {
        self.0 >> theme.0 & 1 == 1
    }

    /// In the order of [`Theme::all`].
    pub fn iter(self) -> impl Iterator<Item = Theme> {
        Theme::all().filter(move |&theme| self.contains(theme))
    }
}

impl FromIterator<Theme> for Themes {
    fn from_iter<I: IntoIterator<Item = Theme>>(themes: I) -> Self {
        Self(themes.into_iter().fold(0, |bits, theme| bits | 1 << theme.0))
    }
}

/// In alphabetical order, as Lichess writes them.
impl fmt::Display for Themes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut names = Vec::from_iter(self.iter().map(Theme::name));
        names.sort_unstable();
        f.pad(&names.join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_motif_and_phase_is_a_theme() {
        for &motif in Motif::ALL {
            assert_eq!(Theme::from(motif).motif(), Some(motif));
        }
        for phase in Phase::ALL {
            assert_eq!(phase.name().parse::<Theme>().unwrap().words(), phase.name());
        }
    }
}
