//! Ratings and points in memory, for counting games without a store.

use std::collections::{BTreeMap, HashMap};
use std::convert::Infallible;

use super::settlement::{Account, RatedGame};
use crate::play::leagues::{MEETING_SECONDS, Season, Standing};
use crate::play::model::PlayerId;
use crate::play::ratings::{Category, Rating};

#[derive(Default)]
pub struct Books {
    pub ratings: HashMap<(PlayerId, Category), Rating>,
    pub standings: BTreeMap<(PlayerId, Season), Standing>,
    /// The dates of the games between two people.
    meetings: HashMap<[PlayerId; 2], Vec<i64>>,
}

impl Books {
    pub fn rating(&self, player: PlayerId, category: Category) -> Rating {
        self.ratings.get(&(player, category)).copied().unwrap_or_default()
    }

    pub fn standing(&self, player: PlayerId, season: Season) -> Standing {
        let latest = self.standings.range(..=(player, season)).next_back().filter(|(key, _)| key.0 == player);
        Standing::in_season(season, latest.map(|(_, &standing)| standing))
    }

    pub fn count(&mut self, game: &RatedGame, date: i64, season: Season) {
        let meetings = game.people().map_or(0, |people| {
            let dates = self.meetings.entry(people).or_default();
            let recent = dates.iter().filter(|&&met| met > date - MEETING_SECONDS).count();
            dates.push(date);
            recent as u32
        });
        let Ok(entries) = game.settle::<Infallible>(meetings, |player| {
            Ok(Account {
                rating: self.rating(player, game.category),
                standing: self.standing(player, season),
            })
        });
        for entry in entries {
            self.ratings.insert((entry.player, game.category), entry.after.rating);
            self.standings.insert((entry.player, season), entry.after.standing);
        }
    }
}
