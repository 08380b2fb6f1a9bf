//! The engine as its users see it: options, levels and the book in front of the search.

mod bench;
pub mod book;
mod option_types;
mod options;
pub mod strength;
#[cfg(feature = "tune")]
pub mod tuning;
mod typed;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

pub(crate) use bench::Effort;
pub use option_types::{OptionError, OptionInfo, OptionKind};

use self::book::Book;
use self::strength::{Policy, Strength};
use crate::chess::{Game, Move, Position};
use crate::eval;
use crate::search::tablebase::{ProbePolicy, Tablebase};
use crate::search::{Control, Limits, Report, Score, SearchResult, Searcher, Settings};

/// A chess engine with its own table, threads and options.
///
/// ```
/// use tabiya::{Control, Engine, Game, Limits};
///
/// let mut engine = Engine::new();
/// engine.set_option("MultiPV", "3")?;
/// let limits = Limits { depth: Some(4), ..Limits::default() };
/// let answer = engine.search(&Game::default(), &limits, &Control::new(), &mut |line| {
///     println!("depth {}: {:?} for {}", line.depth, line.score, line.pv[0]);
/// });
/// assert_eq!(answer.lines.len(), 3);
/// assert_eq!(answer.best, Some(answer.lines[0].pv[0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    searcher: Searcher,
    settings: Settings,
    handicap: Handicap,
    /// Zero asks for fresh randomness in each game.
    seed: u32,
    rng: ChaCha8Rng,
    book: Option<Book>,
    use_book: bool,
    tablebase: Option<Tablebase>,
    probe_policy: ProbePolicy,
    chess960: bool,
    show_wdl: bool,
}

#[derive(Default)]
struct Handicap {
    level: u8,
    limit_to_elo: bool,
    elo: u32,
    on_peoples_scale: bool,
}

impl Engine {
    /// An engine at full strength, with every option at its default.
    pub fn new() -> Self {
        let mut engine = Self {
            searcher: Searcher::new(),
            settings: Settings::default(),
            handicap: Handicap::default(),
            seed: 0,
            rng: ChaCha8Rng::seed_from_u64(0),
            book: None,
            use_book: false,
            tablebase: None,
            probe_policy: ProbePolicy::default(),
            chess960: false,
            show_wdl: false,
        };
        options::apply_defaults(&mut engine);
        engine
    }

    /// Every option, in the order in which a GUI should show them.
    ///
    /// ```
    /// use tabiya::{Engine, OptionKind};
    ///
    /// let level = Engine::options().find(|option| option.name == "Level").expect("an option of that name");
    /// assert_eq!(level.kind, OptionKind::Spin { default: 0, min: 0, max: 5 });
    /// ```
    pub fn options() -> impl Iterator<Item = OptionInfo> {
        options::list()
    }

    /// Sets an option by its UCI name, in any case. An empty value clears a path.
    ///
    /// ```
    /// let error = tabiya::Engine::new().set_option("level", "11").unwrap_err();
    /// assert_eq!(error.to_string(), "Level takes a whole number from 0 to 5, not '11'");
    /// ```
    ///
    /// # Errors
    /// If the name is unknown or the value cannot be used. The option then keeps its old value.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        options::set(self, name.trim(), value.trim())
    }

    /// Forgets what earlier searches learned. Options stay as they are.
    pub fn new_game(&mut self) {
        self.searcher.clear();
        if self.seed == 0 {
            self.set_seed(0);
        }
    }

    /// Chooses a move in the game's last position, and calls `report` as the search deepens.
    ///
    /// It blocks until a limit is reached or `control` is stopped from another thread. With no
    /// limit at all, an engine at full strength goes as deep as it can. A move from the book comes with
    /// no report and no lines.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        report: &mut dyn FnMut(&Report),
    ) -> SearchResult {
        if let Some(mv) = self.book_move(game.position(), limits) {
            control.hold(false);
            return SearchResult { best: Some(mv), ..SearchResult::default() };
        }
        self.searcher.set_tablebase(self.tablebase.map(|tables| tables.with_policy(self.probe_policy)));
        strength::choose(
            self.strength(),
            &mut self.searcher,
            game,
            limits,
            &self.settings,
            control,
            &mut self.rng,
            report,
        )
    }

    /// The network's judgement of a position for the side to move, with no search.
    ///
    /// ```
    /// use tabiya::{Engine, Score};
    ///
    /// let queen_up = "4k3/pppp4/8/8/8/8/PPPP4/3QK3 w".parse()?;
    /// assert!(matches!(Engine::new().evaluate(&queen_up), Score::Centipawns(100..)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn evaluate(&self, position: &Position) -> Score {
        Score::from_value(eval::evaluate(self.searcher.network(), position), position)
    }

    /// How strongly the engine plays.
    pub fn strength(&self) -> Strength {
        let Handicap { level, limit_to_elo, elo, on_peoples_scale } = self.handicap;
        match Strength::from_options(level, limit_to_elo.then_some(elo)) {
            Strength::Elo(elo) if on_peoples_scale => Strength::PeopleElo(elo),
            strength => strength,
        }
    }

    /// How likely it is to play each legal move at its present strength, without the book.
    pub(crate) fn policy(&self, game: &Game, control: &Control) -> Policy {
        strength::policy(self.strength(), &self.searcher, game, control)
    }

    /// Whether `UCI_Chess960` asks for castling to be written as king takes rook.
    pub(crate) fn plays_chess960(&self) -> bool {
        self.chess960
    }

    /// Whether `UCI_ShowWDL` is set.
    pub(crate) fn shows_wdl(&self) -> bool {
        self.show_wdl
    }

    /// The book plays games; it does not answer questions about a position.
    fn book_move(&mut self, position: &Position, limits: &Limits) -> Option<Move> {
        let is_analysis = limits.infinite || limits.mate.is_some() || !limits.search_moves.is_empty();
        self.book.as_ref().filter(|_| self.use_book && !is_analysis)?.pick(position, &mut self.rng)
    }

    fn set_seed(&mut self, seed: u32) {
        self.seed = seed;
        self.rng = if seed == 0 { rand::make_rng() } else { ChaCha8Rng::seed_from_u64(seed.into()) };
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}
