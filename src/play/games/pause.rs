//! How long the computer waits before it moves.

use std::time::Duration;

use rand::{Rng, RngExt};

use crate::chess::Game;

/// An answer that comes at once lands before the player's own piece has.
const SHORTEST: Duration = Duration::from_millis(300);
/// Nobody came to watch the computer think.
const LONGEST: Duration = Duration::from_secs(8);
/// With less time than this, the computer does not pause.
const HURRY: Duration = Duration::from_secs(15);
/// The usual thought where there is no clock.
const UNTIMED: Duration = Duration::from_millis(1500);
/// On a clock, the usual thought is one of so many parts of the time above [`HURRY`].
const PARTS: u32 = 50;
const OPENING_PLIES: usize = 10;

/// The pause of a level, and of Pip.
pub fn brief(time_left: Option<Duration>) -> Duration {
    if time_left.is_some_and(|left| left < HURRY) { Duration::ZERO } else { SHORTEST }
}

/// The pause of a computer that plays like a person: short in the opening and where the move suggests itself,
/// and now and then long.
pub fn believable(game: &Game, time_left: Option<Duration>, rng: &mut impl Rng) -> Duration {
    let (position, plies) = (game.position(), game.moves().len());
    let moves = position.legal_moves();
    let taken_on = game.moves().last().filter(|last| last.is_capture()).map(|last| last.destination());
    let is_obvious = moves.len() <= 2
        || moves.iter().any(|&mv| Some(mv.destination()) == taken_on && position.see_at_least(mv, 0));
    let need = if is_obvious { 0.25 } else { (plies as f64 / OPENING_PLIES as f64).powi(2).min(1.0) };
    let whim = 0.4 + 2.4 * rng.random::<f64>().powi(3);
    let usual = time_left.map_or(UNTIMED, |left| left.saturating_sub(HURRY) / PARTS);
    (brief(time_left) + usual.min(LONGEST / 2).mul_f64(need * whim)).min(LONGEST)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::notation::san;

    const QUIET: &str = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7";

    fn after(moves: &str) -> Game {
        let mut game = Game::default();
        moves.split(' ').for_each(|text| game.play(san::parse(game.position(), text).unwrap()).unwrap());
        game
    }

    #[test]
    fn pauses_alone_never_bring_the_clock_near_its_end() {
        let (game, rng) = (after(QUIET), &mut ChaCha8Rng::seed_from_u64(1));
        for seconds in [1, 15, 16, 60, 180, 10_800] {
            let start = Duration::from_secs(seconds);
            let left = (0..5000).fold(start, |left, _| left - believable(&game, Some(left), rng));
            assert!(left >= start.min(HURRY - SHORTEST * 2), "{seconds}: {left:?}");
        }
    }

    #[test]
    fn it_is_quicker_in_the_opening_and_to_take_back() {
        let pause = |moves: &str| believable(&after(moves), None, &mut ChaCha8Rng::seed_from_u64(1));
        assert!(pause("e4") < pause(&format!("{QUIET} Bxc6")));
        assert!(pause(&format!("{QUIET} Bxc6")) < pause(&format!("{QUIET} Re1")));
    }
}
