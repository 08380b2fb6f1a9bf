//! Typed strength and the UCI options are one setting.

use tabiya::{Control, Engine, Game, Limits, Strength};

fn first_moves(engine: &mut Engine) -> Game {
    engine.set_option("Seed", "7").unwrap();
    let mut game = Game::default();
    for _ in 0..4 {
        game.play(engine.search(&game, &Limits::default(), &Control::new(), &mut |_| ()).best.unwrap())
            .unwrap();
    }
    game
}

#[test]
fn a_typed_strength_plays_as_its_options_do() {
    let (mut typed, mut named) = (Engine::new(), Engine::new());
    typed.set_strength(Strength::Elo(600)).unwrap();
    named.set_option("UCI_Elo", "600").and_then(|()| named.set_option("UCI_LimitStrength", "true")).unwrap();
    assert_eq!(named.strength(), Strength::Elo(600));
    assert_eq!(first_moves(&mut typed), first_moves(&mut named));
}

#[test]
fn each_strength_replaces_the_last_and_a_bad_one_changes_nothing() {
    let mut engine = Engine::new();
    for strength in [
        Strength::Elo(400),
        Strength::Level(5),
        Strength::PeopleElo(1200),
        Strength::Elo(3000),
        Strength::Full,
        Strength::Level(1),
    ] {
        engine.set_strength(strength).unwrap();
        for bad in [Strength::Level(6), Strength::Elo(399), Strength::Elo(3001), Strength::PeopleElo(3001)] {
            assert!(engine.set_strength(bad).is_err());
        }
        assert_eq!(engine.strength(), strength);
    }
}
