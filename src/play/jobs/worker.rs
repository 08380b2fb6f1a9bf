//! The tools of one thread.

use crate::chess::{Game, Move};
use crate::engine::Engine;
use crate::engine::strength::Strength;
use crate::play::model::Owner;
use crate::review::{Effort, Judge, Judgement};
use crate::search::{Control, Limits, Report, Searcher, Settings};

/// Each takes its memory only when it is first needed. All stop when the job is called off.
pub struct Worker {
    owner: Option<Owner>,
    control: Control,
    engine: Option<Engine>,
    /// That of the last search for this owner: the table must not lend one strength the sight of another.
    strength: Option<Strength>,
    judge: Option<Judge>,
    analyst: Option<Searcher>,
}

impl Worker {
    pub(super) fn new() -> Self {
        Self {
            owner: None,
            control: Control::new(),
            engine: None,
            strength: None,
            judge: None,
            analyst: None,
        }
    }

    pub(super) fn begin(&mut self, owner: Owner, control: Control) {
        if self.owner.replace(owner) != Some(owner) {
            self.strength = None;
        }
        self.control = control;
    }

    /// The move that the engine would play at a strength.
    pub fn search(&mut self, game: &Game, strength: Strength, limits: &Limits) -> Option<Move> {
        let engine = self.engine.get_or_insert_with(Engine::new);
        if self.strength != Some(strength) {
            engine.set_strength(strength).ok()?;
            engine.new_game();
            self.strength = Some(strength);
        }
        engine.search(game, limits, &self.control, &mut |_| {}).best
    }

    /// Searches for so many best lines. `on_line` hears each as it is found.
    pub fn analyse(&mut self, game: &Game, lines: usize, limits: &Limits, on_line: &mut dyn FnMut(&Report)) {
        let settings = Settings { multi_pv: lines, ..Settings::default() };
        self.analyst.get_or_insert_with(Searcher::new).search(
            game,
            limits,
            &settings,
            &self.control,
            on_line,
        );
    }

    /// Judges a move in the game's last position.
    pub fn judge(&mut self, game: &Game, played: Move) -> Option<Judgement> {
        self.judge.get_or_insert_with(|| Judge::new(Effort::default())).judge(game, played, &self.control)
    }
}
