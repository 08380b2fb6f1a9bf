//! Who plays whom, and with which colour. There is no I/O here.

use std::cmp::Ordering;
use std::time::Duration;

use rand::{Rng, RngExt};

use crate::chess::Color;
use crate::play::model::{ClockSetting, Moment, PlayerId};
use crate::play::ratings::Rating;

/// The clocks that have a queue.
pub const QUEUES: [ClockSetting; 5] = [
    ClockSetting { base: 60, increment: 0 },
    ClockSetting { base: 180, increment: 2 },
    ClockSetting { base: 300, increment: 0 },
    ClockSetting { base: 600, increment: 0 },
    ClockSetting { base: 900, increment: 10 },
];

/// Pairs are made in rounds, so that those who come at about the same time have a choice.
pub const ROUND: Duration = Duration::from_secs(1);
/// The gap in rating that two players accept at once. It grows by a point for every `WIDENING` that either has waited.
const FIRST_GAP: u32 = 50;
const WIDENING: Duration = Duration::from_millis(100);
const COMPUTER_WAIT: Duration = Duration::from_secs(5);
/// The computer's ratings: their ends, and their step.
const COMPUTER_RATINGS: (i32, i32, i32) = (400, 3000, 50);

/// A player in a queue.
#[derive(Clone, Copy)]
pub struct Seeker {
    pub player: PlayerId,
    pub clock: ClockSetting,
    pub rating: Rating,
    pub since: Moment,
}

impl Seeker {
    pub fn computer_at(&self) -> Moment {
        self.since + COMPUTER_WAIT
    }

    pub fn computer_rating(&self) -> i32 {
        let (lowest, highest, step) = COMPUTER_RATINGS;
        ((self.rating.elo + step / 2) / step * step).clamp(lowest, highest)
    }

    /// It is not drawn by lot, or aborting would be a way to choose.
    pub fn color_against_computer(&self) -> Color {
        if self.rating.white_lead() > 0 { Color::Black } else { Color::White }
    }

    fn gap(&self, other: &Self) -> u32 {
        self.rating.elo.abs_diff(other.rating.elo)
    }

    fn accepts(&self, other: &Self, now: Moment) -> bool {
        let widened = ((now - self.since) + (now - other.since)).as_millis() / WIDENING.as_millis();
        self.clock == other.clock && u128::from(self.gap(other).saturating_sub(FIRST_GAP)) <= widened
    }
}

/// White and Black for each game that can begin now, the closest first. No player may be listed twice.
pub fn pairs(mut seekers: Vec<Seeker>, now: Moment, rng: &mut impl Rng) -> Vec<[Seeker; 2]> {
    seekers.sort_by_key(|it| (it.clock.base, it.clock.increment, it.rating.elo, it.since, it.player));
    // Each stands for a seeker and the next.
    let mut neighbours: Vec<_> = (1..seekers.len())
        .map(|next| next - 1)
        .filter(|&at| seekers[at].accepts(&seekers[at + 1], now))
        .collect();
    neighbours.sort_by_key(|&at| (seekers[at].gap(&seekers[at + 1]), seekers[at].since));
    let (mut is_paired, mut pairs) = (vec![false; seekers.len()], Vec::new());
    for at in neighbours {
        if !is_paired[at] && !is_paired[at + 1] {
            is_paired[at..=at + 1].fill(true);
            pairs.push(seated(seekers[at], seekers[at + 1], rng));
        }
    }
    pairs
}

/// White goes to whoever has had it less.
fn seated(one: Seeker, other: Seeker, rng: &mut impl Rng) -> [Seeker; 2] {
    match one.rating.white_lead().cmp(&other.rating.white_lead()) {
        Ordering::Less => [one, other],
        Ordering::Equal if rng.random() => [one, other],
        _ => [other, one],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ratings of each pair, the lower first, when all have waited so many seconds.
    fn paired(ratings: &[i32], seconds: u64) -> Vec<[i32; 2]> {
        let since = Moment::default();
        let seeker =
            |(id, &elo)| Seeker { player: PlayerId(id), clock: QUEUES[0], rating: Rating::fixed(elo), since };
        let pairs =
            pairs((0..).zip(ratings).map(seeker).collect(), since + ROUND * seconds as u32, &mut rand::rng());
        pairs.iter().map(|pair| pair.map(|it| it.rating.elo)).map(|[a, b]| [a.min(b), a.max(b)]).collect()
    }

    #[test]
    fn the_nearest_ratings_meet_first_and_the_range_widens() {
        assert_eq!(paired(&[1240, 1500, 1200, 1250, 1530], 0), [[1240, 1250], [1500, 1530]]);
        assert!(paired(&[1200, 1450], 9).is_empty());
        assert_eq!(paired(&[1200, 1450], 10), [[1200, 1450]]);
        assert!(paired(&[1200], 1000).is_empty());
    }
}
