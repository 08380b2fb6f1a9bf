//! Who plays whom, with which colour and from which opening.

use serde::Serialize;

/// Which engines meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// Each meets every other.
    #[default]
    RoundRobin,
    /// The first meets every other.
    Gauntlet,
}

/// The order of play. It depends on nothing else, so a resumed match finds the same games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Schedule {
    /// Which engines meet.
    pub format: Format,
    /// How many games two engines play in all. A resumed match may have more, so it is not saved.
    #[serde(skip)]
    pub games_per_pairing: u32,
    /// How many they play before the next two have their turn; at least one.
    pub games_per_round: u32,
    /// How many they play from one opening; at least one.
    pub games_per_opening: u32,
    /// Whether they change colours after each game.
    pub swap_colors: bool,
    /// Whether the later of the two engines has White first.
    pub reverse_colors: bool,
}

/// One game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// Its place in the whole match, from 1.
    pub number: u64,
    /// Its round, from 1.
    pub round: u32,
    /// The indices of the engines that have White and Black.
    pub players: [usize; 2],
    /// How many games these two engines play before it.
    pub leg: u32,
    /// The index of its opening. Every pairing meets the same openings.
    pub opening: u32,
}

impl Default for Schedule {
    fn default() -> Self {
        Self {
            format: Format::RoundRobin,
            games_per_pairing: 4,
            games_per_round: 2,
            games_per_opening: 2,
            swap_colors: true,
            reverse_colors: false,
        }
    }
}

impl Schedule {
    /// The number of games among that many engines.
    pub fn total(&self, engines: usize) -> u64 {
        self.pairings(engines).count() as u64 * u64::from(self.games_per_pairing)
    }

    /// Whether legs 0 and 1, 2 and 3, and so on share an opening, with the colours changed.
    pub fn has_pairs(&self) -> bool {
        self.swap_colors && self.games_per_opening.is_multiple_of(2)
    }

    /// Every game, in order.
    pub fn fixtures(self, engines: usize) -> impl Iterator<Item = Fixture> + Send {
        let rounds = self.games_per_pairing.div_ceil(self.games_per_round);
        let games = (0..rounds).flat_map(move |round| {
            let start = round * self.games_per_round;
            let legs = start..start.saturating_add(self.games_per_round).min(self.games_per_pairing);
            self.pairings(engines).flat_map(move |pairing| legs.clone().map(move |leg| (round, pairing, leg)))
        });
        games.zip(1..).map(move |((round, [first, second], leg), number)| Fixture {
            number,
            round: round + 1,
            players: if (self.swap_colors && leg % 2 == 1) == self.reverse_colors {
                [first, second]
            } else {
                [second, first]
            },
            leg,
            opening: leg / self.games_per_opening,
        })
    }

    fn pairings(self, engines: usize) -> impl Iterator<Item = [usize; 2]> {
        let hosts = if self.format == Format::Gauntlet { 1 } else { engines };
        (0..hosts).flat_map(move |first| (first + 1..engines).map(move |second| [first, second]))
    }
}
