//! The running totals of a match.

use std::collections::HashMap;

use serde::Serialize;

use super::stats::{Points, Tally};
use super::{Ending, Reason};
use crate::chess::Color;

/// What an engine has done wrong.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Faults {
    /// Fallen flags, also those that were ruled a draw.
    pub time_losses: u64,
    /// Times it exited.
    pub crashes: u64,
    /// Times it stopped answering while no clock was running.
    pub stalls: u64,
    /// Illegal moves.
    pub illegal_moves: u64,
}

/// Totals for each engine. Their size does not grow with the number of games.
#[derive(Clone, Debug)]
pub struct Standings {
    /// Each entrant's results against all others.
    pub tallies: Vec<Tally>,
    /// The same, of only the games whose pair is complete.
    pub paired: Vec<Tally>,
    /// Each entrant's faults.
    pub faults: Vec<Faults>,
    /// The number of games counted.
    pub games: u64,
    has_pairs: bool,
    /// White's points in each game whose twin is still to come, by the twin's players and leg.
    half_pairs: HashMap<([usize; 2], u32), Points>,
}

impl Standings {
    pub(super) fn new(engines: usize, has_pairs: bool) -> Self {
        let (tallies, faults) = (vec![Tally::default(); engines], vec![Faults::default(); engines]);
        Self { paired: tallies.clone(), tallies, faults, games: 0, has_pairs, half_pairs: HashMap::new() }
    }

    /// The number of games whose pair is complete.
    pub fn paired_games(&self) -> u64 {
        self.paired.iter().map(Tally::games).sum::<u64>() / 2
    }

    pub(super) fn count(&mut self, players @ [white, black]: [usize; 2], leg: u32, ending: &Ending) {
        let points = match ending.winner {
            Some(Color::White) => Points::Win,
            Some(Color::Black) => Points::Loss,
            None => Points::Draw,
        };
        self.games += 1;
        self.tallies[white].add_game(points);
        self.tallies[black].add_game(points.reversed());

        if let Some(twin) = self.half_pairs.remove(&(players, leg)) {
            for (player, pair) in [(white, [points, twin.reversed()]), (black, [points.reversed(), twin])] {
                self.tallies[player].add_pair(pair[0], pair[1]);
                self.paired[player].add_pair(pair[0], pair[1]);
                pair.into_iter().for_each(|points| self.paired[player].add_game(points));
            }
        } else if self.has_pairs {
            self.half_pairs.insert(([black, white], leg ^ 1), points);
        }

        if let Some(offender) = ending.offender {
            let faults = &mut self.faults[players[offender as usize]];
            match ending.reason {
                Reason::TimeForfeit => faults.time_losses += 1,
                Reason::IllegalMove => faults.illegal_moves += 1,
                Reason::Stall => faults.stalls += 1,
                _ => faults.crashes += 1,
            }
        }
    }
}
