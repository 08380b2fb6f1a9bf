//! How strongly the engine plays: at full strength, at one of five levels, or at a rating.

mod beginner;
mod expert;
pub mod model;
mod player;
mod policy;
mod scale;
mod skill;
mod turn;

use std::ops::RangeInclusive;

use rand::Rng;

use crate::chess::Game;
use crate::search::{Control, Limits, Report, SearchResult, Searcher, Settings};
pub use policy::Policy;
use skill::Skill;
pub use turn::Turn;

/// The ratings that can be asked for.
pub const ELO_RANGE: RangeInclusive<u32> = 400..=3000;

/// The ratings of levels 2, 3 and 4, on the engine scale.
const LEVEL_ELO: [u32; 3] = [1000, 1600, 2200];
/// The search behind [`policy`] at full strength.
const FULL_STRENGTH_NODES: u64 = 200_000;

/// How strongly to play: see [`Engine::set_strength`](crate::Engine::set_strength).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strength {
    /// No handicap.
    #[default]
    Full,
    /// From 1, nearly random, to 5, full strength for two seconds. 0 is no handicap.
    Level(u8),
    /// A rating from 400 to 3000, on the scale of Stockfish's `UCI_Elo`.
    Elo(u32),
    /// A rating from 400 to 3000, on the scale of people at Lichess: it moves as such players do.
    PeopleElo(u32),
}

impl Strength {
    /// What the options `Level` and, if `UCI_LimitStrength` is on, `UCI_Elo` ask for. The rating wins.
    #[doc(hidden)]
    pub fn from_options(level: u8, elo: Option<u32>) -> Self {
        elo.map_or(if level == 0 { Self::Full } else { Self::Level(level) }, Self::Elo)
    }

    /// None at full strength and at levels 1 and 5, which do without the model.
    fn skill(self) -> Option<Skill> {
        let rating = match self {
            Self::Level(level @ 2..=4) => scale::peoples_rating(LEVEL_ELO[usize::from(level) - 2]),
            Self::Elo(elo) => scale::peoples_rating(elo),
            Self::PeopleElo(elo) => elo.into(),
            Self::Full | Self::Level(_) => return None,
        };
        Some(Skill::at(rating))
    }
}

/// Chooses a move as [`Searcher::search`] does, at the given strength.
///
/// Below level 5 the choice depends on the game, the network and `rng` alone, unless `limits` or
/// `control` cut it short, and one line is reported: that of the move played.
#[allow(clippy::too_many_arguments)]
pub fn choose(
    strength: Strength,
    searcher: &mut Searcher,
    game: &Game,
    limits: &Limits,
    settings: &Settings,
    control: &Control,
    rng: &mut impl Rng,
    report: &mut dyn FnMut(&Report),
) -> SearchResult {
    match strength {
        Strength::Full | Strength::Level(0) => {
            return searcher.search(game, limits, settings, control, report);
        }
        Strength::Level(5..) => return expert::play(searcher, game, limits, settings, control, rng, report),
        _ => {}
    }
    // A weakened player does not think on the opponent's time.
    control.hold(false);
    let mut turn = Turn::new(searcher, game, limits, settings, control);
    let result = match strength.skill() {
        Some(skill) => player::play(turn, skill, rng),
        None => turn.announce(beginner::policy(&turn.moves).draw(rng)),
    };
    result.lines.iter().for_each(report);
    control.hold(limits.infinite);
    result
}

/// How likely [`choose`] is to play each legal move, when no limit cuts it short.
///
/// Level 5 and full strength hang on the time, so for them all goes to the best move of a short search.
pub fn policy(strength: Strength, searcher: &Searcher, game: &Game, control: &Control) -> Policy {
    let limits = Limits::default();
    let mut turn = Turn::new(searcher, game, &limits, &Settings::default(), control);
    match (strength, strength.skill()) {
        (_, Some(skill)) => player::policy(turn, skill),
        (Strength::Level(1), None) => beginner::policy(&turn.moves),
        (_, None) => player::searched(&mut turn, FULL_STRENGTH_NODES),
    }
}

/// The tighter of the caller's limit and ours.
fn at_most<T: Ord + Copy>(limit: Option<T>, cap: T) -> T {
    limit.map_or(cap, |limit| limit.min(cap))
}
