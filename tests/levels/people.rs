//! The model of people's play, through the probabilities that it gives.

use tabiya::unstable::chess::Game;
use tabiya::unstable::engine::strength::{Strength, policy};
use tabiya::unstable::notation::san;
use tabiya::unstable::search::{Control, Searcher};

use crate::levels::Opponent;
use crate::support::game;

const ITALIAN: &str = "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O a6 a4 h6";

/// Each move in SAN with its probability, likeliest first.
fn shares(strength: Strength, game: &Game) -> Vec<(String, f64)> {
    let ranked = policy(strength, &Searcher::new(), game, &Control::new()).ranked();
    ranked.into_iter().map(|(mv, share)| (san::write(game.position(), mv), share)).collect()
}

fn share(strength: Strength, game: &Game, counts: impl Fn(&str) -> bool) -> f64 {
    shares(strength, game).iter().filter(|(mv, _)| counts(mv)).map(|(_, share)| share).sum()
}

#[test]
fn openings_are_those_of_people_of_the_rating() {
    let after = |moves, rating, reply| share(Strength::PeopleElo(rating), &game("", moves), |mv| mv == reply);
    assert!((0.5..0.8).contains(&after("", 1400, "e4")));
    assert!((0.35..0.7).contains(&after("e4", 1400, "e5")));
    assert!(after("e4", 1400, "Nf6") < 0.08);
    assert!(after("e4", 2200, "c5") > 2.0 * after("e4", 1000, "c5"));
    assert!(after("d4", 2200, "Nf6") > 2.0 * after("d4", 1000, "Nf6"));
    assert!(share(Strength::Level(3), &game("", ""), |mv| ["c3", "h3", "a3"].contains(&mv)) < 0.03);
}

#[test]
fn moves_are_drawn_as_the_policy_says() {
    const DRAWS: usize = 120;
    // The openings, the model, and the model mixed with the search.
    for (rating, moves) in [(1200, "e4"), (1200, ITALIAN), (2800, ITALIAN)] {
        let (strength, game) = (Strength::PeopleElo(rating), game("", moves));
        let (likeliest, share) = shares(strength, &game).swap_remove(0);
        let drawn = Opponent::new(strength).count(&game, DRAWS, |mv| mv == likeliest);
        let deviation = (DRAWS as f64 * share * (1.0 - share)).sqrt();
        assert!((drawn as f64 - DRAWS as f64 * share).abs() < 3.5 * deviation, "{rating}: {drawn}, {share}");
    }
}

#[test]
fn a_higher_rating_falls_less_often_for_a_trap() {
    // Taking the pawn loses the knight to Qa4+.
    let trap = game("", "e4 c5 Nf3 d6 c3 Nf6 Be2");
    let falls = [800, 1500, 2200, 3000].map(|elo| share(Strength::PeopleElo(elo), &trap, |mv| mv == "Nxe4"));
    assert!(falls.is_sorted_by(|low, high| low > high) && falls[0] > 0.1 && falls[3] < 0.01, "{falls:?}");
}

#[test]
fn big_errors_grow_rarer_with_each_level() {
    let queen_attacked = game("", "e4 d5 exd5 Qxd5 a3 h6 h3 a6 Nc3");
    let left_hanging =
        [1, 2, 3, 4].map(|level| share(Strength::Level(level), &queen_attacked, |mv| !mv.starts_with('Q')));
    assert!(left_hanging.is_sorted_by(|low, high| low > high) && left_hanging[3] < 0.001, "{left_hanging:?}");
}

#[test]
fn levels_3_and_4_take_a_free_queen_even_when_far_ahead() {
    let games = [
        game("", "e4 e5 Nf3 Qg5"),
        game("", "d4 e6 Nc3 Qg5"),
        game("5bk1/5pp1/7p/8/8/1q6/P4PPP/2RQR1K1 w - - 0 30", ""),
    ];
    for (game, square) in games.iter().zip(["xg5", "xg5", "xb3"]) {
        for level in [3, 4] {
            let taken = share(Strength::Level(level), game, |mv| mv.contains(square));
            assert!(taken > 0.995, "{level}, {square}: {taken}");
        }
    }
}

#[test]
fn any_position_has_a_whole_policy() {
    for start in [
        "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1",
        "qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w - - 0 1",
        "1rkr4/8/8/8/8/8/8/1RKR4 b DBdb - 99 400",
        "8/P6k/8/3pP3/8/8/8/K7 w - d6 0 1",
        "k7/8/8/8/8/8/8/K7 w - - 4000000 1",
    ] {
        let game = game(start, "");
        for strength in [Strength::Level(1), Strength::PeopleElo(400), Strength::PeopleElo(3000)] {
            let shares = shares(strength, &game);
            assert_eq!(shares.len(), game.position().legal_moves().len());
            assert!((shares.iter().map(|(_, share)| share).sum::<f64>() - 1.0).abs() < 1e-9, "{start}");
        }
    }
}
