//! Three seasons of players whose strength is known, through the server's own pairing, ratings and points.
//!
//! `cargo test --lib play::tests::simulation -- --nocapture` prints the figures of docs/arena.md.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::chess::Color;
use crate::play::leagues::{Season, Tier};
use crate::play::ledger::{Books, RatedGame, Side};
use crate::play::matchmaking::pairing::{QUEUES, ROUND, Seeker, pairs};
use crate::play::model::{ClockSetting, Moment, PlayerId};
use crate::play::ratings::{Category, expected_score};

const PLAYERS: usize = 1000;
/// 1 January 2027, and the days to the end of March.
const START: i64 = 1_798_761_600;
const DAYS: u64 = 90;
const HOUR: u64 = 3600;
/// Of the games between equals.
const DRAW_RATE: f64 = 0.1;

struct Player {
    strength: i32,
    clock: ClockSetting,
    /// The chance that they play on any evening. It says nothing of their strength.
    keenness: f64,
    /// How many seconds they wait before they take the computer.
    patience: u64,
    games_left_today: u32,
}

struct World {
    rng: ChaCha8Rng,
    players: Vec<Player>,
    books: Books,
    /// When each player next joins their queue, in seconds.
    arrivals: BinaryHeap<Reverse<(u64, usize)>>,
    queue: Vec<Seeker>,
    /// Of those who got a person, in seconds.
    waits: Vec<u64>,
    gaps: Vec<u64>,
    computer_games: usize,
}

fn at(second: u64) -> Moment {
    Moment::default() + Duration::from_secs(second)
}

impl World {
    fn new(seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let player = |_| Player {
            // Twelve even draws add up to nearly a normal one.
            strength: 1200 + (0..12).map(|_| rng.random_range(-175..=175)).sum::<i32>(),
            clock: QUEUES[rng.random_range(0..QUEUES.len())],
            keenness: rng.random_range(0.1..0.8),
            patience: rng.random_range(10..=90),
            games_left_today: 0,
        };
        let players = (0..PLAYERS).map(player).collect();
        let (books, arrivals, queue, waits, gaps) = Default::default();
        Self { rng, players, books, arrivals, queue, waits, gaps, computer_games: 0 }
    }

    /// Each who plays comes between 17:00 and 20:00, for one to six games.
    fn live_day(&mut self, day: u64) {
        for (index, player) in self.players.iter_mut().enumerate() {
            if self.rng.random_bool(player.keenness) {
                player.games_left_today = self.rng.random_range(1..=6);
                self.arrivals
                    .push(Reverse((day * 24 * HOUR + self.rng.random_range(17 * HOUR..20 * HOUR), index)));
            }
        }
        let mut now = day * 24 * HOUR;
        while !(self.arrivals.is_empty() && self.queue.is_empty()) {
            now += ROUND.as_secs();
            while let Some(&Reverse((time, index))) = self.arrivals.peek().filter(|next| next.0.0 < now) {
                self.arrivals.pop();
                let (player, clock) = (PlayerId(index as i64), self.players[index].clock);
                let rating = self.books.rating(player, Category::of(clock));
                self.queue.push(Seeker { player, clock, rating, since: at(time) });
            }
            self.round(now);
        }
    }

    fn round(&mut self, now: u64) {
        for pair in pairs(self.queue.clone(), at(now), &mut self.rng) {
            self.waits.extend(pair.map(|seeker| (at(now) - seeker.since).as_secs()));
            self.gaps.push(pair[0].rating.elo.abs_diff(pair[1].rating.elo).into());
            self.play(pair.map(|seeker| Side::Person(seeker.player)), pair[0].clock, now);
        }
        let is_fed_up =
            |it: &&Seeker| (at(now) - it.since).as_secs() >= self.players[it.player.0 as usize].patience;
        for seeker in self.queue.iter().filter(is_fed_up).copied().collect::<Vec<_>>() {
            let mut sides = [Side::Computer { rating: seeker.computer_rating() }; 2];
            sides[seeker.color_against_computer().index()] = Side::Person(seeker.player);
            self.computer_games += 1;
            self.play(sides, seeker.clock, now);
        }
    }

    /// The result is drawn by Elo's rule from the true strengths. The computer is as strong as it says.
    fn play(&mut self, sides: [Side; 2], clock: ClockSetting, now: u64) {
        let [white, black] = sides.map(|side| match side {
            Side::Person(player) => self.players[player.0 as usize].strength,
            Side::Computer { rating } => rating,
        });
        let (expected, luck) = (expected_score(white, black), self.rng.random::<f64>());
        let half_of_draws = 2.0 * DRAW_RATE * expected * (1.0 - expected);
        let is_draw = (luck - expected).abs() < half_of_draws;
        let winner = (!is_draw).then_some(if luck < expected { Color::White } else { Color::Black });
        let end = now + u64::from(self.rng.random_range(clock.base..2 * clock.base) + 40 * clock.increment);
        let date = START + end as i64;
        self.books.count(&RatedGame { sides, category: Category::of(clock), winner }, date, Season::of(date));
        for side in sides {
            let Side::Person(id) = side else { continue };
            self.queue.retain(|seeker| seeker.player != id);
            let player = &mut self.players[id.0 as usize];
            player.games_left_today -= 1;
            if player.games_left_today > 0 && end % (24 * HOUR) < 23 * HOUR {
                self.arrivals.push(Reverse((end, id.0 as usize)));
            }
        }
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn correlation(xs: &[f64], ys: &[f64]) -> f64 {
    let covariance = |a: &[f64], b: &[f64]| {
        mean(&a.iter().zip(b).map(|(a, b)| a * b).collect::<Vec<_>>()) - mean(a) * mean(b)
    };
    covariance(xs, ys) / (covariance(xs, xs) * covariance(ys, ys)).sqrt()
}

/// The median and the 90th percentile.
fn spread(values: &mut [u64]) -> [u64; 2] {
    values.sort_unstable();
    [values[values.len() / 2], values[values.len() * 9 / 10]]
}

#[test]
fn ratings_and_tiers_come_to_follow_true_strength() {
    let mut world = World::new(16);
    (0..DAYS).for_each(|day| world.live_day(day));
    let (books, last_season) = (&world.books, Season::of(START).next().next());
    let each = || world.players.iter().zip((0..).map(PlayerId));
    let ratings: Vec<_> = each().map(|(player, id)| books.rating(id, Category::of(player.clock))).collect();
    let standings: Vec<_> = each().map(|(_, id)| books.standing(id, last_season)).collect();
    let truth: Vec<_> = each().map(|(player, _)| f64::from(player.strength)).collect();
    let points: Vec<_> = standings.iter().map(|it| f64::from(it.points)).collect();

    let of_ratings = correlation(&truth, &ratings.iter().map(|it| it.elo.into()).collect::<Vec<_>>());
    let of_points = correlation(&truth, &points);
    let of_games = correlation(&standings.iter().map(|it| it.games.into()).collect::<Vec<_>>(), &points);
    let lopsided = ratings.iter().map(|it| it.white_lead().abs()).max().unwrap();
    let (waits, gaps) = (spread(&mut world.waits), spread(&mut world.gaps));
    println!("{} games between people, {} against the computer", world.gaps.len(), world.computer_games);
    println!("correlation with strength: ratings {of_ratings:.3}, points {of_points:.3}");
    println!("correlation of points with games played: {of_games:.3}");
    println!("median and 90th percentile: wait {waits:?} s, rating gap {gaps:?}");
    println!("greatest lead of one colour: {lopsided} games");
    let strengths = Tier::ALL.map(|tier| {
        let members = truth.iter().zip(&standings).filter(|(_, it)| Tier::of(it.points) == tier);
        let members: Vec<_> = members.map(|(&strength, _)| strength).collect();
        let weakest = members.iter().copied().fold(f64::NAN, f64::min);
        println!(
            "{tier:?}: {} players, mean strength {:.0}, weakest {weakest}",
            members.len(),
            mean(&members)
        );
        (mean(&members), weakest)
    });
    assert!(of_ratings > 0.95 && of_points > 0.85 && of_games < 0.3);
    assert!(strengths.windows(2).all(|pair| pair[0].0 < pair[1].0));
    assert!(strengths[Tier::Master as usize..].iter().all(|&(_, weakest)| weakest > 1500.0));
    assert!(waits[0] <= 20 && gaps[0] <= 200 && lopsided <= 5);
}
