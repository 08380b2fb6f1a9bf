//! Weakened play. Nothing here depends on which quiet move a network prefers.

use std::collections::HashSet;
use std::sync::mpsc;
use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use tabiya::unstable::chess::{Color, Game, Move, Outcome};
use tabiya::unstable::engine::strength::{Strength, choose};
use tabiya::unstable::notation::san;
use tabiya::unstable::search::{ClockLimit, Control, Limits, Report, SearchResult, Searcher, Settings};

use crate::support::game;

const MIDDLEGAME: &str = "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O a6";
const WEAKENED: [Strength; 7] = [
    Strength::Level(1),
    Strength::Level(2),
    Strength::Level(3),
    Strength::Level(4),
    Strength::Elo(400),
    Strength::Elo(1900),
    Strength::PeopleElo(1500),
];

pub struct Opponent {
    strength: Strength,
    searcher: Searcher,
    rng: ChaCha8Rng,
    limits: Limits,
    settings: Settings,
    reports: Vec<Report>,
}

impl Opponent {
    pub fn new(strength: Strength) -> Self {
        let (limits, settings) = (Limits::default(), Settings::default());
        Self {
            strength,
            searcher: Searcher::new(),
            rng: ChaCha8Rng::seed_from_u64(7),
            limits,
            settings,
            reports: vec![],
        }
    }

    fn answer(&mut self, game: &Game, control: &Control) -> SearchResult {
        let Self { strength, searcher, rng, limits, settings, reports } = self;
        choose(*strength, searcher, game, limits, settings, control, rng, &mut |report| {
            reports.push(report.clone())
        })
    }

    fn pick(&mut self, game: &Game) -> Move {
        self.answer(game, &Control::new()).best.unwrap()
    }

    /// How often, in `tries` turns in the same position, it plays a move that `counts`.
    pub fn count(&mut self, game: &Game, tries: usize, counts: impl Fn(&str) -> bool) -> usize {
        (0..tries).filter(|_| counts(&san::write(game.position(), self.pick(game)))).count()
    }
}

#[test]
fn the_rating_wins_over_the_level() {
    assert_eq!(Strength::from_options(0, None), Strength::Full);
    assert_eq!(Strength::from_options(3, None), Strength::Level(3));
    assert_eq!(Strength::from_options(3, Some(900)), Strength::Elo(900));
}

#[test]
fn level_1_is_random_but_captures_half_the_time() {
    let mut beginner = Opponent::new(Strength::Level(1));
    let captures = beginner.count(&game("", "e4 d5"), 200, |mv| mv == "exd5");
    assert!((75..=125).contains(&captures), "{captures}");
    let openings: HashSet<Move> = (0..200).map(|_| beginner.pick(&game("", ""))).collect();
    assert_eq!(openings.len(), 20);
}

#[test]
fn level_2_nearly_always_takes_a_free_queen() {
    let taken = Opponent::new(Strength::Level(2)).count(&game("", "e4 e5 Nf3 Qg5"), 50, |mv| mv == "Nxg5");
    assert!(taken >= 48, "{taken}");
}

#[test]
fn levels_3_and_4_take_a_free_piece_and_recapture() {
    for level in [3, 4] {
        let mut opponent = Opponent::new(Strength::Level(level));
        for (moves, square) in
            [("d4 d5 h3 Bg4", "xg4"), ("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", "xc6"), ("e4 e5 Ba6", "xa6")]
        {
            assert_eq!(
                opponent.count(&game("", moves), 12, |mv| mv.contains(square)),
                12,
                "{level}: {moves}"
            );
        }
    }
}

#[test]
fn level_3_sees_a_fork() {
    let fork = game("q3k3/pp3ppp/8/3N4/8/8/PP3PPP/3R2K1 w - - 0 1", "");
    assert!(Opponent::new(Strength::Level(3)).count(&fork, 20, |mv| mv == "Nc7+") >= 18);
}

#[test]
fn levels_3_and_4_mate_with_a_queen_or_a_rook() {
    for (level, start) in [3, 4].into_iter().flat_map(|level| ["Q", "R"].map(|piece| (level, piece))) {
        let mut game = game(&format!("8/8/8/3k4/8/8/8/{start}6K w - - 0 1"), "");
        let mut sides = [Opponent::new(Strength::Level(level)), Opponent::new(Strength::Level(4))];
        while game.outcome().is_none() {
            game.play(sides[game.moves().len() % 2].pick(&game)).unwrap();
        }
        assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner: Color::White }), "{level}: {start}");
    }
}

#[test]
fn weakened_play_ignores_threads_hash_the_clock_and_earlier_searches() {
    let game = game("", MIDDLEGAME);
    for strength in WEAKENED {
        let (mut plain, mut equipped) = (Opponent::new(strength), Opponent::new(strength));
        equipped.searcher.set_threads(2).unwrap();
        equipped.searcher.set_hash(3).unwrap();
        let limits = Limits { nodes: Some(20_000), ..Limits::default() };
        equipped.searcher.search(&game, &limits, &Settings::default(), &Control::new(), &mut |_| {});
        equipped.settings.multi_pv = 5;
        equipped.limits.clock = Some(ClockLimit {
            remaining: Duration::from_secs(3600),
            increment: Duration::ZERO,
            moves_to_go: None,
        });
        for _ in 0..3 {
            let [a, b] = [&mut plain, &mut equipped].map(|opponent| opponent.answer(&game, &Control::new()));
            assert_eq!((a.best, a.nodes), (b.best, b.nodes), "{strength:?}");
        }
    }
}

#[test]
fn the_last_line_shown_starts_with_the_move_played() {
    for strength in WEAKENED {
        let (mut opponent, mut game) = (Opponent::new(strength), game("", MIDDLEGAME));
        while game.moves().len() < 30 && game.outcome().is_none() {
            let mv = opponent.pick(&game);
            let last = opponent.reports.pop().unwrap();
            assert_eq!((last.pv[0], last.multipv), (mv, 1), "{strength:?}");
            game.play(mv).unwrap();
        }
    }
}

#[test]
fn games_vary_with_the_seed() {
    for strength in WEAKENED {
        let mut opponent = Opponent::new(strength);
        let moves: HashSet<Move> = (0..20).map(|_| opponent.pick(&game("", ""))).collect();
        assert!(moves.len() > 1, "{strength:?}");
    }
}

#[test]
fn limits_only_shorten_the_thinking() {
    let game = game("", MIDDLEGAME);
    for strength in WEAKENED.into_iter().chain([Strength::Level(5), Strength::Elo(3000)]) {
        let mut opponent = Opponent::new(strength);
        let only = san::parse(game.position(), "Kh1").unwrap();
        opponent.limits = Limits { depth: Some(1), search_moves: vec![only], ..Limits::default() };
        assert_eq!(opponent.pick(&game), only);
        assert!(opponent.reports.iter().all(|report| report.depth == 1));
    }
    let mut opponent = Opponent::new(Strength::Level(3));
    opponent.limits = Limits { depth: Some(50), nodes: Some(10_000_000), ..Limits::default() };
    assert!(opponent.answer(&game, &Control::new()).nodes < 20_000);
}

#[test]
fn every_level_copes_with_a_forced_move_and_with_none() {
    let (forced, mated) = (game("", "e4 f5 Qh5"), game("", "f3 e5 g4 Qh4"));
    for strength in WEAKENED.into_iter().chain([Strength::Level(5)]) {
        let mut opponent = Opponent::new(strength);
        let result = opponent.answer(&forced, &Control::new());
        assert_eq!(san::write(forced.position(), result.best.unwrap()), "g6");
        assert!(result.nodes < 20_000, "{strength:?}");
        assert_eq!(opponent.answer(&mated, &Control::new()).best, None);
    }
}

#[test]
fn an_infinite_or_pondering_search_holds_its_answer() {
    for (infinite, control) in [(true, Control::new()), (false, Control::pondering())] {
        let mut opponent = Opponent::new(Strength::Level(2));
        opponent.limits.infinite = infinite;
        let (sender, answers) = mpsc::channel();
        std::thread::scope(|scope| {
            scope.spawn(|| sender.send(opponent.answer(&game("", ""), &control).best));
            let early = answers.recv_timeout(Duration::from_millis(200));
            control.stop();
            assert!(early.is_err());
        });
        assert!(answers.recv().unwrap().is_some());
    }
}
