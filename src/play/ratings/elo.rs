//! How a game moves a rating. There is no I/O here.

use serde::{Deserialize, Serialize};

use crate::chess::Color;
use crate::play::model::ClockSetting;

const FIRST_RATING: i32 = 1200;
const LOWEST_RATING: i32 = 100;
/// A rating is provisional until it rests on so many games.
const PROVISIONAL_GAMES: u32 = 10;
/// From then on it moves at its slowest.
const SETTLED_GAMES: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Category {
    Bullet,
    Blitz,
    Rapid,
}

impl Category {
    pub const ALL: [Self; 3] = [Self::Bullet, Self::Blitz, Self::Rapid];

    /// By the time that a side has for 40 moves.
    pub fn of(clock: ClockSetting) -> Self {
        match clock.base + 40 * clock.increment {
            ..180 => Self::Bullet,
            180..480 => Self::Blitz,
            _ => Self::Rapid,
        }
    }
}

/// How a game went for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Loss,
    Draw,
    Win,
}

impl Score {
    pub fn of(color: Color, winner: Option<Color>) -> Self {
        winner.map_or(Self::Draw, |winner| if winner == color { Self::Win } else { Self::Loss })
    }

    pub fn value(self) -> f64 {
        f64::from(self as u8) / 2.0
    }
}

/// `libm` gives the same bits on every machine, so a replay anywhere gives the same ratings.
pub fn expected_score(own: i32, other: i32) -> f64 {
    1.0 / (1.0 + libm::exp10(f64::from(other - own) / 400.0))
}

/// A rating, and the games that it rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rating {
    pub elo: i32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// Games with White.
    pub whites: u32,
}

impl Default for Rating {
    fn default() -> Self {
        Self { elo: FIRST_RATING, wins: 0, draws: 0, losses: 0, whites: 0 }
    }
}

impl Rating {
    /// One that is known, as the computer's is.
    pub fn fixed(elo: i32) -> Self {
        Self { elo, draws: SETTLED_GAMES, ..Self::default() }
    }

    pub fn games(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    pub fn is_provisional(&self) -> bool {
        self.games() < PROVISIONAL_GAMES
    }

    /// How many more games had White than Black.
    pub fn white_lead(&self) -> i64 {
        2 * i64::from(self.whites) - i64::from(self.games())
    }

    pub fn after(self, opponent: &Self, color: Color, score: Score) -> Self {
        let change = self.k_factor(opponent) * (score.value() - expected_score(self.elo, opponent.elo));
        Self {
            elo: (self.elo + change.round() as i32).max(LOWEST_RATING),
            wins: self.wins + u32::from(score == Score::Win),
            draws: self.draws + u32::from(score == Score::Draw),
            losses: self.losses + u32::from(score == Score::Loss),
            whites: self.whites + u32::from(color == Color::White),
        }
    }

    fn k_factor(&self, opponent: &Self) -> f64 {
        let own = match self.games() {
            ..PROVISIONAL_GAMES => 80.0,
            PROVISIONAL_GAMES..SETTLED_GAMES => 40.0,
            _ => 24.0,
        };
        // A newcomer's 1200 says little, whether they win or lose.
        if opponent.is_provisional() && !self.is_provisional() { own / 2.0 } else { own }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn newcomers_move_faster_and_a_higher_rating_is_worth_more() {
        let change = |games, opponent, score| {
            Rating { draws: games, ..Rating::default() }.after(&opponent, Color::White, score).elo - 1200
        };
        let even = Rating::fixed(1200);
        assert_eq!([0, 9, 10, 29, 30].map(|games| change(games, even, Score::Win)), [40, 40, 20, 20, 12]);
        assert_eq!([800, 1200, 1600].map(|elo| change(30, Rating::fixed(elo), Score::Win)), [2, 12, 22]);
        assert_eq!([Score::Loss, Score::Draw].map(|score| change(30, Rating::fixed(1600), score)), [-2, 10]);
        assert_eq!(change(30, Rating::default(), Score::Loss), -6);
        assert_eq!(Rating::fixed(105).after(&Rating::fixed(105), Color::Black, Score::Loss).elo, 100);
    }

    #[test]
    fn the_increment_counts_towards_the_category() {
        let of = |(base, increment)| Category::of(ClockSetting { base, increment });
        assert_eq!([(60, 0), (120, 1)].map(of), [Category::Bullet; 2]);
        assert_eq!([(180, 0), (180, 2), (300, 0)].map(of), [Category::Blitz; 3]);
        assert_eq!([(300, 5), (600, 0), (900, 10)].map(of), [Category::Rapid; 3]);
    }
}
