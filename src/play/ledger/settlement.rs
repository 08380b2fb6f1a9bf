//! What one rated game does to its people. There is no I/O here.

use crate::chess::Color;
use crate::play::leagues::{Cut, Standing};
use crate::play::model::PlayerId;
use crate::play::ratings::{Category, Rating, Score};

#[derive(Clone, Copy)]
pub enum Side {
    Person(PlayerId),
    Computer { rating: i32 },
}

impl Side {
    fn player(self) -> Option<PlayerId> {
        if let Self::Person(player) = self { Some(player) } else { None }
    }
}

/// All that the ledger needs to know of a game with a result.
pub struct RatedGame {
    /// White and Black.
    pub sides: [Side; 2],
    pub category: Category,
    pub winner: Option<Color>,
}

/// What a player has at stake in a game.
#[derive(Clone, Copy)]
pub struct Account {
    pub rating: Rating,
    pub standing: Standing,
}

pub struct Entry {
    pub player: PlayerId,
    pub opponent: Option<PlayerId>,
    pub before: Account,
    pub after: Account,
    pub cut: Option<Cut>,
}

impl RatedGame {
    /// Its two people, the lower id first, unless one side is the computer.
    pub fn people(&self) -> Option<[PlayerId; 2]> {
        let (white, black) = (self.sides[0].player()?, self.sides[1].player()?);
        Some([white.min(black), white.max(black)])
    }

    /// An entry for each person, given their accounts and how often they have met of late.
    pub fn settle<E>(
        &self,
        meetings: u32,
        account_of: impl Fn(PlayerId) -> Result<Account, E>,
    ) -> Result<Vec<Entry>, E> {
        let entry = |player, color: Color| {
            let (before, other) = (account_of(player)?, self.sides[(!color).index()]);
            let opponent = match other {
                Side::Person(opponent) => account_of(opponent)?.rating,
                Side::Computer { rating } => Rating::fixed(rating),
            };
            let score = Score::of(color, self.winner);
            let (standing, cut) = before.standing.after(opponent.elo, score, meetings);
            let after = Account { rating: before.rating.after(&opponent, color, score), standing };
            Ok(Entry { player, opponent: other.player(), before, after, cut })
        };
        Color::ALL
            .into_iter()
            .filter_map(|color| Some(entry(self.sides[color.index()].player()?, color)))
            .collect()
    }
}
